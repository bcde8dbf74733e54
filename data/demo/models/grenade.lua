-- The grenade. The origin is the middle of the right fist.
local V = require "geometry.vector"
local shapes = require "geometry.shapes"

local shell = {
  shape = shapes.round(8), bone = "item", material = "olive",
  { 0, 0, -1.9 },
  { 0, 0, -1.5, 1.2, 1.2 },
  { 0, 0, 0.4, 1.85, 1.85 },
  { 0, 0, 2.3, 1.55, 1.55 },
  { 0, 0, 3, 0.7, 0.7 },
  { 0, 0, 4, 0.7, 0.7 },
  { 0, 0, 4.1 },
  decals = {
    { "rubber", z = { -0.5, -0.3 } },
    { "rubber", z = { 0.6, 0.8 } },
    { "hazard", z = { 1.7, 2.3 } },
    { "steel", z = { 2.9, 5 } },
  },
}

---@type Model
return {
  width = 64, height = 64,
  stow = { bone = "belt", at = V(-6.3, 0, -2.4), angles = V(0, 0, 0) },
  shell,
}
