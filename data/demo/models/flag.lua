-- The flag, in the space of the torso's `back` attachment: +X is away from the trooper.
local shapes = require "geometry.shapes"

local cloth = {
  axis = "x", shape = shapes.box, bone = "pole", material = "team",
  { 0.9, 0, 19, 0.08, 5.5 },
  { 3.9, 0, 18.9, 0.08, 5.4, bone = "fold1" },
  { 6.9, 0, 18.8, 0.08, 5.3, bone = "fold2" },
  { 9.9, 0, 18.6, 0.08, 5.2, bone = "fold3" },
  { 12.9, 0, 18.4, 0.08, 5.1, bone = "fold4" },
  { 15.9, 0, 18.1, 0.08, 5, bone = "fold5" },
  { 18.9, 0, 17.8, 0.08, 4.9, bone = "fold6" },
  { 19, 0, 17.8, bone = "fold6" },
  decals = {
    { "armour", x = { 0, 2.2 } },
    { "armour", x = { 16.4, 17.4 } },
    { "armour", x = { 5.6, 12.8 }, z = { 15.1, 22.3 }, disc = true },
    { "team", x = { 6.6, 11.8 }, z = { 16.1, 21.3 }, disc = true },
    { "armour", x = { 7.9, 10.5 }, z = { 17.4, 20 }, disc = true },
  },
}

local pole = {
  shape = shapes.round(6), bone = "pole", material = "steel",
  { 0.5, 0, -0.2 },
  { 0.5, 0, 0, 0.45, 0.45 },
  { 0.5, 0, 25, 0.4, 0.4 },
  { 0.5, 0, 25.8, 0.9, 0.9 },
  { 0.5, 0, 27.6 },
  decals = { { "rubber", z = { 1, 7 }, ribs = 3.4 }, { "hazard", z = { 25, 28 } } },
}

---@type Model
return { width = 128, height = 128, cloth, pole }
