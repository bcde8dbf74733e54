-- The five deaths. Each ends flat on the floor, with the gun on its side by the right hand.
local V = require "geometry.vector"
local pose = require "motion.pose"

local foot, planted, with = pose.foot, pose.planted, pose.with
local deaths = {}

local limp = { hold = 0, left_open = 0.6, twist = 0, swivel = 0, pelvis = V(0, 0, 0) }

local on_knees = with(
  { waist = V(-2, 0, -4.2), lean = V(4, 0, 0) },
  planted("left", -11.6, 4.4, 4, 66),
  planted("right", -12, -4.4, -4, 66)
)

local on_back = with(
  limp,
  {
    waist = V(-13, 0, -18.4), lean = V(-84, 0, 0), chest = V(8, 0, 0), head = V(-22, 30, 0),
    left_hand = V(-13, 23, -3.2), left_elbow = V(-0.2, 0.3, -1), left_wrist = -40,
    right_hand = V(-4, -20, -3.5), right_elbow = V(-0.2, -1, 0), item = V(0, -50, 90), mount = 90,
  },
  foot("left", V(15.6, 7, -20.4), V(-62, 14, 0)),
  foot("right", V(9, -6, -20.5), V(0, -24, 0))
)

local face_down = with(
  limp,
  {
    waist = V(16.4, 0, -18.4), lean = V(88, 0, 0), chest = V(2, 0, 0), head = V(4, 60, 0),
    left_hand = V(2, 13, -3.4), left_elbow = V(0, 1, 0.4), left_wrist = 40,
    right_hand = V(20, -16, -3.4), right_elbow = V(0, -1, -0.4), item = V(0, -54, 90),
  },
  foot("left", V(-14, 6.4, -19.6), V(140, -8, 0)),
  foot("right", V(-14, -5, -19.6), V(140, 8, 0))
)

local on_side = with(
  limp,
  {
    waist = V(0, -11, -17), lean = V(0, 12, 76), chest = V(16, 0, 0), head = V(14, 0, 30),
    left_hand = V(13, -6, -4.4), left_elbow = V(-0.2, 1, -0.6),
    right_hand = V(20, -14, -4.4), right_elbow = V(0, 0.15, -1), item = V(0, -30, 90),
  },
  foot("left", V(3, 11, -20.6), V(0, -20, 84)),
  foot("right", V(-6, 10, -21.6), V(0, 30, 90))
)

deaths.crouch = pose.keyed(pose.crouched, {
  { 0, chest = V(-12, 0, 4), head = V(-22, 0, 0), right_hand = V(9, -6, 9), item = V(-14, 0, 0) },
  { 1, limp, waist = V(-1, -2, -7.6), lean = V(0, 0, 8), chest = V(12, 0, 6), head = V(20, 0, 10),
    left_hand = V(8, 3, 5), right_hand = V(11, -11, 3), item = V(12, -10, 20) },
  { 2, foot("left", V(7, 7, -19.4), V(6, 4, 24)), foot("right", V(-2, 1, -19), V(20, 0, 34)),
    waist = V(-1, -5, -10), lean = V(0, 4, 30), left_hand = V(10, 0, 5),
    right_hand = V(13, -13, 0), item = V(8, -16, 44) },
  { 3, foot("left", V(6, 8, -18.5), V(10, 0, 50)), foot("right", V(-3, 6, -20), V(6, 10, 70)),
    waist = V(0, -8.6, -13.6), lean = V(0, 8, 54), left_hand = V(11, -3, 5),
    right_hand = V(16, -14, -4), item = V(4, -24, 70) },
  { 4, on_side, head = V(14, 0, 12), left_hand = V(13, -6, 1) },
  { 5, on_side },
})

-- Knocked flat on the back.
deaths.a = pose.keyed(pose.ready, {
  { 0, waist = V(-1.5, 0, 7.8), chest = V(-14, 0, 0), head = V(14, 0, 0), hold = 0.6,
    right_hand = V(9, -7, 10), item = V(-20, -6, 0) },
  { 1, limp, foot("left", V(5, 6.4, -18), V(-14, 8, 0)), waist = V(-5, 0, 5.6),
    lean = V(-18, 0, 0), head = V(-18, 0, 0), left_hand = V(6, 15, 13),
    right_hand = V(5, -14, 13), item = V(-40, -20, 20) },
  { 3, foot("left", V(11, 6, -13), V(-50, 10, 0)), foot("right", V(5, -6, -19.4), V(-20, -20, 0)),
    waist = V(-11, 0, -9), lean = V(-58, 0, 0), chest = V(4, 0, 0), head = V(14, 0, 0),
    left_hand = V(-5, 17, 17), right_hand = V(-2, -17, 13), item = V(-40, -40, 60), mount = 70 },
  { 4, on_back, foot("left", V(13, 7, -11), V(-70, 12, 0)), head = V(10, 8, 0),
    left_hand = V(-11, 21, 7), right_hand = V(-4, -19, 5), item = V(-20, -46, 80) },
  { 5, on_back, waist = V(-13, 0, -17.4), head = V(-10, 18, 0),
    left_ankle = V(15, 7, -18), left_hand = V(-13, 23, -1) },
  { 6, on_back },
})

