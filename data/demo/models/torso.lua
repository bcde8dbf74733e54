-- From the waist, which is the origin, to the collar. At rest the arms hang straight, palms in.
local V = require "geometry.vector"
local shapes = require "geometry.shapes"
local waist = require "models.waist"

local trunk = {
  shape = shapes.round(10, 0.45), bone = "chest", material = "cloth",
  { 0, 0, -0.9, bone = "waist" },
  waist,
  { 0, 0, 2.7, 3.8, 4.7, bone = "belly" },
  { 0.1, 0, 5.4, 3.8, 5.2 },
  { 0.3, 0, 5.7, 4.4, 5.9 },
  { 0.5, 0, 10.2, 4.8, 6.8 },
  { 0, 0, 13.4, 3.9, 6.6 },
  { -0.3, 0, 14.6, 3.1, 3.7 },
  { -0.3, 0, 15.5, 3, 3.4, tilt = -0.2 },
  { -0.3, 0, 14.4 },
  decals = {
    { "rib", y = { 0, 3.2 }, z = { 1.4, 5.4 }, ribs = 1.3 },
    { "armour", z = { 5.5, 16 } },
    { "team", x = { 0, 9 }, z = { 8.2, 10.4 }, chevron = 0.45 },
    { "gunmetal", x = { 0, 9 }, y = { 0, 1.5 }, z = { 11.4, 12.8 } },
    { "lamp", x = { 0, 9 }, y = { 0, 1 }, z = { 11.8, 12.4 } },
    { "rubber", x = { 0, 9 }, y = { 2.2, 4.2 }, z = { 6.3, 7.8 }, ribs = 0.55 },
    { "cloth", x = { -2.2, 2.2 }, y = { 5, 9 }, z = { 6.8, 13.4 } },
    { "gunmetal", z = { 14.3, 17 } },
  },
}

local backpack = {
  axis = "x", shape = shapes.bevel, bone = "chest", material = "gunmetal",
  { -3, 0, 9.6, 4.4, 4.5 },
  { -6.4, 0, 9.6, 4.2, 4.2 },
  { -7.3, 0, 9.6, 3.3, 3.4 },
  { -7.3, 0, 9.6 },
  decals = {
    { "armour", x = { -9, -5.6 } },
    { "team", x = { -9, -5.6 }, z = { 10.4, 12 } },
    { "rubber", x = { -9, -7 }, y = { 0, 2.2 }, z = { 7, 9.4 }, ribs = 0.9 },
    { "lamp", x = { -5.1, -4.4 }, z = { 8, 11.4 } },
  },
}

local arm = {
  paired = true, shape = shapes.round(6, 0.4), bone = "upper_arm", material = "cloth",
  { 0, 6.4, 13.2, 1.9, 1.7, bone = "shoulder" },
  { 0, 7.4, 8.6, 2.25, 2.1 },
  { 0, 7.4, 4.8, 1.85, 1.75 },
  { 0, 7.4, 2.8, 1.65, 1.65, bone = "elbow" },
  { 0, 7.4, 0.4, 2.2, 2.1, bone = "forearm" },
  { 0, 7.4, -5, 1.6, 1.55, bone = "forearm" },
  { 0, 7.4, -5.3, bone = "forearm" },
  decals = {
    { "gunmetal", x = { -9, -0.7 }, z = { 1, 4.4 } },
    { "leather", z = { 6.4, 7.5 } },
    { "armour", z = { -6, 1.4 }, rake = -0.3 },
    { "team", z = { -3.8, -2.4 } },
  },
}

local pauldron = {
  paired = true, shape = shapes.round(8, 0.2), bone = "shoulder", material = "team",
  { 0, 7.4, 11.4 },
  { 0, 8, 10.4, 3.1, 2.9 },
  { 0, 7.8, 13, 3.2, 3 },
  { 0, 7.3, 14.7, 2.1, 2.1 },
  { 0, 7.2, 15.1 },
  decals = { { "armour", z = { 9, 11.4 } } },
}

local glove = {
  paired = true, shape = shapes.round(6, 0.7), bone = "hand", material = "gunmetal",
  { 0, 7.5, -4.6, 1.15, 1 },
  { 0, 8.3, -6.7, 1.6, 0.95 },
  { 0, 8.5, -8.4, 1.6, 0.8, bone = "knuckle" },
  { 0, 8.5, -10.2, 1.5, 0.7, bone = "finger" },
  { 0, 8.5, -11.5, 1.25, 0.5, bone = "fingertip" },
  { 0, 8.5, -11.8, bone = "fingertip" },
  decals = {
    { "armour", x = { -1.2, 1.2 }, y = { 8.5, 12 }, z = { -8, -6 } },
    { "rubber", x = { -0.9, -0.65 }, z = { -12, -8.6 } },
    { "rubber", x = { -0.12, 0.12 }, z = { -12, -8.6 } },
    { "rubber", x = { 0.65, 0.9 }, z = { -12, -8.6 } },
  },
}

local thumb = {
  paired = true, shape = shapes.box, bone = "hand", material = "gunmetal",
  { 0.7, 7.5, -5.6, 0.6, 0.6 },
  { 1.7, 6.6, -8.1, 0.5, 0.45 },
  { 1.7, 6.6, -8.7 },
}

---@type Model
return {
  width = 512, height = 256,
  markers = {
    { name = "back", bone = "mount", points = { V(-7.3, 0, 6), V(1, 0, 6), V(-7.3, 0, 14) } },
  },
  trunk, arm, backpack, pauldron, glove, thumb,
}
