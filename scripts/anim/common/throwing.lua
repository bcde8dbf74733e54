-- Throwing a grenade. Rules keep an event for this module, `state.fire_throw`.
local md25 = require "md25"

local throwing = {}

---The latest throw, by the event `throw` or by `fire`. Firing starts one only if none is under way.
---@param torso md25.Part
---@param input md25.Input
---@param state table
---@param has_grenade? boolean
---@return md25.Event
function throwing.answer_fire(torso, input, state, has_grenade)
  local last = state.fire_throw.time > input.throw.time and state.fire_throw or input.throw
  local is_free = last.count == 0 or input.fire.time >= last.time + torso:duration("throw")
  if not (has_grenade and input.fire.fresh and is_free) then return last end
  state.fire_throw = { count = last.count + 1, time = input.fire.time }
  return state.fire_throw
end

---Whether the torso's throw has reached its cue `release`, or with no such cue, its middle.
---@param torso md25.Part
---@param throw md25.Event
---@return boolean
function throwing.has_released(torso, throw)
  local release = torso:cue_time(torso.scene, "release") or torso:duration(torso.scene) / 2
  return not md25.within(throw, release)
end

return throwing
