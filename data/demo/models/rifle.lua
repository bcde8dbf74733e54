-- The rifle, in the space that models/gun.lua describes.
local V = require "geometry.vector"
local gun = require "models.gun"
local shapes = require "geometry.shapes"

local MUZZLE = 15.5

local body = {
  axis = "x", shape = shapes.arch, bone = "item", material = "gunmetal",
  { -8, 0, 2 },
  { -8, 0, 2, 0.75, 1.9 },
  { -3.6, 0, 2.9, 0.65, 0.85 },
  { -2.4, 0, 2.8, 1.05, 1.4 },
  { 5.4, 0, 2.7, 1.1, 1.5 },
  { 11.4, 0, 2.6, 0.9, 1.05 },
  { 11.6, 0, 2.7 },
  decals = {
    { "rubber", x = { -9, -7.2 } },
    { "armour", x = { 5.4, 12 } },
    { "rubber", x = { 6.4, 10.4 }, z = { 2.6, 3.2 }, slots = 1.1 },
    { "hazard", x = { 10.5, 12 } },
    { "steel", x = { -1.8, 0.6 }, z = { 2.5, 3.4 } },
    { "lamp", x = { 1.4, 4.6 }, z = { 2.4, 3.1 } },
  },
}

local sight = {
  axis = "x", shape = shapes.box, bone = "item", material = "gunmetal",
  { 0.6, 0, 4.8 },
  { 0.6, 0, 4.6, 0.5, 0.6 },
  { 4.6, 0, 4.75, 0.6, 0.75 },
  { 4.6, 0, 4.8 },
  decals = { { "lamp", x = { 4.55, 9 }, y = { 0, 0.4 }, z = { 4.5, 5.3 } } },
}

local foregrip = {
  shape = shapes.box, bone = "item", material = "rubber",
  { 7.6, 0, 1.7, 0.7, 0.55 },
  { 7.5, 0, -1.8, 0.6, 0.5 },
  { 7.5, 0, -1.9 },
}

---@type Model
return {
  width = 128, height = 256,
  markers = { gun.muzzle(MUZZLE) },
  stow = { bone = "chest", at = V(-8.4, -0.4, 11.6), angles = V(62, 90, 0) },
  body, gun.barrel(11, MUZZLE), sight, gun.magazine(5.4), gun.grip, foregrip,
}
