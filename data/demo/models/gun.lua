-- What the two guns share. The origin is the middle of the right fist, and +X is the line of fire.
-- Both have their grip and magazine in the same place, so one reload suits them both.
local V = require "geometry.vector"
local shapes = require "geometry.shapes"

local gun = {}

--- The height of the barrel above the fist.
local BORE = 2.7
gun.BORE = BORE

---@type Loft
gun.grip = {
  shape = shapes.box, bone = "item", material = "rubber",
  { 0.3, 0, 1.8, 0.85, 0.55 },
  { -0.5, 0, -2.1, 0.9, 0.6 },
  { -0.5, 0, -2.2 },
}

---@param length number
---@return Loft
function gun.magazine(length)
  return {
    shape = shapes.box, bone = "magazine", material = "steel",
    { 3.8, 0, 1.9 },
    { 3.8, 0, 1.8, 1, 0.6 },
    { 4.2, 0, 1.8 - length, 1, 0.6, tilt = 0.15 },
    { 4.2, 0, 1.7 - length },
    decals = { { "hazard", z = { -9, 2.6 - length }, rake = 0.03 } },
  }
end

---@param from number
---@param to number
---@return Loft
function gun.barrel(from, to)
  return {
    axis = "x", shape = shapes.round(6), bone = "item", material = "steel",
    { from, 0, BORE, 0.55, 0.55 },
    { to - 1.7, 0, BORE, 0.55, 0.55 },
    { to - 1.5, 0, BORE, 0.85, 0.85 },
    { to, 0, BORE, 0.8, 0.8 },
    { to, 0, BORE },
    decals = {
      { "gunmetal", x = { to - 1.6, to + 1 } },
      { "rubber", x = { to - 0.1, to + 1 }, y = { 0, 0.4 }, z = { BORE - 0.4, BORE + 0.4 } },
    },
  }
end

---@param x number where the barrel ends
---@return Marker
function gun.muzzle(x)
  local points = { V(x, 0, BORE), V(-2, 0, BORE), V(1, 0, BORE + 3) }
  return { name = "muzzle", bone = "item", points = points }
end

return gun
