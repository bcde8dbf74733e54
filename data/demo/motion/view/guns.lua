-- How the rifle and the pistol are held, fired and reloaded in the first person.
local V = require "geometry.vector"
local carrying = require "motion.view.carrying"
local pose = require "motion.pose"

local nudged, left_curl = carrying.nudged, carrying.left_curl
local CLOSED, OPEN = carrying.CLOSED, carrying.OPEN

local ON_TRIGGER, SQUEEZED = V(16, 52, 46), V(26, 62, 52)
local NONE = V(0, 0, 0)

---@class Handling
---@field rest table a ViewPose
---@field kick Vector how far a shot shifts the gun
---@field climb Vector and turns it
---@field stroke number how far the slide goes back
---@field lift Vector how far the gun is shifted to reload it
---@field cant Vector and turned
---@field magazine Vector where the left hand takes the magazine

local gripping = pose.with(carrying.fists, { grip = V(12, 0, 0), right_index = ON_TRIGGER })

---@type Handling
local RIFLE = {
  rest = pose.with(gripping, {
    at = V(11.8, -6.2, -7), item = V(-2, 6, 0), right_elbow = V(-1, -0.35, -0.5),
    support = V(7.5, 0, -0.55), support_angles = V(-6, -32, 0), left_elbow = V(-0.7, 0.62, -0.55),
  }),
  kick = V(-1.3, -0.1, 0.1), climb = V(-2.5, 0, 1), stroke = 1.4,
  lift = V(1.5, 0.4, 2.4), cant = V(-14, 20, 26), magazine = V(4.05, 0, -1.9),
}

---@type Handling
local PISTOL = {
  rest = pose.with(gripping, left_curl(V(30, 52, 50)), {
    at = V(14, -5.6, -6.4), item = V(-2, 9, 0), right_elbow = V(-1, -0.4, -0.6),
    support = V(0.55, 0.65, -0.95), support_angles = V(10, -14, 0), left_thumb = V(-6, 30, 0),
    left_elbow = V(-0.8, 0.65, -0.55),
  }),
  kick = V(-1.2, 0, 0.5), climb = V(-10, 0, 2), stroke = 1.5,
  lift = V(0, 0, 2.6), cant = V(-20, 26, 26), magazine = V(4.05, 0, -1),
}

---@param gun Handling
---@return table[]
local function fire(gun)
  local function recoil(share)
    return nudged(gun.rest, gun.kick * share, gun.climb * share)
  end
  return pose.keyed(gun.rest, {
    { 0, recoil(0.6), slide = gun.stroke, right_index = SQUEEZED },
    { 1, recoil(1), slide = gun.stroke / 2 },
    { 2, recoil(0.35), slide = 0 },
    { 3, gun.rest },
  })
end

---@param gun Handling
---@return table[]
local function dry(gun)
  return pose.keyed(gun.rest, {
    { 0, right_index = SQUEEZED },
    { 1, nudged(gun.rest, V(0.2, 0, -0.1), V(1.2, 0, -1.5)) },
    { 3, gun.rest },
  })
end

--- The magazine leaves the view, and comes back as a full one.
---@param gun Handling
---@return table[]
local function reload(gun)
  local rest = gun.rest
  local function canted(share, jolt)
    local shift = gun.lift * share + V(0, 0, 0.3 * jolt)
    return nudged(rest, shift, gun.cant * share - V(2 * jolt, 0, 0))
  end
  local beside = { support = (rest.support + gun.magazine) * 0.5 + V(0, 2, -0.6) }
  local taking = { support = gun.magazine, support_angles = V(-6, -34, 0), left_thumb = NONE }
  return pose.keyed(rest, {
    { 0 },
    { 1, canted(0.15, 0), left_curl(OPEN) },
    { 3, canted(0.7, 0), beside, left_elbow = V(-0.6, 0.5, -0.7) },
    { 4, canted(0.92, 0), taking },
    { 5, canted(1, 0), left_curl(CLOSED) },
    { 7, canted(1, -1), pull = V(0.2, 0, -2.2) },
    { 8, canted(1, 0.5), pull = V(0.2, 0, -3), away = V(-0.5, 0.4, -1.6) },
    { 11, canted(1.05, 0), away = V(-4, 2, -11) },
    { 14, canted(1, 0), away = V(-0.4, 0.3, -1) },
    { 15, pull = V(0.15, 0, -2), away = NONE },
    { 16, pull = V(0.1, 0, -1) },
    { 17, canted(1, 2), pull = NONE },
    { 18, canted(0.95, 0.5), left_curl(OPEN) },
    { 20, canted(0.5, 0), beside },
    { 22, pose.with(rest, canted(0.08, 0), left_curl(OPEN)) },
    { 23, rest },
  })
end

---@param gun Handling
---@return ViewScene[]
local function scenes(gun)
  return {
    { "idle", carrying.idle(gun.rest) },
    { "run", carrying.run(gun.rest) },
    { "raise", carrying.raise(gun.rest) },
    { "fire", fire(gun) },
    { "dry", dry(gun) },
    { "reload", reload(gun) },
  }
end

return { rifle = scenes(RIFLE), pistol = scenes(PISTOL) }
