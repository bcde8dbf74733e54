-- The pistol, in the space that models/gun.lua describes.
local V = require "geometry.vector"
local gun = require "models.gun"
local shapes = require "geometry.shapes"

local MUZZLE = 8.6

local slide = {
  axis = "x", shape = shapes.arch, bone = "item", material = "gunmetal",
  { -2, 0, 2.6 },
  { -1.7, 0, 2.6, 0.85, 1.1 },
  { 4.8, 0, 2.45, 0.9, 1.25 },
  { 6.3, 0, 2.7, 0.8, 0.9 },
  { 6.4, 0, 2.7 },
  decals = {
    { "armour", z = { 2.3, 9 } },
    { "rubber", x = { -1.3, 0.7 }, z = { 2.5, 3.3 }, slots = 0.7 },
    { "lamp", x = { 1.6, 4.4 }, z = { 2.55, 3.05 } },
    { "hazard", x = { 5.4, 7 } },
  },
}

---@type Model
return {
  width = 128, height = 128,
  markers = { gun.muzzle(MUZZLE) },
  stow = { bone = "belt", at = V(-6.1, 2.2, -2.4), angles = V(8, -90, 0) },
  slide, gun.barrel(6, MUZZLE), gun.magazine(3.4), gun.grip,
}
