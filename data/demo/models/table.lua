-- A work table, high enough for a crouching trooper. It stands on Z = 0.
local shapes = require "geometry.shapes"

local top = {
  shape = shapes.box, bone = "frame", material = "cork",
  { 0, 0, 41 },
  { 0, 0, 41, 35.9, 47.9 },
  { 0, 0, 41.1, 36, 48 },
  { 0, 0, 43.9, 36, 48 },
  { 0, 0, 44, 35.9, 47.9 },
  { 0, 0, 44 },
  decals = {
    { "leather", y = { 7.7, 8.3 } },
    { "leather", y = { 23.7, 24.3 } },
    { "leather", y = { 39.7, 40.3 } },
    { "gunmetal", z = { 40, 43.95 } },
    { "hazard", y = { 40, 49 }, z = { 40, 43.95 } },
  },
}

---@param x number
---@return Loft
local function legs(x)
  return {
    shape = shapes.block, bone = "frame", material = "steel", paired = true,
    { x, 43, 0 },
    { x, 43, 0, 3, 3 },
    { x, 43, 41, 3, 3 },
    decals = { { "rubber", z = { 0, 3 } }, { "gunmetal", z = { 35, 42 } } },
  }
end

---@type Model
return { width = 512, height = 480, top, legs(31), legs(-31) }
