-- The helmet and the neck, with the waist as the origin.
local shapes = require "geometry.shapes"

local helmet = {
  shape = shapes.round(10, 0.25), bone = "head", material = "armour",
  { 0.3, 0, 16.4 },
  { 0.8, 0, 16.2, 2.9, 2.4, tilt = -0.22 },
  { 0.5, 0, 18.4, 3.9, 3.4 },
  { 0.1, 0, 18.9, 3.8, 3.45 },
  { 0.1, 0, 20.6, 3.8, 3.5 },
  { 0.45, 0, 20.9, 4.3, 3.75 },
  { 0.1, 0, 22.4, 3.5, 3.15 },
  { 0, 0, 23.3, 2, 1.8 },
  { 0, 0, 23.5 },
  decals = {
    { "team", y = { 0, 1.1 }, z = { 20.8, 24 } },
    { "team", x = { -9, 0 }, y = { 0, 1.1 }, z = { 18.6, 24 } },
    { "gunmetal", x = { -9, -0.6 }, z = { 14, 18 } },
    { "gunmetal", x = { 2, 9 }, y = { 0, 1.35 }, z = { 14, 17.9 } },
    { "rubber", x = { 2, 9 }, y = { 0, 0.9 }, z = { 16, 17.6 }, ribs = 0.6 },
    { "rubber", x = { 0.7, 9 }, z = { 18.5, 20.75 } },
    { "visor", x = { 1.1, 9 }, z = { 18.8, 20.55 } },
    { "glint", x = { 2.4, 9 }, z = { 19.9, 20.25 } },
  },
}

-- Its foot moves with the chest, deep inside the collar, so no turn of the head shows a gap.
local neck = {
  shape = shapes.round(6), bone = "head", material = "rubber",
  { -0.3, 0, 13.4, 2.5, 2.3, bone = "chest" },
  { 0.1, 0, 17.6, 2.3, 2 },
  decals = { { "cloth", z = { 14, 18 }, ribs = 0.7 } },
}

local earpiece = {
  paired = true, axis = "y", shape = shapes.round(6), bone = "head", material = "gunmetal",
  { -0.6, 2.8, 19.2, 1.8, 1.8 },
  { -0.6, 4.2, 19.2, 1.35, 1.35 },
  { -0.6, 4.35, 19.2 },
  decals = { { "team", x = { -1.4, 0.2 }, z = { 18.4, 20 }, disc = true } },
}

---@type Model
return { width = 256, height = 128, helmet, neck, earpiece }
