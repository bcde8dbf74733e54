-- Bare hands and forearms under rolled sleeves, in the space that models/view/hand.lua describes.
local hand = require "models.view.hand"
local shapes = require "geometry.shapes"

local forearm = {
  paired = true, axis = "x", shape = shapes.round(10, 0.15), bone = "forearm", material = "flesh",
  { -3.3, 0.55, -0.1 },
  { -3.3, 0.55, -0.1, 1.02, 1.22 },
  { -4.2, 0.55, -0.1, 1.05, 1.25 },
  { -4.3, 0.55, -0.1, 0.92, 1.12 },
  { -6.2, 0.55, -0.1, 1.15, 1.35 },
  { -9, 0.6, -0.05, 1.6, 1.75 },
  { -11, 0.55, -0.1, 1.6, 1.75 },
  { -11.2, 0.55, -0.1, 2, 2.1 },
  { -15, 0.55, -0.1, 1.9, 2 },
  decals = {
    { "leather", x = { -4.28, 0 } },
    { "brass", x = { -4.05, -3.45 }, y = { 1, 9 }, z = { -0.4, 0.2 }, disc = true },
    { "cloth", x = { -16, -11 } },
    { "rib", x = { -12.6, -11 } },
  },
}

---@param digit Finger
---@return Decal[]
local function creases_and_nail(digit)
  local second, third = digit.joints[2], digit.joints[3]
  local middle = { second.z - 0.22, second.z + 0.22 }
  return {
    { "crease", x = { second.x - 0.08, second.x + 0.08 } },
    { "crease", x = { third.x - 0.06, third.x + 0.06 } },
    { "nail", x = { digit.tip - 0.65, digit.tip - 0.1 }, y = { 1.2, 9 }, z = middle },
  }
end

---@type Model
local arms = {
  width = 256, height = 256, density = 14,
  forearm,
  hand.palm("flesh", {}),
  hand.thumb("flesh", {
    { "crease", x = { 0.02, 0.16 } },
    { "nail", x = { 0.42, 1.05 }, y = { 1.1, 9 }, z = { 0.8, 1.35 }, disc = true },
  }),
}

return hand.with_fingers(arms, "flesh", creases_and_nail)
