-- Works out the bones of the first-person arms and of what they hold. Both hands are placed from
-- the item, so they keep their grip however two poses are blended.
local Frame = require "geometry.frame"
local V = require "geometry.vector"
local hand = require "models.view.hand"
local line = require "motion.line"
local tackle = require "models.tackle"

--- Places are measured from the eye. Angles are pitch (down), yaw (left) and roll (right). A hand's
--- fingers are the degrees that each bends at its three joints. With a rod, it is also a `Line`.
---@class ViewPose
---@field at Vector the item's origin
---@field item Vector its angles
---@field grip Vector the right hand's angles on the item
---@field support Vector the left hand's place on the item
---@field support_angles Vector
---@field pull Vector how far the left hand has drawn the magazine, in the item's axes
---@field away Vector how much further both have gone, in the eye's axes
---@field slide number how far back the gun's slide or bolt is
---@field crank number degrees that the reel is wound; the left hand goes round with its knob
---@field left_elbow Vector the way from the wrist to the elbow
---@field right_elbow Vector
---@field left_fingers Vector
---@field right_fingers Vector
---@field left_index Vector
---@field right_index Vector
---@field left_thumb Vector angles, as for a left hand
---@field right_thumb Vector
---@field float? Vector only with a rod

---@param bones table<string, Frame>
---@param prefix string
---@param side integer 1 for the left, -1 for the right
---@param finger Finger
---@param curl Vector
local function add_finger(bones, prefix, side, finger, curl)
  local name, length = prefix .. finger.name, bones[prefix .. "hand"]
  for i, degrees in ipairs { curl.x, curl.y, curl.z } do
    local joint, half = finger.joints[i]:sided(side), V(0, -side * degrees / 2, 0)
    bones[name .. i] = length:hinged(joint, half)
    length = bones[name .. i]:hinged(joint, half)
  end
  bones[name .. "_tip"] = length
end

--- The bone that swings from a hand at the wrist, part of the way towards the elbow.
---@param palm Frame
---@param wrist Vector at rest
---@param elbow Vector
---@param share number 0 to 1
---@return Frame
local function swung(palm, wrist, elbow, share)
  local axis = elbow:cross(palm.x)
  local angle = math.deg(math.atan(axis:length(), -elbow:dot(palm.x)))
  return palm:moved(wrist):rotated(axis:unit(), angle * share):moved(-wrist)
end

---@param bones table<string, Frame>
---@param pose ViewPose
---@param prefix string
---@param side integer
---@param palm Frame
local function add_arm(bones, pose, prefix, side, palm)
  local wrist, elbow = hand.WRIST:sided(side), pose[prefix .. "elbow"]
  local thumb = pose[prefix .. "thumb"]
  bones[prefix .. "hand"] = palm
  bones[prefix .. "wrist"] = swung(palm, wrist, elbow, 0.5)
  bones[prefix .. "forearm"] = swung(palm, wrist, elbow, 1)
  bones[prefix .. "thumb"] = palm:hinged(hand.THUMB:sided(side), thumb:sided(side))
  for i, finger in ipairs(hand.FINGERS) do
    add_finger(bones, prefix, side, finger, pose[prefix .. (i == 1 and "index" or "fingers")])
  end
end

---@param pose ViewPose
---@return table<string, Frame>
return function(pose)
  local item = Frame.at(pose.at):turned(pose.item)
  local bones = {
    item = item,
    slide = item:moved(V(-pose.slide, 0, 0)),
    magazine = item:placed(item:point(pose.pull) + pose.away),
    crank = item:hinged(tackle.AXLE, V(pose.crank, 0, 0)),
  }
  local wound = bones.crank:point(tackle.KNOB) - item:point(tackle.KNOB)
  local left = item:placed(bones.magazine:point(pose.support) + wound)
  add_arm(bones, pose, "left_", 1, left:turned(pose.support_angles))
  add_arm(bones, pose, "right_", -1, item:turned(pose.grip):moved(V(0, 0, -0.3)))
  if pose.float then
    line.add_bones(bones, pose --[[@as Line]])
  end
  return bones
end
