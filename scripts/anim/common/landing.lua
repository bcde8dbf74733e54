-- Makes an event of coming down from a jump, as a game gives only the flag `on_ground`.
local landing = {}

-- Rules keep this as `state.landed`, beside the flag `state.airborne`.
landing.state = { count = 0, time = 0 }

---Call it on every tick.
---@param input md25.Input
---@param state table
---@param cancelled? boolean whether something else, such as running, calls a landing off
---@return md25.Event landed its count is 0 while there is no landing to play
function landing.update(input, state, cancelled)
  local landed = state.landed
  if state.airborne and input.on_ground then landed.count, landed.time = 1, input.time end
  state.airborne = not input.on_ground
  if state.airborne or cancelled then landed.count = 0 end
  return landed
end

return landing
