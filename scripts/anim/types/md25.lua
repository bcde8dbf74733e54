---@meta md25
-- Types for lua-language-server. The module itself is built into the plugin.

---A scene's name, in any letter case, or its number.
---@alias md25.Scene string|integer

---An input that happens, or a table of a rule's own with the same fields.
---@class md25.Event
---@field count integer how many times so far
---@field time number when it last did; long ago, before the first
---@field fresh? boolean an input's only: it has happened, and no tick has succeeded since
---@field times? number[] of its fresh happenings, oldest first: up to 8

---@class md25.Options
---@field rate? number times the scene's own; 0 holds it, and below 0 reverses it. Default 1
---@field fade? number seconds; 0 cuts. Default 0.1
---@field start? number for `play`: when the scene began. A new start plays it again

---@class md25.MoveOptions
---@field fade? number seconds; 0 cuts. Default 0.1
---@field max_rate? number the most that a scene is sped up
---@field speed? number units a second to assume for a scene with no @speed

---What a part and the rig can both be asked. The rig answers for any part that has the scene.
---@class md25.Questions
local Questions = {}

---@param names string|(string|false)[] false is passed over
---@param prefix? string|false every PREFIX_name is tried before any plain name
---@return any name the first that it has, or nil
function Questions:first(names, prefix) end

---@param names string|(string|false)[] of a list, the first that has any
---@param prefix? string|false as for `first`
---@return any[] variants read-only: all that it has of NAME, NAME_a, NAME_b and so on
function Questions:variants(names, prefix) end

---@param scene md25.Scene
---@param cue string
---@return number? seconds into the scene; nil if it has no such cue
function Questions:cue_time(scene, cue) end

---@param name string
---@return number? speed the scene's `@speed`; nil if it has none, or there is no such scene
function Questions:speed(name) end

---What only a part can be asked.
---@class md25.PartQuestions: md25.Questions
---@field name string read-only
local PartQuestions = {}

---@param scene md25.Scene
---@return boolean
function PartQuestions:loops(scene) end

---@return string[] names in order; with no sidecar, those of the runs guessed from pose names
function PartQuestions:scenes() end

---What a part and the rig can both do. On the rig, each part that has the scene does it.
---@class md25.Player: md25.Questions
local Player = {}

---Safe to call every tick: the tick's last call wins, and a new scene cross-fades.
---@param scene md25.Scene
---@param options? number|md25.Options a number is the rate
function Player:play(scene, options) end

---Plays a scene once for each happening of an event, taking the variants in turn.
---@param scenes md25.Scene|md25.Scene[]
---@param event md25.Event
---@param options? number|md25.Options
---@return boolean running
function Player:oneshot(scenes, event, options) end

---@param scene md25.Scene|string
---@return boolean
function Player:has(scene) end

---@param scene md25.Scene
---@return number seconds its count over its rate
function Player:duration(scene) end

---@class md25.Part: md25.Player, md25.PartQuestions
---@field frame md25.Scene reads back as a number, as do the other three
---@field frame2 md25.Scene
---@field frame3 md25.Scene
---@field frame4 md25.Scene
---@field lerpfrac number the weight of frame2; frame has what the other three leave
---@field lerpfrac3 number
---@field lerpfrac4 number
---@field frame1time number when the slot's scene started
---@field frame2time number
---@field frame3time number
---@field frame4time number
---@field frame1rate number position = pos + elapsed x fps x rate
---@field frame2rate number
---@field frame3rate number
---@field frame4rate number
---@field frame1pos number
---@field frame2pos number
---@field frame3pos number
---@field frame4pos number
---@field aim number degrees; picks between a scene's @aim rows
---@field yaw number degrees, relative to the parent part
---@field pitch number
---@field roll number
---@field x number an offset in the parent part's space, or the world's for a part with none
---@field y number
---@field z number
---@field scale number above 0; about the part's pivot, and its children inherit it
---@field hidden boolean
---@field model? string one that the part lacks, or nil, gives its default
---@field skin? string
---@field scene string read-only; the name of frame
---@field first_scene? integer read-only; nil for a part that follows another
---@field fixed? boolean read-only; its animation.cfg asks that it be not swung or tilted
local Part = {}

---Plays scenes so that their feet plant at a speed, blending the two whose @speed is nearest.
---@param scenes md25.Scene|md25.Scene[]
---@param speed number units a second; below 0 goes backwards
---@param options? md25.MoveOptions
function Part:move(scenes, speed, options) end

---For the rest of this tick, a name stands for the first "PREFIX_name" that the part has, if any.
---@param prefixes string[]
function Part:prefix(prefixes) end

---A bone's name, in any letter case, or its number.
---@alias md25.Bone string|integer

---A bone, or the first and last of a range.
---@alias md25.Bones md25.Bone|md25.Bone[]

---@param bone md25.Bone
---@return integer? number nil if there is no such bone
---@return string? name
---@return integer? parent nil for a root
function Part:bone(bone) end

---As posed so far in this tick, in the model's space.
---@param bone md25.Bone
---@param relative? boolean to its parent instead
---@return number x, number y, number z, number yaw, number pitch, number roll
function Part:bone_transform(bone, relative) end

