-- Works out every bone from a pose. Elbows and knees come from where the hands and feet are.
local Frame = require "geometry.frame"
local V = require "geometry.vector"
local MAGAZINE = require("motion.pose").MAGAZINE

--- A place on the body for an item that is put away.
---@class Mount
---@field bone string
---@field at Vector with the skeleton at rest
---@field angles Vector

local skeleton = {}

-- The joints at rest, measured from the waist. Limbs are the left ones, and hang straight.
local BELLY, CHEST, NECK, BACK = V(0, 0, 1.5), V(0, 0, 5), V(0, 0, 15.8), V(-7.3, 0, 6)
local HIP, KNEE, ANKLE, BALL = V(0, 3.2, -4), V(0, 3.2, -17), V(0, 3.2, -30), V(4.5, 3.2, -33.5)
local SHOULDER, ELBOW, FIST = V(0, 7.4, 12.3), V(0, 7.4, 2.8), V(0, 7.4, -7.4)
local KNUCKLE, FINGER = V(0, 8.5, -8.4), V(0, 8.5, -10.2)

--- A bone takes points at rest to the pose, so it is a joint's frame less the joint's rest place.
---@param joint Frame
---@param rest Vector
---@return Frame
local function bone_at(joint, rest)
  return joint:moved(-rest)
end

--- The frame of a limb's segment, whose Z points back along it.
---@param from Vector
---@param to Vector
---@param hinge Vector
---@return Frame
local function segment(from, to, hinge)
  local z = (from - to):unit()
  return Frame.new(from, hinge:cross(z), hinge, z)
end

--- Bends two segments to join `root` to `target`. Out of reach, the joint between them stretches.
---@param root Vector
---@param target Vector
---@param bend Vector the side on which the joint comes out
---@param hinge Vector the segments' Y axis
---@param lengths number[]
---@return Frame upper, Frame lower each with its origin at its end of the limb
local function reach(root, target, bend, hinge, lengths)
  local distance, line = (target - root):length(), (target - root):unit()
  local along = (distance ^ 2 + lengths[1] ^ 2 - lengths[2] ^ 2) / (2 * distance)
  local joint = root + line * along + bend * math.sqrt(math.max(0, lengths[1] ^ 2 - along ^ 2))
  return segment(root, joint, hinge), segment(joint, target, hinge):placed(target)
end

--- The frame halfway round a knee or an elbow, deepened so that a bent limb keeps its bulk.
---@param upper Frame
---@param lower Frame
---@param length number of the upper segment
---@return Frame
local function mitre(upper, lower, length)
  local joint = upper:moved(V(0, 0, -length)):towards(lower, 0.5)
  return joint:scaled(V(math.min(1.25, 1 / joint.z:dot(upper.z)), 1, 1))
end

---@param bones table<string, Frame>
---@param pose Pose
---@param prefix string
---@param side integer 1 for the left, -1 for the right
local function add_leg(bones, pose, prefix, side)
  local hip = bones.pelvis:moved(HIP:sided(side))
  local foot = Frame.at(pose[prefix .. "ankle"]):turned(pose[prefix .. "foot"])
  local line = (foot.origin - hip.origin):unit()
  local bend = line:cross(foot.y):unit()
  local lengths = { HIP.z - KNEE.z, KNEE.z - ANKLE.z }
  local thigh, shin = reach(hip.origin, foot.origin, bend, bend:cross(line), lengths)
  bones[prefix .. "belt"] = bones.belt
  bones[prefix .. "hip"] = bone_at(hip:towards(thigh, 0.4), HIP:sided(side))
  bones[prefix .. "thigh"] = bone_at(thigh, HIP:sided(side))
  bones[prefix .. "knee"] = bone_at(mitre(thigh, shin, lengths[1]), KNEE:sided(side))
  bones[prefix .. "shin"] = bone_at(shin, ANKLE:sided(side))
  bones[prefix .. "ankle"] = bone_at(foot:towards(shin, 0.3), ANKLE:sided(side))
  bones[prefix .. "foot"] = bone_at(foot, ANKLE:sided(side))
  local toe = V(-pose[prefix .. "toe"], 0, 0)
  bones[prefix .. "toe"] = bones[prefix .. "foot"]:hinged(BALL:sided(side), toe)
