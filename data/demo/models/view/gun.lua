-- What the two first-person guns share, in the space that models/gun.lua describes.
local BORE = require("models.gun").BORE
local shapes = require "geometry.shapes"

local gun = {}

---@type Loft
gun.grip = {
  shape = shapes.bevel, bone = "item", material = "rubber",
  { 0.35, 0, 1.8, 0.85, 0.55 },
  { -0.45, 0, -2, 0.9, 0.6 },
  { -0.45, 0, -2.1, 1.05, 0.7 },
  { -0.5, 0, -2.4, 1.05, 0.7 },
  { -0.5, 0, -2.4 },
  decals = { { "gunmetal", z = { -9, -2 } } },
}

---@type Loft
gun.trigger_guard = {
  axis = "x", shape = shapes.box, bone = "item", material = "steel",
  { 0.6, 0, -0.05, 0.25, 0.1 },
  { 2.2, 0, -0.2, 0.25, 0.1 },
  { 2.65, 0, 0.3, 0.25, 0.2 },
  { 2.75, 0, 1.5, 0.25, 0.2 },
}

---@param length number
---@return Loft
function gun.magazine(length)
  local base = 1.8 - length
  return {
    shape = shapes.block, bone = "magazine", material = "steel",
    { 3.8, 0, 2.2 },
    { 3.8, 0, 2.2, 0.8, 0.28 },
    { 3.8, 0, 1.8, 0.85, 0.32 },
    { 3.8, 0, 1.8, 1, 0.6 },
    { 4.17, 0, base + 0.5, 1, 0.6, tilt = 0.15 },
    { 4.17, 0, base + 0.4, 1.12, 0.7, tilt = 0.15 },
    { 4.2, 0, base, 1.12, 0.7, tilt = 0.15 },
    { 4.2, 0, base },
    decals = {
      { "brass", z = { 1.85, 9 } },
      { "gunmetal", x = { 3.6, 4.3 }, z = { base + 1.1, 1.1 } },
      { "lamp", x = { 3.8, 4.1 }, z = { base + 1.3, 0.9 }, ribs = 0.5 },
      { "hazard", z = { -9, base + 0.2 }, rake = 0.15 },
    },
  }
end

---@param from number
---@param to number
---@return Loft
function gun.barrel(from, to)
  return {
    axis = "x", shape = shapes.round(10), bone = "item", material = "steel",
    { from, 0, BORE, 0.52, 0.52 },
    { to - 1.7, 0, BORE, 0.52, 0.52 },
    { to - 1.5, 0, BORE, 0.82, 0.82 },
    { to - 0.2, 0, BORE, 0.8, 0.8 },
    { to, 0, BORE, 0.6, 0.6 },
    { to - 0.3, 0, BORE },
    decals = {
      { "gunmetal", x = { to - 1.6, to + 1 } },
      { "rubber", x = { to - 1.2, to - 0.4 }, z = { BORE - 0.3, BORE + 0.5 }, slots = 0.45 },
    },
  }
end

--- A small block, such as a sight or a catch.
---@param bone string
---@param material string
---@param centre Vector
---@param half Vector half its size
---@param decals? Decal[]
---@return Loft
function gun.fitting(bone, material, centre, half, decals)
  local back, front, y, z = centre.x - half.x, centre.x + half.x, centre.y, centre.z
  return {
    axis = "x", shape = shapes.box, bone = bone, material = material, decals = decals,
    { back, y, z },
    { back, y, z, half.y, half.z },
    { front, y, z, half.y, half.z },
    { front, y, z },
  }
end

return gun