---For this tick, turns each bone about its own origin, in the model's axes.
---@param bones md25.Bones
---@param yaw number
---@param pitch? number
---@param roll? number
function Part:turn_bone(bones, yaw, pitch, roll) end

---For this tick, places each bone relative to its parent, whatever scenes say.
---@param bones md25.Bones
---@param x number
---@param y number
---@param z number
---@param yaw? number
---@param pitch? number
---@param roll? number
function Part:set_bone(bones, x, y, z, yaw, pitch, roll) end

---For this tick, turns each bone to face a point, which is relative to the actor in world axes.
---@param bones md25.Bones
---@param x number
---@param y number
---@param z number
---@param limit? number the most that it turns, in degrees
function Part:aim_bone(bones, x, y, z, limit) end

---@class md25.Rig: md25.Player
---@field [string] md25.Part
local Rig = {}

---@param name string
---@return md25.Part? part nil if there is none
function Rig:part(name) end

---@return md25.Part part the first, whatever its name
function Rig:root() end

---Raises a cue for the host.
---@param name string
---@param time? number when it happened, if that was before this tick
function Rig:cue(name, time) end

---What md25.character and its parts share with a player.
---@class md25.Scenes
---@field has fun(self, scene: md25.Scene|string): boolean
---@field duration fun(self, scene: md25.Scene): number

---@class md25.CharacterPart: md25.PartQuestions, md25.Scenes
---@field first_scene? integer
---@field fixed boolean

---A rig that only answers questions, and so can be used while a rule file loads.
---@class md25.Character: md25.Questions, md25.Scenes
---@field [string] md25.CharacterPart
local Character = {}

---@param name string
---@return md25.CharacterPart? part nil if there is none
function Character:part(name) end

---@return md25.CharacterPart part the first, whatever its name
function Character:root() end

---@class md25.Input
---@field time number seconds
---@field [string] any

---@alias md25.Update fun(rig: md25.Rig, input: md25.Input, state: table, settings: table)

---The name of an input that is true or not 0, or a function that says so.
---@alias md25.Condition string|fun(input: md25.Input, state: table, settings: table): any

---@class md25.State
---@field name string
---@field scene? md25.Scene|md25.Scene[] plays from entry; of a list, the next on each entry
---@field random? boolean draws from that list by lot
---@field loop? boolean false holds the last pose even of a scene that loops
---@field rate? number
---@field fade? number
---@field after? string the next state, after the timeout or else once the scene has played through
---@field timeout? number|number[] seconds, or the least and the most to draw between
---@field cue? string raised on entry
---@field enter? md25.Update
---@field update? md25.Update

---All that is given must hold. The first transition that applies is taken.
---@class md25.Transition
---@field from? string|string[] by default any state but `to`; or with `on`, any at all
---@field to string
---@field on? string an event that has happened
---@field when? md25.Condition
---@field unless? md25.Condition
---@field at? string|number not before this cue of the state's scene, or so many seconds into it

---@class md25.Machine
---@field name string it keeps state.NAME.state and state.NAME.since
---@field part? string the part that it plays on; by default the whole rig
---@field states? md25.State[] it starts in the first
---@field transitions? md25.Transition[]

---@class md25.Rules
---@field extends? md25.Rules|md25.Rules[] all that they declare is inherited, and they run first
---@field input? table<string, number|boolean|string|userdata> names and defaults
---@field state? table<string, any> each actor's plain data, with the values that it starts from
---@field settings? table<string, any> read-only; they merge over those of the rules extended
---@field needs? table<string, string[]> scenes by part, checked at load
---@field wants? table<string, string[]> the same, but md25 check only warns; `rig` is any part
---@field machines? md25.Machine[] they run in order, ahead of update
---@field before? md25.Update runs ahead of what it extends
---@field update? md25.Update

local md25 = {}

---The default of an input that is an event.
---@type userdata
md25.event = nil

---@type md25.Character
md25.character = nil

---@param rules md25.Rules
---@return md25.Rules
function md25.rules(rules) end

---The item whose turn it is: the first for an event's first happening, and so on round.
---@generic T
---@param list T[]
---@param event md25.Event|integer or a count of happenings
---@return T
function md25.cycle(list, event) end

---Whichever of some events happened last. Of two at the same time, the later in the list.
---@param input md25.Input
---@param names string[]
---@return string name
---@return number time
function md25.latest(input, names) end

---Whether less than some seconds have passed. The actor sleeps until the answer changes.
---@param since md25.Event|number|false an event, a time, or false for "not yet"
---@param seconds number
---@return boolean
function md25.within(since, seconds) end

---A step toward a target, by the time since the world's last step. The actor sleeps once there.
---@param value number
---@param target number
---@param per_second number
---@return number
function md25.approach(value, target, per_second) end

---@param degrees number
---@return number degrees the same direction, from -180 up to 180
function md25.wrap(degrees) end

---@param value number
---@param least number
---@param most number
---@return number value or the limit that it has passed
function md25.clamp(value, least, most) end

return md25
