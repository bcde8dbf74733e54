-- How a Quake 3 player turns: the head takes the view, and the torso and legs swing after it.
local md25 = require "md25"
local gait = require "common.gait"

local angles = {}

---@class Swing
---@field tolerance number degrees that the target may stray before a joint at rest sets off
---@field clamp number the most degrees that the joint trails by
---@field speed number degrees a second

-- What rules keep for this module, as `settings.angles`. Angles are in degrees.
angles.settings = {
  torso_yaw = { tolerance = 25, clamp = 90, speed = 300 },
  legs_yaw = { tolerance = 40, clamp = 90, speed = 300 },
  torso_pitch = { tolerance = 15, clamp = 30, speed = 100 },
  pitch_share = 0.75,                   -- how much of the view's pitch the torso takes
  strafe_turn = 45, diagonal_turn = 22, -- of the legs, toward the way of travel
  torso_share = 0.25,                   -- how much of that turn the torso takes
  lean = 0.05, max_lean = 30,           -- for each unit a second, and in all
  straighten_speed = 360,               -- a second, in a fall

  -- A hit rolls the torso for `time` seconds, and no other does so until `rest` have passed.
  twitch = { roll = 20, time = 0.2, rest = 0.5 },
}

-- What rules keep for this module, as `state.angles`.
angles.state = {
  view_yaw = false, -- on the last tick alive
  offset = 0,       -- the legs' turn toward the way of travel
  lean = { pitch = 0, roll = 0 },
  twitch = { time = -math.huge, side = 0 },
  legs = { angle = false, swinging = false },
  torso = { angle = false, swinging = false },
  pitch = { angle = false, swinging = false },
}

local SIDEWAYS = 0.38 -- the sine of half the angle between two of the eight directions
local PAINS = { "pain_right", "pain_left" }

---Moves a joint toward its target, faster the further it has to go.
---@param joint table
---@param target number
---@param limits Swing
---@param restless boolean
---@return number angle
local function swing(joint, target, limits, restless)
  local behind = md25.wrap(target - (joint.angle or target))
  local size = math.abs(behind)
  if joint.swinging or restless or size > limits.tolerance then
    local haste = size < limits.tolerance / 2 and 0.5 or size < limits.tolerance and 1 or 2
    behind = md25.approach(behind, 0, limits.speed * haste)
    joint.swinging = behind ~= 0
  end
  local most = limits.clamp
  if math.abs(behind) > most then behind = md25.clamp(behind, 1 - most, most - 1) end
  joint.angle = target - behind
  return joint.angle
end

---The legs turn toward a sideways run, and stay part of the way there when it stops.
---@param input md25.Input
---@param offset number the last one
---@param settings table
---@return number
local function movement_offset(input, offset, settings)
  local speed = gait.speed(input)
  if speed == 0 then return md25.clamp(offset, -settings.diagonal_turn, settings.diagonal_turn) end
  if math.abs(input.left) < SIDEWAYS * speed then return 0 end
  local side = input.left > 0 and 1 or -1
  if math.abs(input.forward) < SIDEWAYS * speed then return side * settings.strafe_turn end
  return (input.forward > 0 and side or -side) * settings.diagonal_turn
end

---The torso jerks to one side when hit, and comes back.
---@param input md25.Input
---@param kept table
---@param twitch table its settings
---@return number roll
local function flinch(input, kept, twitch)
  local name, time = md25.latest(input, PAINS)
  if time - kept.time >= twitch.rest then
    kept.time, kept.side = time, name == "pain_left" and 1 or -1
  end
  if not md25.within(kept.time, twitch.time) then return 0 end
  return kept.side * twitch.roll * (1 - (input.time - kept.time) / twitch.time)
end

---The legs lean into the way of travel.
---@param input md25.Input
---@param legs_yaw number
---@param settings table
---@return number pitch
---@return number roll
local function lean(input, legs_yaw, settings)
  local askew = math.rad(legs_yaw - input.yaw)
  local cos, sin = math.cos(askew), math.sin(askew)
  local pitch = settings.lean * (input.forward * cos + input.left * sin)
  local roll = -settings.lean * (input.left * cos - input.forward * sin)
  local most = settings.max_lean
  return md25.clamp(pitch, -most, most), md25.clamp(roll, -most, most)
end

---Sets the angles of the legs, torso and head.
---@param rig md25.Rig
---@param input md25.Input
---@param kept table like angles.state
---@param restless boolean true unless the player just stands
---@param settings table like angles.settings
function angles.turn(rig, input, kept, restless, settings)
  local legs, torso, head = rig.legs, rig.torso, rig.head
  local yaw, pitch = input.yaw, md25.clamp(input.pitch, -90, 90)
  local offset = movement_offset(input, kept.offset, settings)
  kept.view_yaw, kept.offset = yaw, offset
  local torso_offset, torso_aim = offset * settings.torso_share, pitch * settings.pitch_share

  local legs_yaw = swing(kept.legs, yaw + offset, settings.legs_yaw, restless)
  local torso_yaw = swing(kept.torso, yaw + torso_offset, settings.torso_yaw, restless)
  local torso_pitch = swing(kept.pitch, torso_aim, settings.torso_pitch, restless)
  local torso_roll = flinch(input, kept.twitch, settings.twitch)
  if torso.fixed then torso_pitch = 0 end
  local tilt = kept.lean
  if legs.fixed then
    legs_yaw = torso_yaw
  else
    tilt.pitch, tilt.roll = lean(input, legs_yaw, settings)
  end

  -- Each part's angles are relative to those of the part below it.
  legs.yaw, legs.pitch, legs.roll = legs_yaw, tilt.pitch, tilt.roll
  torso.yaw, torso.pitch = torso_yaw - legs_yaw, torso_pitch - tilt.pitch
  torso.roll = torso_roll - tilt.roll
  head.yaw, head.pitch, head.roll = yaw - torso_yaw, pitch - torso_pitch, -torso_roll
end

---On a death's first tick, the legs take the view's last turn.
---@param rig md25.Rig
---@param input md25.Input
---@param kept table
function angles.fall(rig, input, kept)
  local turn = input.yaw - (kept.view_yaw or input.yaw)
  kept.legs.angle, kept.view_yaw = (kept.legs.angle or input.yaw) + turn, input.yaw
  rig.legs.yaw = kept.legs.angle
end

---Lines the torso and head up with the legs, as the scenes of a death expect. What is left of the
---lean is added to the legs' angles, so set those first.
---@param rig md25.Rig
---@param kept table
---@param settings table
function angles.straighten(rig, kept, settings)
  local function ease(angle)
    return md25.approach(md25.wrap(angle), 0, settings.straighten_speed)
  end
  for _, part in ipairs { rig.torso, rig.head } do
    part.yaw, part.pitch, part.roll = ease(part.yaw), ease(part.pitch), ease(part.roll)
  end
  kept.lean.pitch, kept.lean.roll = ease(kept.lean.pitch), ease(kept.lean.roll)
  rig.legs.pitch, rig.legs.roll = rig.legs.pitch + kept.lean.pitch, rig.legs.roll + kept.lean.roll
end

---Makes the legs and torso face the view on the next turn, as they do on an actor's first.
---@param kept table
function angles.reset(kept)
  kept.legs.angle, kept.torso.angle, kept.offset = false, false, 0
end

return angles
