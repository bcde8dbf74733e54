-- The fishing rod from close by, in the space that models/tackle.lua describes.
local shapes = require "geometry.shapes"
local tackle = require "models.tackle"

local AXLE, KNOB, TIP = tackle.AXLE, tackle.KNOB, tackle.TIP

local crank = {
  shape = shapes.box, bone = "crank", material = "gunmetal",
  { AXLE.x, 1.45, AXLE.z + 0.5 },
  { AXLE.x, 1.45, AXLE.z + 0.3, 0.38, 0.2 },
  { KNOB.x, 1.6, KNOB.z - 0.2, 0.28, 0.15 },
  { KNOB.x, 1.6, KNOB.z - 0.4 },
}

local knob = {
  axis = "y", shape = shapes.round(6), bone = "crank", material = "rubber",
  { KNOB.x, 1.6, KNOB.z, 0.25, 0.25 },
  { KNOB.x, 2.3, KNOB.z, 0.25, 0.25 },
  { KNOB.x, 2.5, KNOB.z, 0.6, 0.6 },
  { KNOB.x, 4.8, KNOB.z, 0.6, 0.6 },
  { KNOB.x, 4.9, KNOB.z },
  decals = { { "steel", y = { 0, 2.3 } } },
}

--- The line on its way from the reel to the tip.
local threaded = {
  axis = "x", shape = shapes.box, bone = "item", material = "nylon",
  { AXLE.x, 0, AXLE.z + 0.85, 0.05, 0.06 },
  { 13, 0, TIP.z + 1.1, 0.05, 0.06, bone = "bend1" },
  { 19, 0, TIP.z + 0.9, 0.05, 0.06, bone = "bend2" },
  { 25, 0, TIP.z + 0.7, 0.05, 0.06, bone = "bend3" },
  { TIP.x, 0, TIP.z + 0.1, 0.05, 0.06, bone = "bend3" },
}

--- The ring that leads the line past a joint.
---@param joint integer
---@param height number of its middle above the rod's
---@return Loft
local function guide(joint, height)
  local x, z, outer = tackle.JOINTS[joint].x, TIP.z + height, height * 0.6
  local inner = outer - 0.2
  return {
    axis = "x", shape = shapes.round(8), bone = "bend" .. joint, material = "steel",
    { x, 0, z, inner, inner },
    { x - 0.2, 0, z, outer, outer },
    { x + 0.2, 0, z, outer, outer },
    { x, 0, z, inner, inner },
  }
end

---@type Model
return {
  width = 256, height = 256, density = 14,
  tackle.blank(8, 0.15), tackle.reel(12), threaded, tackle.handle, tackle.float(10),
  tackle.line(0.06), knob, crank, guide(1, 0.95), guide(2, 0.75), guide(3, 0.6),
}
