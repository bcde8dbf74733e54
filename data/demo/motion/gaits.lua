-- Running and walking. A foot on the floor moves back by exactly speed / fps from pose to pose,
-- so it stays put in the world when the sidecar plays the scene at that rate. It leaves the floor
-- and meets it steeply, and still moving back, so that a blend of two gaits does not scuff.
local Frame = require "geometry.frame"
local V = require "geometry.vector"
local pose = require "motion.pose"

---@class Gait
---@field count integer poses in two steps
---@field fps number as in the sidecars
---@field speed number units a second
---@field strike integer the pose in which the left foot lands
---@field stance integer how many poses later it is last on the floor
---@field front number how far ahead the ball of the foot lands
---@field heel number[] degrees that the heel is raised on landing and on leaving
---@field swing Vector[] the foot's way back: ankle ahead, foot's pitch, ankle above the floor
---@field track number how far each foot is to the side
---@field splay number degrees that the toes and knees point outwards
---@field sway number degrees that the hips swing
---@field heading? number the yaw of travel

local gaits = {}

---@param gait Gait
---@param side "left"|"right"
---@param since integer poses since this foot landed
---@return table
local function foot(gait, side, since)
  local sign, heading = side == "left" and 1 or -1, gait.heading or 0
  local path = Frame.at(V(0, 0, pose.FLOOR)):turned(V(0, heading, 0))
  local yaw = heading * 0.85 + sign * gait.splay
  if since <= gait.stance then
    local ball = path:point(V(gait.front - since * gait.speed / gait.fps, sign * gait.track, 0))
    local heel = gait.heel[1] + (gait.heel[2] - gait.heel[1]) * (since / gait.stance) ^ 2
    return pose.planted(side, ball.x, ball.y, yaw, heel)
  end
  local key = gait.swing[since - gait.stance]
  return pose.foot(side, path:point(V(key.x, sign * gait.track, key.z)), V(key.y, yaw, 0))
end

---@param gait Gait
---@param base Pose
---@param body? fun(stride: number, since: integer): table further changes; `stride` is 1 with the
--- left foot forward and -1 with the right, and `since` counts poses from the latest footfall
---@return Pose[]
local function cycle(gait, base, body)
  local half = gait.count // 2
  return pose.cycle(gait.count, function(_, index)
    local since = (index - gait.strike) % gait.count
    local stride = math.cos(2 * math.pi * (since / gait.count + 0.08))
    return pose.with(
      base,
      { swivel = (gait.heading or 0) * 0.66 - gait.sway * stride },
      foot(gait, "left", since),
      foot(gait, "right", (since + half) % gait.count),
      body and body(stride, since % half) or {}
    )
  end)
end

---@param gait Gait
---@param changes table
---@return Gait
local function varied(gait, changes)
  return setmetatable(changes, { __index = gait })
end

---@type Gait
local RUN = {
  count = 6, fps = 12, speed = 300, strike = 1, stance = 1,
  front = 12.6, heel = { 0, 58 }, track = 2.9, splay = 2, sway = 12,
  swing = { V(-18.5, 95, 14), V(-9, 85, 16), V(6, 35, 13), V(17, -8, 11) },
}

--- The run in twice the poses, for the other headings.
---@type Gait
local STRAFE = varied(RUN, {
  count = 12, fps = 24, strike = 2, stance = 2, sway = 7, front = 12.5,
  swing = {
    V(-19.5, 85, 12), V(-19, 92, 14), V(-15, 88, 15), V(-8.5, 75, 14.5), V(-1.5, 55, 13),
    V(5.5, 30, 11.5), V(11.5, 8, 10.5), V(16, -8, 10), V(15.5, -8, 8.5),
  },
})

---@type Gait
local JOG = {
  count = 12, fps = 18, speed = 150, strike = 2, stance = 3,
  front = 12.5, heel = { 0, 58 }, track = 3, splay = 3, sway = 8,
  swing = {
    V(-17.5, 75, 12), V(-16, 80, 14), V(-11, 68, 13.5), V(-4, 48, 12),
    V(3, 28, 10.5), V(9.5, 8, 9.5), V(14, -6, 9), V(14.5, -8, 7.5),
  },
}

---@type Gait
local WALK = {
  count = 12, fps = 15, speed = 60, strike = 2, stance = 6,
  front = 12, heel = { 0, 45 }, track = 3.2, splay = 5, sway = 6,
  swing = { V(-14.2, 58, 10.4), V(-9, 42, 10.2), V(-1, 20, 8.4), V(7, 2, 6.6), V(11.3, -6, 6) },
}

---@type Gait
local CROUCH_WALK = {
  count = 8, fps = 18, speed = 100, strike = 1, stance = 4,
  front = 22.4, heel = { 0, 58 }, track = 5.4, splay = 14, sway = 10,
  swing = { V(0.4, 60, 10.4), V(10.5, 25, 9.4), V(22, -4, 7.2) },
}

---@type Gait
local CROUCH_RUN = varied(CROUCH_WALK, {
  count = 12, fps = 30, speed = 180, strike = 2, stance = 4, front = 24,
  swing = {
    V(-0.6, 60, 10.2), V(2, 54, 11), V(7, 40, 11), V(12.5, 24, 10), V(18, 8, 9), V(22.5, -6, 8),
    V(23.5, -8, 6.8),
  },
})

---@type Gait
local CRAWL = {
  count = 6, fps = 12, speed = 100, strike = 1, stance = 3,
  front = 12, heel = { 0, 58 }, track = 4.6, splay = 8, sway = 8,
  swing = { V(-15, 65, 11.5), V(12, 0, 8) },
}

gaits.run = cycle(RUN, pose.ready)

gaits.run_tilt = cycle(
  varied(RUN, { front = 12.4, heel = { 6, 58 } }),
  pose.with(pose.ready, { waist = pose.TILT, pelvis = V(14, 0, 0) })
)

gaits.run_whole = cycle(varied(RUN, { front = 11.6 }), pose.ready, function(stride, since)
  return {
    waist = V(2, 0, ({ 6.6, 7.4, 8.8 })[since + 1]),
    lean = V(13, 0, 0),
    twist = -16 + 10 * stride,
    head = V(-10, 0, 0),
    right_hand = V(12 + stride, -3.6 + 1.6 * stride, 4.6),
    item = V(-14, 32 + 8 * stride, 0),
  }
end)

--- A gait at each heading from one side to the other. Played in reverse, they give the rest.
---@param gait Gait
---@param base Pose
---@return table<integer, Pose[]> by degrees to the left
local function headings(gait, base)
  local scenes = {}
  for heading = -90, 90, 45 do
    scenes[heading] = cycle(varied(gait, { heading = heading }), base)
  end
  return scenes
end

gaits.strafe = headings(STRAFE, pose.ready)
gaits.jog = headings(JOG, pose.ready)
gaits.walk = headings(WALK, pose.ready)
gaits.crouch_walk = headings(CROUCH_WALK, pose.crouched)
gaits.crouch_run = headings(CROUCH_RUN, pose.crouched)

gaits.crawl = cycle(CRAWL, pose.ready, function(stride, since)
  return {
    waist = V(-2, 0, since == 0 and -3.6 or -2.8),
    lean = V(36, 0, 0),
    chest = V(16, 0, 0),
    twist = -14 + 6 * stride,
    head = V(-28, 0, 0),
    right_hand = V(17 + stride, -4.6, 0.8),
    item = V(2, 8 + 4 * stride, 0),
  }
end)

return gaits
