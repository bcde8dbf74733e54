---@meta md25
-- Types for lua-language-server. The module itself is built into the plugin.

---A scene's name, in any letter case, or its number.
---@alias md25.Scene string|integer

---An input that happens, or a table of a rule's own with the same fields.
---@class md25.Event
---@field count integer how many times so far
---@field time number when it last did; long ago, before the first

---@class md25.Options
---@field rate? number times the scene's own; 0 holds it, and below 0 reverses it. Default 1
---@field fade? number seconds; 0 cuts. Default 0.1
---@field start? number for `play`: when the scene began. A new start plays it again

---What a part and the rig can both do. On the rig, each part that has the scene does it.
---@class md25.Player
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

---@class md25.Part: md25.Player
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
---@field hidden boolean
---@field model? string one that the part lacks, or nil, gives its default
---@field skin? string
---@field first_scene? integer read-only; nil for a part that follows another
---@field fixed? boolean read-only; its animation.cfg asks that it be not swung or tilted
local Part = {}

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

---Raises a cue for the host.
---@param name string
---@param time? number when it happened, if that was before this tick
function Rig:cue(name, time) end

---@class md25.Input
---@field time number seconds
---@field [string] any

---@class md25.Rules
---@field extends? md25.Rules its inputs and state are inherited, and its update runs first
---@field input? table<string, number|boolean|string|userdata> names and defaults
---@field state? table<string, any> each actor's plain data, with the values that it starts from
---@field needs? table<string, string[]> scenes by part, checked at load
---@field before? fun(rig: md25.Rig, input: md25.Input, state: table) runs ahead of what it extends
---@field update? fun(rig: md25.Rig, input: md25.Input, state: table)

local md25 = {}

---The default of an input that is an event.
---@type userdata
md25.event = nil

---@param rules md25.Rules
---@return md25.Rules
function md25.rules(rules) end

---The item whose turn it is: the first for an event's first happening, and so on round.
---@generic T
---@param list T[]
---@param event md25.Event
---@return T
function md25.cycle(list, event) end

---Whichever of some events happened last. Of two at the same time, the later in the list.
---@param input md25.Input
---@param names string[]
---@return string name
---@return number time
function md25.latest(input, names) end

return md25
