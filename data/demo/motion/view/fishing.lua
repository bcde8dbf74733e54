-- How the fishing rod is held, cast and reeled in, in the first person.
local V = require "geometry.vector"
local carrying = require "motion.view.carrying"
local line = require "motion.line"
local pose = require "motion.pose"
local tackle = require "models.tackle"

local nudged, left_curl = carrying.nudged, carrying.left_curl
local NONE = V(0, 0, 0)

local rest = pose.with(carrying.fists, line.hanging, {
  at = V(17, -9.4, -10.4), item = V(-35, 9, 0), grip = V(40, 0, 0), right_elbow = V(-1, -0.4, -0.4),
  support = tackle.KNOB + V(0, 3.9, 0), support_angles = V(16, -20, 70),
  left_elbow = V(-0.62, 0.55, -0.7),
})

--- With the float out on the water.
---@type table
local waiting = pose.with(rest, nudged(rest, V(0.6, 0, 0), V(5, 0, 0)), {
  flex = 2.5, float = V(22, 8, -19), belly = V(-1, 0, -2.5),
})

--- The left hand lets go of the reel while the right swings the rod back and over.
local cast = pose.keyed(rest, {
  { 0 },
  { 1, nudged(rest, V(0, -0.2, 0.3), V(-4, 0, 0)), left_curl(carrying.OPEN), away = V(0, 1, -0.6),
    flex = 3 },
  { 3, nudged(rest, V(-0.6, -1.4, 3), V(-38, -6, 0)), away = V(-2, 4, -10), flex = 6,
    float = V(4, 0, -4.5), swing = -40, right_elbow = V(-0.7, -0.35, -0.8) },
  { 5, nudged(rest, V(-1.4, -2, 5), V(-60, -10, 0)), away = V(-2, 4, -14), flex = -3,
    float = V(-4, 0, -4.5), swing = 40, right_elbow = V(-0.4, -0.3, -1) },
  { 6, nudged(rest, V(-0.4, -1.6, 4.6), V(-52, -8, 0)), flex = -10, float = V(-6, 0, -1),
    swing = 80 },
  { 7, nudged(rest, V(1.4, -0.6, 2.8), V(-20, -3, 0)), away = V(-2, 4, -12), flex = -8,
    float = V(-3, 0, 4), swing = 40, right_elbow = V(-0.8, -0.35, -0.7) },
  { 8, nudged(rest, V(2.6, 0, 1), V(6, 0, 0)), away = V(-2, 4, -9), flex = 3,
    float = V(7, 1, 9), belly = V(-1, 0, 1), swing = -60, right_elbow = rest.right_elbow },
  { 9, nudged(rest, V(2.6, 0.2, 0.4), V(12, 0, 0)), flex = 6, float = V(14, 4, 12),
    belly = V(0, 0, 2.5) },
  { 11, nudged(rest, V(1.6, 0.1, 0.2), V(8, 0, 0)), away = V(-1, 2.5, -4), flex = 0,
    float = V(20, 6.5, 0), belly = V(0, 0, 4), swing = -30 },
  { 13, waiting, left_curl(carrying.OPEN), away = V(0, 0.8, -0.4), float = V(22, 8, -16),
    belly = V(1, 0, 2) },
  { 14, away = NONE, float = V(22, 8, -20.2), belly = V(0, 0, -0.5) },
  { 15, waiting },
})

local wait = pose.cycle(8, function(angle)
  return pose.with(waiting, {
    float = waiting.float + V(0, 0, 0.7 * math.sin(angle)),
    belly = waiting.belly + V(0, 0, 0.3 * (1 - math.cos(angle))),
    swing = 10 * math.sin(angle),
  })
end)

--- Two turns of the crank.
local reel = pose.keyed(waiting, {
  { 0 },
  { 2, crank = 80, flex = 6, float = V(20, 7.4, -17.5), belly = NONE, swing = -25 },
  { 9, nudged(rest, V(-0.3, 0, 0.2), V(-5, 0, 0)), crank = 440, flex = 7, float = V(7, 2.6, -17) },
  { 13, nudged(rest, NONE, V(-2, 0, 0)), crank = 650, flex = 2, float = V(-1.5, 0, -7.5),
    swing = 15 },
  { 15, rest, crank = 720 },
})

---@type ViewScene[]
return {
  { "idle", carrying.idle(rest) },
  { "run", carrying.run(rest) },
  { "raise", carrying.raise(rest) },
  { "cast", cast },
  { "wait", wait },
  { "reel", reel },
}
