-- For a mod's own copy of the first release's player.lua, or of another player, which require
-- this. New rules use the modules in common/.
local death = require "common.death"
local gait = require "common.gait"
local landing = require "common.landing"

local common = { input = require "common.inputs" }

---How fast to play a run that plants its feet at 300 units a second, or at 100 crouched.
---@param input md25.Input
---@return number
function common.stride_rate(input)
  return math.max(-4, math.min(gait.signed_speed(input) / (input.crouched and 100 or 300), 4))
end

---A one-shot that a character may lack.
---@param part md25.Part
---@param scenes string|string[]
---@param event md25.Event
---@param options? number|table
---@return boolean running
function common.try(part, scenes, event, options)
  local first = type(scenes) == "table" and scenes[1] or scenes
  return part:has(first --[[@as string]]) and part:oneshot(scenes, event, options)
end

---That player.lua has no settings, and looks in its state for the weapon that armed.lua holds.
---@param state table
local function pass_on_weapon(state)
  local held = state.weapon
  local body = held.body or { count = 0, time = -math.huge } --[[@as table]]
  state.handling = held.state and {
    weapon = held.name, grip = held.grip, shot = body.shot,
    scene = body.scenes, options = body.options, count = body.count, time = body.time,
  } or false
end

---Keeps `state.landed` up to date. Each of those players calls it on every tick.
---@param input md25.Input
---@param state table
function common.notice_landing(input, state)
  landing.update(input, state, gait.speed(input) > 0)
  pcall(pass_on_weapon, state) -- unarmed rules lack those keys
end

---@param input md25.Input
---@param kept Death
---@param scenes string[]
---@param crouched? string the one for dying crouched, if there is one
---@return string|false scene
---@return boolean begins whether the fall begins on this tick
function common.choose_death(input, kept, scenes, crouched)
  if input.crouched and crouched then scenes = { crouched } end
  local scene, change = death.update(input, kept, scenes)
  return scene, change == "falls"
end

return common