end

---@param bones table<string, Frame>
---@param pose Pose
---@param prefix string
---@param side integer
local function add_hand(bones, pose, prefix, side)
  local wrist = V(0, -side * pose[prefix .. "wrist"], 0)
  local hand = bones[prefix .. "forearm"]:hinged(FIST:sided(side), wrist)
  local function curl(degrees)
    return V(0, 0, -side * degrees * (1 - 0.9 * pose[prefix .. "open"]))
  end
  local finger = hand:hinged(KNUCKLE:sided(side), curl(80))
  bones[prefix .. "hand"] = hand
  bones[prefix .. "knuckle"] = hand:hinged(KNUCKLE:sided(side), curl(40))
  bones[prefix .. "finger"] = finger:hinged(FINGER:sided(side), curl(40))
  bones[prefix .. "fingertip"] = finger:hinged(FINGER:sided(side), curl(80))
end

---@param bones table<string, Frame>
---@param pose Pose
---@param prefix string
---@param side integer
---@param fist Vector
local function add_arm(bones, pose, prefix, side, fist)
  local shoulder = bones.chest:moved(SHOULDER:sided(side))
  local line = (fist - shoulder.origin):unit()
  local hinge = line:cross(bones.chest:direction(pose[prefix .. "elbow"])):unit()
  local lengths = { SHOULDER.z - ELBOW.z, ELBOW.z - FIST.z }
  local upper, lower = reach(shoulder.origin, fist, hinge:cross(line), hinge, lengths)
  bones[prefix .. "head"] = bones.head
  bones[prefix .. "shoulder"] = bone_at(shoulder:towards(upper, 0.4), SHOULDER:sided(side))
  bones[prefix .. "upper_arm"] = bone_at(upper, SHOULDER:sided(side))
  bones[prefix .. "elbow"] = bone_at(mitre(upper, lower, lengths[1]), ELBOW:sided(side))
  bones[prefix .. "forearm"] = bone_at(lower, FIST:sided(side))
  add_hand(bones, pose, prefix, side)
end

---@param pose Pose
---@return table<string, Frame>
local function spine(pose)
  local waist = Frame.at(pose.waist):turned(pose.lean)
  local belt = waist:turned(V(0, pose.swivel, 0))
  local function bent(joint, share)
    return waist:placed(joint):turned(pose.chest * share):turned(V(0, pose.twist * share, 0))
  end
  local belly = bone_at(bent(waist:point(BELLY), 0.45), BELLY)
  local chest = bone_at(bent(belly:point(CHEST), 1), CHEST)
  return {
    waist = waist,
    belt = belt,
    pelvis = belt:turned(pose.pelvis),
    belly = belly,
    chest = chest,
    head = bone_at(waist:placed(chest:point(NECK)):turned(pose.head), NECK),
    mount = chest:hinged(BACK, V(0, pose.mount, 0)),
  }
end

---@param pose Pose
---@return table<string, Frame>
function skeleton.solve(pose)
  local bones = spine(pose)
  local item = Frame.at(pose.waist + pose.right_hand):turned(pose.item)
  local free = pose.waist + pose.left_hand
  local left = free + (item:point(pose.support) - free) * pose.hold
  bones.item = item
  bones.magazine = pose.unloaded and bone_at(item:placed(left), MAGAZINE) or item
  add_leg(bones, pose, "left_", 1)
  add_leg(bones, pose, "right_", -1)
  add_arm(bones, pose, "left_", 1, left)
  add_arm(bones, pose, "right_", -1, item.origin)
  return bones
end

--- The bones of an item that is put away.
---@param bones table<string, Frame> the body's
---@param mount Mount
---@return table<string, Frame>
function skeleton.stow(bones, mount)
  local item = bones[mount.bone]:moved(mount.at):turned(mount.angles)
  return { item = item, magazine = item }
end

return skeleton