-- Doubles over, drops to the knees, and falls forwards.
deaths.b = pose.keyed(pose.ready, {
  { 0, waist = V(-1.5, 0, 7.4), chest = V(20, 0, 0), head = V(6, 0, 0), hold = 0.5,
    left_hand = V(6.4, 1, 3), right_hand = V(11, -7, 3), item = V(18, 0, 0) },
  { 1, limp, waist = V(-2, 0, 4.6), lean = V(10, 0, 0), chest = V(26, 0, 0), head = V(30, 0, 0),
    left_hand = V(7, 1, 1.6), left_elbow = V(0, 1, -0.4), right_hand = V(11, -10, -1) },
  { 3, on_knees, chest = V(10, 0, 0), head = V(10, 0, 0), left_hand = V(6.4, 1, 3),
    right_hand = V(6, -11, -2), item = V(30, -10, 10) },
  { 4, waist = V(1.4, 0, -3.8), lean = V(14, 0, 0), head = V(28, 10, 0) },
  { 5, waist = V(7.6, 0, -4.8), lean = V(34, 0, 0), head = V(14, 20, 0),
    left_hand = V(9, 7, -1), right_hand = V(13, -12, -3), item = V(16, -14, 40) },
  { 6, waist = V(14.4, 0, -9.2), lean = V(60, 0, 0), chest = V(4, 0, 0), head = V(-10, 30, 0),
    left_hand = V(8, 11, -4), right_hand = V(20, -13, -4), item = V(4, -34, 70) },
  { 7, face_down, head = V(-14, 50, 0),
    left_ankle = V(-12.4, 6, -15), right_ankle = V(-13.2, -5, -17) },
  { 8, face_down },
})

-- Spun round by a hit on the shoulder, to land on the side.
deaths.c = pose.keyed(pose.ready, {
  { 0, twist = -44, chest = V(-10, 0, 4), head = V(-14, -24, 0), hold = 0.5,
    left_hand = V(11, 8, 11), right_hand = V(6, -9, 10), item = V(-16, -24, 0) },
  { 2, limp, planted("left", 8.6, 7.4, -30, 30), planted("right", -0.8, -9, -50),
    waist = V(-1, -3, 4.6), lean = V(-6, -48, 10), twist = -24, left_hand = V(15, -1, 13),
    right_hand = V(-7, -16, 11), item = V(-24, -80, 20) },
  { 4, planted("left", 8.6, 7.4, -20, 50), planted("right", -0.8, -9, -30, 40),
    waist = V(-2, -7, -4.6), lean = V(4, -30, 30), twist = 0, chest = V(16, 0, 8),
    head = V(20, 0, 10), left_hand = V(9, -3, 10), right_hand = V(4, -19, 0),
    item = V(10, -70, 50) },
  { 5, foot("left", V(5, 8, -18), V(20, -20, 50)), foot("right", V(-3, 4, -20), V(6, 0, 66)),
    waist = V(-1, -10, -12.6), lean = V(0, -8, 56), right_hand = V(13, -18, -4),
    item = V(0, -50, 80) },
  { 6, on_side, head = V(14, 0, 10), left_hand = V(11, -8, 5), left_ankle = V(3, 11, -15) },
  { 7, on_side },
})

local clutching = { left_hand = V(4.6, 0.6, 14.6), left_elbow = V(0.6, 1, -0.8), left_open = 0.4 }

-- Claws at the throat, staggers, kneels, and keels over.
deaths.choke = pose.keyed(pose.ready, {
  { 0, hold = 0.5, left_hand = V(7, 2, 13), head = V(-12, 0, 0) },
  { 1, limp, clutching, chest = V(-6, 0, 0), head = V(-26, 0, 0),
    right_hand = V(7, -11, 2), item = V(24, -8, 0) },
  { 3, waist = V(-1, 1.6, 7.4), chest = V(-8, 0, -7), twist = 14, head = V(-30, 24, -8),
    left_hand = V(3.8, 2.4, 14.8), right_hand = V(4, -13, 3) },
  { 5, waist = V(0, -1.6, 6), chest = V(6, 0, 7), twist = -16, head = V(-14, -24, 8),
    left_hand = V(6.2, -1.6, 13.6), right_hand = V(6, -13, -1) },
  { 7, waist = V(-1, 0, 2.6), lean = V(10, 0, 0), chest = V(22, 0, 0), twist = 0,
    head = V(20, 0, 0), left_hand = V(11, 0.6, 9.4), right_hand = V(10, -11, -3) },
  { 9, on_knees, clutching, chest = V(-4, 0, 0), head = V(-24, 0, 0), right_hand = V(5, -12, -2) },
  { 11, chest = V(-12, 0, -4), head = V(-40, 14, 0), left_hand = V(3, 1.2, 15.4) },
  { 12, waist = V(3, 0, -3.8), lean = V(18, 0, 0), chest = V(10, 0, 0), head = V(24, 10, 0),
    left_hand = V(11, 4, 7), right_hand = V(9, -12, -3), item = V(20, -12, 30) },
  { 13, waist = V(12.6, 0, -7.4), lean = V(52, 0, 0), head = V(0, 30, 0),
    left_hand = V(11, 10, -3), right_hand = V(18, -13, -4), item = V(4, -34, 70) },
  { 14, face_down, head = V(-12, 50, 0), left_ankle = V(-13, 6, -16), left_hand = V(14, 14, -2) },
  { 15, face_down, left_hand = V(19, 13, -3.2), left_open = 1 },
})

return deaths
