-- A pose says where the waist, hands and feet are; motion/skeleton.lua works out the joints.
local Frame = require "geometry.frame"
local V = require "geometry.vector"

--- Angles are vectors of pitch (down), yaw (left) and roll (right), in degrees. Hands are measured
--- from the waist along the world's axes, and ankles from the player's origin.
---@class Pose
---@field waist Vector
---@field lean Vector the waist's angles, which only a whole-body scene may change
---@field pelvis Vector angles from the waist
---@field swivel number the yaw of the belt and pelvis
---@field chest Vector angles from the waist
---@field twist number the chest's yaw about the spine
---@field head Vector angles from the waist
---@field left_ankle Vector
---@field right_ankle Vector
---@field left_foot Vector angles in the world; the knee points the same way
---@field right_foot Vector
---@field left_toe number degrees that the toes bend upwards
---@field right_toe number
---@field left_hand Vector
---@field right_hand Vector which is also the held item's origin
---@field left_elbow Vector the way it points, in the chest's axes
---@field right_elbow Vector
---@field left_open number from 0, a fist, to 1
---@field right_open number
---@field left_wrist number degrees that the palm turns from inwards to downwards
---@field right_wrist number
---@field item Vector the held item's angles in the world
---@field support Vector where the left hand belongs on the item
---@field hold number from 0, the left hand at `left_hand`, to 1, at `support`
---@field unloaded boolean whether the magazine is in the left hand
---@field stowed boolean whether the item is put away
---@field mount number the yaw of the `back` attachment, which swings a flag clear of the floor

local pose = {}

pose.FLOOR = -24

--- The waist's three places in MD2.5's offset.dat.
pose.STAND, pose.TILT, pose.CROUCH = V(0.19, 0, 8.52), V(1.06, 0, 8.97), V(0.19, 0, -8.06)

--- Places for the left hand on a gun. Only the magazine suits both guns.
pose.FOREGRIP, pose.MAGAZINE, pose.CUPPED = V(7.5, 0, 0), V(3.9, 0, -0.2), V(0.5, 0.7, -0.9)

local ANKLE_FROM_BALL = V(-4.5, 0, 3.5)

--- Copies a pose, with the named fields of each table of changes laid over it in turn.
---@param base table
---@param ... table
---@return Pose
function pose.with(base, ...)
  local result = {}
  for _, layer in ipairs { base, ... } do
    for key, value in pairs(layer) do
      if type(key) == "string" then
        result[key] = value
      end
    end
  end
  return result
end

--- Flags keep the value that they have in `from`.
---@param from table
---@param to table
---@param share number 0 to 1
---@return Pose
function pose.blend(from, to, share)
  local result = {}
  for key, value in pairs(from) do
    if type(value) == "boolean" then
      result[key] = value
    else
      result[key] = value + (to[key] - value) * share
    end
  end
  return result
end

--- Makes a scene from keys. A key is a pose number from 0 and what has changed since the last key,
--- as fields of its own or as further tables. Poses between keys are blended.
---@param base Pose
---@param keys table[] the first is for pose 0
---@return Pose[]
function pose.keyed(base, keys)
  local poses, from = {}, base
  for _, key in ipairs(keys) do
    local to = pose.with(pose.with(from, table.unpack(key, 2)), key)
    local gap = key[1] + 1 - #poses
    for step = 1, gap - 1 do
      poses[#poses + 1] = pose.blend(from, to, step / gap)
    end
    poses[#poses + 1], from = to, to
  end
  return poses
end

--- Makes a looping scene from a function of its phase.
---@param count integer
---@param pose_at fun(angle: number, index: integer): Pose radians round the loop; pose number
---@return Pose[]
function pose.cycle(count, pose_at)
  local poses = {}
  for index = 0, count - 1 do
    poses[index + 1] = pose_at(2 * math.pi * index / count, index)
  end
  return poses
end

--- The changes that put a foot anywhere.
---@param side "left"|"right"
---@param ankle Vector
---@param angles Vector
---@param toe? number
---@return table
function pose.foot(side, ankle, angles, toe)
  return { [side .. "_ankle"] = ankle, [side .. "_foot"] = angles, [side .. "_toe"] = toe or 0 }
end

--- The changes that stand a foot with its toes flat on the floor and its ball at `x`, `y`.
---@param side "left"|"right"
---@param x number
---@param y number
---@param yaw number
---@param heel? number degrees that the heel is raised
---@return table
function pose.planted(side, x, y, yaw, heel)
  local angles = V(heel or 0, yaw, 0)
  local ankle = Frame.at(V(x, y, pose.FLOOR)):turned(angles):point(ANKLE_FROM_BALL)
  return pose.foot(side, ankle, angles, heel)
end

local NONE = V(0, 0, 0)

--- On guard, with a gun held low in a way that suits the rifle and the pistol.
---@type Pose
pose.ready = pose.with({
  waist = pose.STAND, lean = NONE, pelvis = NONE, swivel = -12,
  chest = V(4, 0, 0), twist = -22, head = NONE,
  left_hand = V(3, 9, -2), left_elbow = V(-0.2, 0.7, -1), left_open = 0, left_wrist = 0,
  right_hand = V(10.5, -4.6, 7.6), right_elbow = V(-0.5, -0.7, -1), right_open = 0, right_wrist = 0,
  item = V(6, 6, 0), support = pose.MAGAZINE, hold = 1,
  unloaded = false, stowed = false, mount = 0,
}, pose.planted("left", 8.6, 7.4, 14), pose.planted("right", -0.8, -9, -32))

--- Down on the right knee.
---@type Pose
pose.crouched = pose.with(
  pose.ready,
  { waist = pose.CROUCH, pelvis = V(10, 0, 0) },
  pose.planted("left", 12, 5.8, 10),
  pose.planted("right", -5.2, -3.4, -14, 62)
)

return pose
