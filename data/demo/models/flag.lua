-- The flag, in the space of the torso's `back` attachment: +X is away from the trooper.
local shapes = require "geometry.shapes"

local cloth = {
  axis = "x", shape = shapes.box, bone = "pole", material = "team",
  { 0.9, 0, 25, 0.08, 5.5 },
  { 3.9, 0, 24.9, 0.08, 5.4, bone = "fold1" },
  { 6.9, 0, 24.8, 0.08, 5.3, bone = "fold2" },
  { 9.9, 0, 24.6, 0.08, 5.2, bone = "fold3" },
  { 12.9, 0, 24.4, 0.08, 5.1, bone = "fold4" },
  { 15.9, 0, 24.1, 0.08, 5, bone = "fold5" },
  { 18.9, 0, 23.8, 0.08, 4.9, bone = "fold6" },
  { 19, 0, 23.8, bone = "fold6" },
  decals = {
    { "armour", x = { 0, 2.2 } },
    { "armour", x = { 16.4, 17.4 } },
    { "armour", x = { 5.6, 12.8 }, z = { 21.1, 28.3 }, disc = true },
    { "team", x = { 6.6, 11.8 }, z = { 22.1, 27.3 }, disc = true },
    { "armour", x = { 7.9, 10.5 }, z = { 23.4, 26 }, disc = true },
  },
}

local pole = {
  shape = shapes.round(6), bone = "pole", material = "steel",
  { 0.5, 0, -0.2 },
  { 0.5, 0, 0, 0.45, 0.45 },
  { 0.5, 0, 31, 0.4, 0.4 },
  { 0.5, 0, 31.8, 0.9, 0.9 },
  { 0.5, 0, 33.6 },
  decals = { { "rubber", z = { 1, 7 }, ribs = 3.4 }, { "hazard", z = { 31, 34 } } },
}

---@type Model
return { width = 128, height = 128, cloth, pole }
