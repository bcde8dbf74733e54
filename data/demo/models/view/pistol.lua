-- The pistol from close by, in the space that models/gun.lua describes.
local V = require "geometry.vector"
local gun = require "models.view.gun"
local shapes = require "geometry.shapes"

local slide = {
  axis = "x", shape = shapes.vault, bone = "slide", material = "armour",
  { -1.85, 0, 2.95 },
  { -1.85, 0, 2.95, 0.7, 0.6 },
  { -1.6, 0, 3, 0.88, 0.72 },
  { 4.8, 0, 3, 0.92, 0.72 },
  { 6.2, 0, 2.95, 0.84, 0.68 },
  { 6.4, 0, 2.9, 0.68, 0.55 },
  { 6.4, 0, 2.9 },
  decals = {
    { "gunmetal", x = { -9, -1.8 }, y = { 0, 0.42 }, z = { 2.5, 3.3 } },
    { "rubber", x = { -1.3, 0.7 }, y = { 0.7, 9 }, z = { 2.5, 3.35 }, slots = 0.5 },
    { "rubber", x = { 1.4, 4.6 }, z = { 2.5, 3.25 } },
    { "lamp", x = { 1.6, 4.4 }, z = { 2.68, 3.08 } },
    { "gunmetal", x = { -0.6, 5.2 }, y = { 0, 0.22 }, z = { 3.5, 9 } },
    { "hazard", x = { 5.4, 7 } },
  },
}

local frame = {
  axis = "x", shape = shapes.block, bone = "item", material = "gunmetal",
  { -2.1, 0, 2.05 },
  { -2, 0, 2.05, 0.55, 0.22 },
  { -1, 0, 1.92, 0.8, 0.45 },
  { 4.9, 0, 1.8, 0.84, 0.6 },
  { 6.1, 0, 2.1, 0.7, 0.35 },
  { 6.2, 0, 2.1 },
  decals = {
    { "steel", x = { -0.4, 1.2 }, y = { 0.6, 9 }, z = { 1.8, 2.1 } },
    { "hazard", x = { 2.1, 2.6 }, z = { 1.55, 2.05 }, disc = true },
  },
}

local dot = { { "lamp", z = { 3.87, 4.05 } } }

---@type Model
return {
  width = 256, height = 256, density = 18,
  markers = require("models.pistol").markers,
  slide, frame, gun.barrel(4.5, 8.6), gun.magazine(3.4), gun.grip, gun.trigger_guard,
  gun.fitting("slide", "gunmetal", V(-1.15, 0.3, 3.87), V(0.22, 0.14, 0.22), dot),
  gun.fitting("slide", "gunmetal", V(-1.15, -0.3, 3.87), V(0.22, 0.14, 0.22), dot),
  gun.fitting("slide", "gunmetal", V(5.7, 0, 3.87), V(0.25, 0.1, 0.25), dot),
}
