-- How a split player turns: the torso faces the view, and the legs come round after it.
-- Rules keep two keys for this module: `state.heading`, of the legs, and `state.catching_up`.
local md25 = require "md25"

local twist = {}

local ROUNDING = 1e-9 -- degrees

---Makes the legs face the view on the next tick, as they do on an actor's first.
---@param state table
function twist.reset(state)
  state.heading, state.catching_up = false, false
end

---Planted legs keep their heading until the twist reaches its limit, then turn all the way back.
---Moving legs always turn, and in the air they match the view.
---@param rig md25.Rig
---@param input md25.Input
---@param state table
---@param settings { max_twist: number, turn_speed: number }
---@param turn number degrees to the left of the view that the legs should point
---@param moving boolean
function twist.trail_view(rig, input, state, settings, turn, moving)
  local limit = settings.max_twist
  local angle = md25.wrap((state.heading or input.yaw + turn) - input.yaw) -- legs to view
  local behind = math.abs(angle - turn) > ROUNDING
  if state.catching_up then angle = md25.approach(angle, turn, settings.turn_speed) end
  if not input.on_ground then angle, behind = 0, false end
  state.catching_up = behind and (state.catching_up or moving or math.abs(angle) > limit + ROUNDING)

  angle = md25.clamp(angle, -limit, limit)
  state.heading = input.yaw + angle
  rig.legs.yaw, rig.torso.yaw = state.heading, 0 - angle -- -angle could give -0
end

---For a scene of the whole body, which cannot twist: it all turns, however far from the view.
---@param rig md25.Rig
---@param input md25.Input
---@param state table
---@param settings { turn_speed: number }
---@param turn number degrees to the left of the view that the body should point
function twist.turn_whole_body(rig, input, state, settings, turn)
  local angle = md25.wrap((state.heading or input.yaw + turn) - input.yaw)
  if math.abs(angle - turn) > ROUNDING then
    angle = md25.approach(angle, turn, settings.turn_speed)
  end
  state.heading, state.catching_up = input.yaw + angle, true
  rig.legs.yaw, rig.torso.yaw = state.heading, md25.approach(rig.torso.yaw, 0, settings.turn_speed)
end

return twist
