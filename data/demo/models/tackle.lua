-- What the fishing rod is made of, in both views. The origin is the middle of the right fist, and
-- the rod points along +X. The line and the float are modelled about origins of their own.
local V = require "geometry.vector"
local shapes = require "geometry.shapes"

local tackle = {}

local HEIGHT = 1.5

--- Where the rod bends, and where it ends.
tackle.JOINTS = { V(13, 0, HEIGHT), V(19, 0, HEIGHT), V(25, 0, HEIGHT) }
tackle.TIP = V(30, 0, HEIGHT)

--- The reel's axle, and its knob with the crank at rest.
tackle.AXLE, tackle.KNOB = V(4.4, 0, 2.9), V(4.4, 0, 1.95)

--- The line is this many straight pieces.
tackle.SPANS = 6

---@type Loft
tackle.handle = {
  shape = shapes.round(8), bone = "item", material = "cork",
  { 1.9, 0, 2.1 },
  { 1.5, 0, 1.75, 0.55, 0.7, tilt = -0.84 },
  { 0.85, 0, 1, 0.6, 0.72, tilt = -0.84 },
  { -1.4, 0, -1.7, 0.65, 0.65, tilt = -0.84 },
  { -1.6, 0, -1.9, 0.8, 0.85, tilt = -0.84 },
  { -2, 0, -2.4, 0.7, 0.75, tilt = -0.84 },
  { -2.1, 0, -2.5 },
  decals = {
    { "rubber", z = { -9, -2.95 }, rake = -0.84 },
    { "gunmetal", z = { 1.7, 9 }, rake = -0.84 },
  },
}

---@param sides integer
---@param tip number the radius there
---@return Loft
function tackle.blank(sides, tip)
  return {
    axis = "x", shape = shapes.round(sides), bone = "item", material = "olive",
    { 1.1, 0, HEIGHT },
    { 1.4, 0, HEIGHT, 0.5, 0.5 },
    { 6, 0, HEIGHT, 0.5, 0.5 },
    { 6.3, 0, HEIGHT, 0.72, 0.72 },
    { 9.4, 0, HEIGHT, 0.6, 0.6 },
    { 9.8, 0, HEIGHT, tip + 0.24, tip + 0.24 },
    { 13, 0, HEIGHT, tip + 0.19, tip + 0.19, bone = "bend1" },
    { 19, 0, HEIGHT, tip + 0.12, tip + 0.12, bone = "bend2" },
    { 25, 0, HEIGHT, tip + 0.05, tip + 0.05, bone = "bend3" },
    { 30, 0, HEIGHT, tip, tip, bone = "bend3" },
    { 30.2, 0, HEIGHT, bone = "bend3" },
    decals = {
      { "gunmetal", x = { 0, 6.1 } },
      { "cork", x = { 6.1, 9.4 } },
      { "steel", x = { 9.4, 10.2 } },
      { "hazard", x = { 12.4, 13.6 } },
      { "hazard", x = { 18.4, 19.6 } },
      { "hazard", x = { 24.4, 25.6 } },
      { "hazard", x = { 29, 31 } },
    },
  }
end

---@param sides integer
---@return Loft
function tackle.reel(sides)
  local x, z = tackle.AXLE.x, tackle.AXLE.z
  return {
    axis = "y", shape = shapes.round(sides), bone = "item", material = "steel",
    { x, -1.25, z },
    { x, -1.15, z, 1.3, 1.3 },
    { x, -0.75, z, 1.35, 1.35 },
    { x, -0.7, z, 0.9, 0.9 },
    { x, 0.7, z, 0.9, 0.9 },
    { x, 0.75, z, 1.35, 1.35 },
    { x, 1.15, z, 1.3, 1.3 },
    { x, 1.25, z },
    decals = {
      { "nylon", y = { 0, 0.69 } },
      { "hazard", x = { x - 1, x + 1 }, y = { 1, 9 }, z = { z - 1, z + 1 }, disc = true },
    },
  }
end

---@param radius number
---@return Loft
function tackle.line(radius)
  local line = { shape = shapes.box, bone = "line0", material = "nylon" }
  for i = 0, tackle.SPANS do
    line[i + 1] = { 0, 0, -i, radius, radius, bone = "line" .. i }
  end
  return line
end

--- It hangs from its origin.
---@param sides integer
---@return Loft
function tackle.float(sides)
  return {
    shape = shapes.round(sides), bone = "float", material = "armour",
    { 0, 0, 0.1 },
    { 0, 0, 0, 0.2, 0.2 },
    { 0, 0, -1, 0.22, 0.22 },
    { 0, 0, -1.4, 0.8, 0.8 },
    { 0, 0, -2.1, 1.05, 1.05 },
    { 0, 0, -2.9, 0.75, 0.75 },
    { 0, 0, -3.8 },
    decals = { { "scarlet", z = { -2.1, 0 } }, { "hazard", z = { -0.9, 1 } } },
  }
end

return tackle
