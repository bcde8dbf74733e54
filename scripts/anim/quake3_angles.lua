-- How a Quake 3 player turns: the head takes the view, and the torso and legs swing after it.
local angles = {}

---@class Limits degrees, and degrees a second
---@field tolerance number how far the target may stray before a joint at rest sets off
---@field clamp number
---@field speed number

local TORSO_YAW = { tolerance = 25, clamp = 90, speed = 300 }
local LEGS_YAW = { tolerance = 40, clamp = 90, speed = 300 }
local TORSO_PITCH = { tolerance = 15, clamp = 30, speed = 100 }
local LEAN, MOST_LEAN = 0.05, 30 -- degrees for each unit a second, and in all
local TWITCH, TWITCH_TIME, TWITCH_REST = 20, 0.2, 0.5

-- What the rules keep for this module, as `state.angles`.
angles.state = {
  time = false, view_yaw = false, offset = 0, twitch = { time = -math.huge, side = 0 },
  legs = { angle = false, swinging = false },
  torso = { angle = false, swinging = false },
  pitch = { angle = false, swinging = false },
}

---@param value number
---@param limit number
---@return number
local function within(value, limit)
  return math.max(-limit, math.min(value, limit))
end

---Moves a joint towards its target, faster the further it has to go.
---@param joint table
---@param target number
---@param limits Limits
---@param elapsed number
---@param restless boolean
---@return number angle
local function swing(joint, target, limits, elapsed, restless)
  local behind = (target - (joint.angle or target) + 180) % 360 - 180
  local size = math.abs(behind)
  if joint.swinging or restless or size > limits.tolerance then
    local haste = size < limits.tolerance / 2 and 0.5 or size < limits.tolerance and 1 or 2
    behind = behind - within(behind, limits.speed * haste * elapsed)
    joint.swinging = behind ~= 0
  end
  if math.abs(behind) > limits.clamp then behind = within(behind, limits.clamp - 1) end
  joint.angle = target - behind
  return joint.angle
end

---The legs turn towards a sideways run, and stay part of the way there when it stops.
---@param input md25.Input
---@param offset number the last one
---@return number
local function movement_offset(input, offset)
  local speed = math.sqrt(input.forward ^ 2 + input.left ^ 2)
  if speed <= 10 then return within(offset, 22) end
  if math.abs(input.left) < 0.38 * speed then return 0 end -- the nearest of eight directions
  local side = input.left > 0 and 1 or -1
  if math.abs(input.forward) < 0.38 * speed then return 45 * side end
  return input.forward > 0 and 22 * side or -22 * side
end

---@param input md25.Input
---@param twitch table
---@return number roll
local function flinch(input, twitch)
  local hit = math.max(input.pain_left.time, input.pain_right.time)
  if hit - twitch.time >= TWITCH_REST then
    twitch.time, twitch.side = hit, hit == input.pain_left.time and 1 or -1
  end
  return twitch.side * TWITCH * math.max(0, 1 - (input.time - twitch.time) / TWITCH_TIME)
end

---Sets the angles of the legs, torso and head.
---@param rig md25.Rig
---@param input md25.Input
---@param state table like angles.state
---@param restless boolean true unless the player just stands
function angles.turn(rig, input, state, restless)
  local legs, torso, head = rig.legs, rig.torso, rig.head
  local elapsed = math.max(0, input.time - (state.time or input.time))
  state.time, state.offset = input.time, movement_offset(input, state.offset)
  state.view_yaw = input.yaw

  local torso_yaw = swing(state.torso, input.yaw + state.offset / 4, TORSO_YAW, elapsed, restless)
  local legs_yaw = swing(state.legs, input.yaw + state.offset, LEGS_YAW, elapsed, restless)
  local view_pitch = within(input.pitch, 90)
  local torso_pitch = swing(state.pitch, 0.75 * view_pitch, TORSO_PITCH, elapsed, restless)
  local torso_roll = flinch(input, state.twitch)
  if torso.fixed then torso_pitch = 0 end

  local askew = math.rad(legs_yaw - input.yaw)
  local lean = legs.fixed and 0 or LEAN
  local ahead = input.forward * math.cos(askew) + input.left * math.sin(askew)
  local aside = input.left * math.cos(askew) - input.forward * math.sin(askew)
  legs.yaw = legs.fixed and torso_yaw or legs_yaw
  legs.pitch, legs.roll = within(lean * ahead, MOST_LEAN), within(-lean * aside, MOST_LEAN)
  torso.yaw, torso.pitch = torso_yaw - legs.yaw, torso_pitch - legs.pitch
  torso.roll = torso_roll - legs.roll
  head.yaw, head.pitch, head.roll = input.yaw - torso_yaw, view_pitch - torso_pitch, -torso_roll
end

---Lines the parts up with the legs' heading, as the scenes of a death expect.
---@param rig md25.Rig
---@param input md25.Input
---@param state table like angles.state
---@param falls boolean true on a death's first tick, when the legs take the view's last turn
function angles.straighten(rig, input, state, falls)
  local kept = state.time and math.exp(-15 * math.max(0, input.time - state.time)) or 0
  state.time, state.legs.angle = input.time, state.legs.angle or input.yaw
  if falls then
    state.legs.angle = state.legs.angle + (input.yaw - (state.view_yaw or input.yaw))
    state.view_yaw = input.yaw
  end
  rig.legs.yaw = state.legs.angle
  for _, part in ipairs { rig.legs, rig.torso, rig.head } do
    part.pitch, part.roll = part.pitch * kept, part.roll * kept
    if part ~= rig.legs then part.yaw = ((part.yaw + 180) % 360 - 180) * kept end
  end
end

---Makes the legs and torso face the view on the next turn, as they do on an actor's first.
---@param state table like angles.state
function angles.reset(state)
  state.legs.angle, state.torso.angle, state.offset = false, false, 0
end

return angles
