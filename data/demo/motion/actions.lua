-- What the upper body does on its own. Each scene exists once, so it has to suit every gun.
local V = require "geometry.vector"
local aims = require "motion.aims"
local pose = require "motion.pose"

local ready = pose.ready
local actions = {}

actions.pain_right = pose.keyed(ready, {
  { 0, chest = V(-10, 0, -6), twist = -38, head = V(-16, -18, -8),
    right_hand = V(7.5, -5.5, 9), item = V(-10, -4, -8) },
  { 1, chest = V(-14, 0, -9), twist = -46, head = V(10, -26, -12),
    right_hand = V(6.5, -6, 9.4), item = V(-14, -8, -12) },
  { 2, ready, chest = V(0, 0, -3), twist = -30, head = V(6, -8, -4) },
})

actions.pain_left = pose.keyed(ready, {
  { 0, chest = V(-10, 0, 6), twist = -6, head = V(-16, 18, 8),
    right_hand = V(10.4, -3.6, 9), item = V(-8, 12, 8) },
  { 1, chest = V(-13, 0, 10), twist = 4, head = V(-6, 28, 14),
    right_hand = V(10.6, -3, 9.6), item = V(-12, 18, 14) },
  { 2, chest = V(8, 0, 4), twist = -10, head = V(16, 10, 4),
    right_hand = V(11.6, -4, 7), item = V(10, 12, 4) },
  { 3, ready },
})

actions.reload = pose.keyed(ready, {
  { 0, right_hand = V(10.5, -4.4, 8.2), item = V(-6, 10, 6), head = V(8, 0, 0) },
  { 1, right_hand = V(10.5, -4, 9), item = V(-22, 18, 18), head = V(16, -4, 0) },
  { 2, support = pose.MAGAZINE - V(0, 0, 4.5), unloaded = true, left_hand = V(2, 7.6, 1) },
  { 3, hold = 0.45, twist = -16 },
  { 4, hold = 0, twist = -10, head = V(24, 16, 0) },
  { 5, left_hand = V(0.6, 7.2, 0.2) },
  { 6, hold = 0.5, twist = -16, head = V(20, 4, 0) },
  { 7, hold = 1, twist = -22, head = V(16, -4, 0) },
  { 8, support = pose.MAGAZINE, unloaded = false, right_hand = V(10.4, -4, 10),
    item = V(-28, 18, 18) },
  { 9, right_hand = V(10.5, -4, 9), item = V(-18, 16, 12), head = V(10, 0, 0) },
  { 11, ready },
})

local hands_up = aims.hand(0, 0)

actions.throw = pose.keyed(hands_up, {
  { 0, twist = -30, right_hand = V(4, -11, 13), right_elbow = V(0, -1, -0.8) },
  { 1, twist = -52, chest = V(-6, 0, -4), right_hand = V(-7, -11, 17), item = V(-50, 0, 0),
    left_hand = V(17, 4, 13), left_open = 0.8, left_wrist = 60 },
  { 2, twist = -60, chest = V(-12, 0, -6), right_hand = V(-12, -8, 18), item = V(-70, 0, 0),
    left_hand = V(17, 3, 15) },
  { 3, twist = -10, chest = V(2, 0, -8), right_hand = V(2, -8, 26), item = V(-30, 0, 0),
    left_hand = V(11, 9, 8) },
  { 4, twist = 26, chest = V(16, 0, -4), right_hand = V(21, -4, 19), item = V(20, 0, 0),
    right_open = 1, right_wrist = 60, left_hand = V(2, 11, 4), left_open = 0.2, left_wrist = 0 },
  { 5, twist = 36, chest = V(22, 0, 0), right_hand = V(19, 2, 4), item = V(50, 0, 0),
    left_hand = V(-1, 11, 3) },
  { 7, hands_up },
})

actions.holster = pose.keyed(ready, {
  { 0, right_hand = V(10.4, -5, 7.2), item = V(10, 4, 0) },
  { 1, right_hand = V(9.6, -7, 5.6), item = V(24, 0, 0), hold = 0.7,
    left_hand = V(4, 9, -5.6), left_elbow = V(-0.8, 0.4, -0.6), left_open = 0.6 },
  { 3, right_hand = V(4, -10.4, 2), item = V(54, -6, 0), hold = 0.15, twist = -26,
    right_elbow = V(-1, -0.5, -0.2), head = V(14, -18, 0) },
  { 5, right_hand = V(-2.4, -9.6, 0.6), item = V(86, -6, 0), hold = 0, twist = -20,
    left_open = 0.3 },
})

local wave_in = { left_hand = V(5, 10, 25), head = V(-4, 6, -5) }
local wave_out = { left_hand = V(4, 21, 22), head = V(-4, 8, -8) }

actions.wave = pose.keyed(ready, {
  { 0, hold = 0.6, left_hand = V(9, 11, 12), left_open = 0.5 },
  { 2, wave_out, hold = 0, left_open = 1, left_wrist = 15, left_elbow = V(0.2, 1, -0.8),
    twist = -8, chest = V(-2, 0, 4), right_hand = V(8, -9, 3.4), item = V(22, 0, 0) },
  { 4, wave_in },
  { 6, wave_out },
  { 8, wave_in },
  { 9, left_hand = V(7, 12, 20) },
  { 11, ready },
})

return actions
