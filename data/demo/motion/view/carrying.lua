-- What the first-person arms do with any item. `idle` and `run` shift everything without turning
-- it, so each pose rounds to the same bytes and nothing shimmers.
local V = require "geometry.vector"
local pose = require "motion.pose"

local carrying = {}

local NONE = V(0, 0, 0)

--- How fingers bend round a grip, and when they let go.
carrying.CLOSED, carrying.OPEN = V(42, 66, 66), V(12, 28, 24)

--- Two fists, for each item to place.
carrying.fists = {
  pull = NONE, away = NONE, slide = 0, crank = 0,
  left_fingers = carrying.CLOSED, left_index = carrying.CLOSED, left_thumb = NONE,
  right_fingers = carrying.CLOSED, right_index = carrying.CLOSED, right_thumb = NONE,
}

--- The changes that shift and turn the item from where it is at rest.
---@param rest table a ViewPose
---@param shift Vector
---@param turn? Vector
---@return table
function carrying.nudged(rest, shift, turn)
  return { at = rest.at + shift, item = rest.item + (turn or NONE) }
end

--- The changes that bend all the fingers of the left hand.
---@param curl Vector
---@return table
function carrying.left_curl(curl)
  return { left_fingers = curl, left_index = curl }
end

--- One breath.
---@param rest table
---@return table[]
function carrying.idle(rest)
  return pose.cycle(8, function(angle)
    local shift = V(0.1 * (1 - math.cos(angle)), 0, 0.12 * math.sin(angle))
    return pose.with(rest, carrying.nudged(rest, shift))
  end)
end

--- Two steps: a swing to each side, and a dip for each.
---@param rest table
---@return table[]
function carrying.run(rest)
  return pose.cycle(12, function(angle)
    local shift = V(-0.4, 0.55 * math.sin(angle), -0.35 + 0.25 * math.sin(2 * angle - 1))
    return pose.with(rest, carrying.nudged(rest, shift))
  end)
end

--- From out of sight below, to a little too high, to rest.
---@param rest table
---@return table[]
function carrying.raise(rest)
  return pose.keyed(rest, {
    { 0, carrying.nudged(rest, V(-4, -1, -9), V(52, 14, -10)) },
    { 2, carrying.nudged(rest, V(-1.6, -0.4, -3.4), V(20, 7, -6)) },
    { 4, carrying.nudged(rest, V(-0.2, 0, -0.4), V(2, 1, -2)) },
    { 5, carrying.nudged(rest, V(0.1, 0, 0.2), V(-1.5, 0, 0)) },
    { 7, rest },
  })
end

return carrying
