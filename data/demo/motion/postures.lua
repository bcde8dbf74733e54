-- Jumping, landing, climbing, swimming and sitting.
local V = require "geometry.vector"
local pose = require "motion.pose"

local postures = {}

local empty_handed = pose.with(pose.ready, { stowed = true, hold = 0, twist = 0, swivel = 0 })

postures.jump = {
  pose.with(
    pose.ready,
    pose.foot("left", V(5, 4.2, -11.5), V(24, 6, 0)),
    pose.foot("right", V(-9, -4.2, -14.5), V(58, -10, 0))
  ),
}

postures.land = pose.keyed(pose.ready, {
  { 0, waist = V(-1, 0, 4), lean = V(10, 0, 0), head = V(-2, 0, 0),
    right_hand = V(12, -4.6, 5.8), item = V(10, 6, 0) },
  { 1, waist = V(-2, 0, 0.5), lean = V(20, 0, 0), head = V(-6, 0, 0),
    right_hand = V(13.4, -4.6, 3.4), item = V(16, 6, 0) },
  { 2, waist = V(-0.6, 0, 6), lean = V(7, 0, 0), head = V(-4, 0, 0),
    right_hand = V(11.6, -4.6, 6.4), item = V(9, 6, 0) },
})

--- A limb on a ladder goes down with its rung for half the loop, and then swings up clear of it.
---@param angle number
---@return Vector
local function rung(angle)
  local phase = angle / math.pi % 2
  return V(3 * math.min(0, math.sin(angle)), 0, 12 * math.abs(phase - 1) - 6)
end

postures.climb = pose.cycle(8, function(angle)
  local first, second = rung(angle), rung(angle + math.pi)
  return pose.with(
    empty_handed,
    pose.foot("left", V(7.5, 4.2, -13.6) + second, V(0, 12, 0)),
    pose.foot("right", V(7.5, -4.2, -13.6) + first, V(0, -12, 0)),
    {
      waist = V(0, 0.8 * math.sin(angle), 8),
      chest = V(4, 0, 5 * math.cos(angle)),
      head = V(-22, 0, 0),
      left_hand = V(12, 6, 18) + first,
      right_hand = V(12, -6, 18) + second,
      left_wrist = 70,
      right_wrist = 70,
    }
  )
end)

-- Breaststroke arms over a flutter kick.
postures.swim = pose.cycle(8, function(angle)
  local kick = math.sin(2 * angle + math.pi / 4)
  local hand = V(22.5 + 7.5 * math.cos(angle), 8.5 + 6.5 * math.sin(angle), 1 + 3 * math.cos(angle))
  return pose.with(
    empty_handed,
    pose.foot("left", V(-29, 3.6, -4 + 5 * kick), V(135 + 14 * kick, 0, 0)),
    pose.foot("right", V(-29, -3.6, -4 - 5 * kick), V(135 - 14 * kick, 0, 0)),
    {
      waist = V(-1, 0, 2 - 0.6 * math.cos(angle)),
      lean = V(74, 0, 0),
      chest = V(-8 + 5 * math.cos(angle), 0, 0),
      head = V(-48, 0, 0),
      left_hand = hand, left_elbow = V(0, 1, -0.6), left_open = 1, left_wrist = 40,
      right_hand = hand:sided(-1), right_elbow = V(0, -1, -0.6), right_open = 1, right_wrist = 40,
    }
  )
end)

-- On the floor, hands on knees, looking about.
postures.sit = pose.cycle(4, function(angle)
  return pose.with(
    empty_handed,
    pose.planted("left", 17, 6.4, 12),
    pose.planted("right", 19, -6.4, -12),
    {
      waist = V(-7, 0, -17),
      lean = V(-14, 0, 0),
      pelvis = V(-32, 0, 0),
      chest = V(28 + 1.5 * math.cos(angle), 0, 0),
      head = V(14, 16 * math.sin(angle), 0),
      left_hand = V(13, 6, 9.6), left_open = 0.6, left_wrist = 60,
      right_hand = V(13.6, -6, 8.8), right_open = 0.6, right_wrist = 60,
    }
  )
end)

return postures
