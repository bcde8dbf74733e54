-- The rifle from close by, in the space that models/gun.lua describes.
local V = require "geometry.vector"
local gun = require "models.view.gun"
local shapes = require "geometry.shapes"

local receiver = {
  axis = "x", shape = shapes.vault, bone = "item", material = "gunmetal",
  { -3.2, 0, 2.9, 0.6, 0.8 },
  { -2.6, 0, 2.75, 0.98, 1.35 },
  { -2.3, 0, 2.75, 1.1, 1.45 },
  { 5.5, 0, 2.75, 1.1, 1.45 },
  decals = {
    { "steel", x = { -1.8, 0.6 }, z = { 2.3, 3.25 } },
    { "rubber", x = { -1.55, 0.35 }, z = { 2.62, 2.92 } },
    { "rubber", x = { 1.2, 4.8 }, z = { 2.25, 3.15 } },
    { "lamp", x = { 1.4, 4.6 }, z = { 2.45, 2.95 } },
    { "steel", x = { -1.5, -1.1 }, z = { 1.7, 2.1 }, disc = true },
    { "hazard", x = { 2.1, 2.6 }, z = { 1.55, 2.05 }, disc = true },
    { "steel", x = { -2.1, 5.2 }, y = { 0, 0.42 }, z = { 4, 9 } },
    { "rubber", x = { -1.8, 5 }, y = { 0, 0.42 }, z = { 4, 9 }, slots = 0.6 },
  },
}

local handguard = {
  axis = "x", shape = shapes.vault, bone = "item", material = "armour",
  { 5.3, 0, 2.7, 1, 1.4 },
  { 5.5, 0, 2.7, 1.25, 1.62 },
  { 5.8, 0, 2.7, 1.25, 1.62 },
  { 11.3, 0, 2.6, 0.98, 1.12 },
  { 11.6, 0, 2.6, 0.8, 0.92 },
  { 11.6, 0, 2.7 },
  decals = {
    { "rubber", x = { 6.4, 10.3 }, z = { 2.3, 3.1 }, slots = 1.1 },
    { "gunmetal", x = { 6.1, 10.2 }, y = { 0, 0.3 }, z = { 3, 9 } },
    { "hazard", x = { 10.5, 12 } },
  },
}

local stock = {
  axis = "x", shape = shapes.vault, bone = "item", material = "gunmetal",
  { -8, 0, 2 },
  { -8, 0, 2, 0.75, 1.9 },
  { -3.9, 0, 2.9, 0.65, 0.85 },
  { -2.8, 0, 2.9, 0.65, 0.85 },
  decals = {
    { "rubber", x = { -9, -7.2 } },
    { "rubber", x = { -6.6, -4.3 }, y = { 0.6, 9 }, z = { 2.2, 3 }, slots = 0.5 },
    { "steel", x = { -3.8, -3.3 } },
  },
}

local sight = {
  axis = "x", shape = shapes.block, bone = "item", material = "gunmetal",
  { 0.85, 0, 4.95 },
  { 0.8, 0, 4.95, 0.4, 0.4 },
  { 0.6, 0, 4.95, 0.48, 0.48 },
  { 0.7, 0, 4.95, 0.56, 0.56 },
  { 3.3, 0, 4.95, 0.52, 0.52 },
  { 3.6, 0, 4.98, 0.66, 0.66 },
  { 4.6, 0, 4.98, 0.66, 0.66 },
  { 4.5, 0, 4.98 },
  decals = {
    { "steel", x = { 1.4, 2.8 }, z = { 4.75, 5.15 } },
    { "hazard", x = { 3.8, 4.1 } },
    { "lamp", x = { 0, 0.9 }, y = { 0, 0.36 }, z = { 4.59, 5.31 } },
  },
}

local foregrip = {
  shape = shapes.bevel, bone = "item", material = "rubber",
  { 7.6, 0, 1.7, 0.75, 0.55 },
  { 7.5, 0, -2.1, 0.7, 0.55 },
  { 7.5, 0, -2.2, 0.9, 0.7 },
  { 7.5, 0, -2.5, 0.85, 0.65 },
  { 7.5, 0, -2.5 },
  decals = { { "gunmetal", z = { -9, -2.1 } } },
}

---@type Model
return {
  width = 512, height = 256, density = 16,
  markers = require("models.rifle").markers,
  receiver, handguard, gun.magazine(5.4), stock, gun.barrel(11, 15.5), sight, gun.grip, foregrip,
  gun.trigger_guard,
  gun.fitting("item", "rubber", V(2.3, 0, 4.3), V(1.1, 0.3, 0.2)),
  gun.fitting("item", "gunmetal", V(10.9, 0, 4), V(0.25, 0.1, 0.4)),
  gun.fitting("slide", "steel", V(0.1, 1.35, 2.77), V(0.22, 0.4, 0.18)),
}
