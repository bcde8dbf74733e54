-- Aiming, firing and acting, in rows from 80 degrees up to 80 degrees down.
local Frame = require "geometry.frame"
local V = require "geometry.vector"
local pose = require "motion.pose"

local aims = {}

--- How far back a shot has pushed the gun in each of its poses, from 0 to 1.
local RECOIL = { 0.6, 1, 0.4, 0.1 }

--- The shares of the view's pitch by which the chest and the head turn.
local CHEST_SHARE, HEAD_SHARE = 0.44, 0.85

--- The spine takes part of the pitch. The arms take the rest, about the line of the shoulders.
---@param pitch number
---@param bend number the chest's pitch
---@return Frame
local function sights_at(pitch, bend)
  local shoulders = Frame.at(V(0, 0, 2.8)):turned(V(bend, 0, 0)):moved(V(0, 0, 9.5))
  return Frame.at(shoulders.origin):turned(V(pitch, 0, 0))
end

---@param pitch number
---@param kick number
---@return Pose body, Frame sights
local function looking(pitch, kick)
  local bend = 4 + pitch * CHEST_SHARE - 3 * kick
  local body = pose.with(pose.ready, {
    chest = V(bend, 0, 0),
    head = V(pitch * HEAD_SHARE - 2 * kick, 0, 0),
    item = V(pitch - kick, 0, 0),
  })
  return body, sights_at(pitch, bend)
end

--- Steeply down, a gun is drawn in and held clear of the belt, and of the floor when crouched.
---@param pitch number
---@return Vector
local function clearance(pitch)
  return V(-1.6, -0.6, 3.4) * (math.max(0, pitch) / 80) ^ 2
end

---@alias Aim fun(pitch: number, kick: number): Pose

---@type Aim
function aims.rifle(pitch, kick)
  local body, sights = looking(pitch, kick)
  return pose.with(body, {
    twist = -34 - 4 * kick,
    right_hand = sights:point(V(10.6 - 1.6 * kick, -4.8, -2.4) + clearance(pitch)),
    support = pose.FOREGRIP,
  })
end

---@type Aim
function aims.pistol(pitch, kick)
  local body, sights = looking(pitch, kick)
  return pose.with(body, {
    twist = -6,
    right_hand = sights:point(V(16.4 - 2.4 * kick, -1.6, 0.4 * kick) + clearance(pitch)),
    support = pose.CUPPED,
  })
end

---@type Aim
function aims.hand(pitch, kick)
  local body, sights = looking(pitch, kick)
  return pose.with(body, {
    twist = -18,
    right_hand = sights:point(V(9, -8.4, -2.6) + clearance(pitch)),
    left_hand = sights:point(V(14, 5, -3.4) + clearance(pitch)),
    item = V(pitch - 20, 0, 0),
    hold = 0,
  })
end

---@param aim Aim
---@param step integer degrees between rows
---@param kicks number[] one for each pose of a row
---@return Pose[]
local function rows(aim, step, kicks)
  local poses = {}
  for pitch = -80, 80, step do
    for _, kick in ipairs(kicks) do
      poses[#poses + 1] = aim(pitch, kick)
    end
  end
  return poses
end

--- 17 rows of one pose.
---@param aim Aim
---@return Pose[]
function aims.holding(aim)
  return rows(aim, 10, { 0 })
end

--- 9 rows of four poses.
---@param aim Aim
---@return Pose[]
function aims.firing(aim)
  return rows(aim, 20, RECOIL)
end

--- A level pose of an action, turned to a pitch of the view.
---@param body Pose
---@param pitch number
---@return Pose
local function pitched(body, pitch)
  local level, sights = sights_at(0, 4), sights_at(pitch, 4 + pitch * CHEST_SHARE)
  local function carried(hand)
    return sights:point(hand - level.origin + clearance(pitch) * 1.6)
  end
  local at_belt = body.left_hand.z < 2.5 -- where it stays, to fetch a magazine
  return pose.with(body, {
    chest = body.chest + V(pitch * CHEST_SHARE, 0, 0),
    head = body.head + V(pitch * HEAD_SHARE, 0, 0),
    item = body.item + V(pitch, 0, 0),
    right_hand = carried(body.right_hand),
    left_hand = at_belt and body.left_hand or carried(body.left_hand),
  })
end

--- An action in 7 rows. With more, the upper body would near the 512 poses that an MD2 should hold.
---@param action Pose[]
---@return Pose[]
function aims.acting(action)
  local poses = {}
  for row = -3, 3 do
    for _, body in ipairs(action) do
      poses[#poses + 1] = pitched(body, 80 * row / 3)
    end
  end
  return poses
end

--- An action with the gun kept near the line of sight. It still rolls as far.
---@param action Pose[]
---@return Pose[]
function aims.on_target(action)
  local poses = {}
  for i, body in ipairs(action) do
    poses[i] = pose.with(body, { item = V(body.item.x / 4, body.item.y / 4, body.item.z) })
  end
  return poses
end

return aims
