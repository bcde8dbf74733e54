-- The trooper's armoured sleeves and gloves, in the space that models/view/hand.lua describes.
local hand = require "models.view.hand"
local shapes = require "geometry.shapes"

local sleeve = {
  paired = true, axis = "x", shape = shapes.round(10, 0.4), bone = "forearm", material = "armour",
  { -3.3, 0.55, -0.1 },
  { -3.3, 0.55, -0.1, 1.1, 1.25 },
  { -3.5, 0.55, -0.1, 1.3, 1.45 },
  { -4.3, 0.55, -0.1, 1.35, 1.5 },
  { -4.5, 0.55, -0.1, 1.5, 1.62 },
  { -10.4, 0.55, -0.1, 2.05, 2.15 },
  { -10.8, 0.55, -0.1, 1.7, 1.8 },
  { -15, 0.55, -0.1, 1.8, 1.9 },
  decals = {
    { "gunmetal", x = { -4.4, 0 } },
    { "team", x = { -6.5, -5.3 } },
    { "gunmetal", x = { -9.7, -7.1 }, y = { 0, 1.5 }, z = { 1, 9 } },
    { "lamp", x = { -9.3, -7.4 }, y = { 0.25, 1.1 }, z = { 1, 9 }, slots = 0.7 },
    { "rubber", x = { -9.7, -7.2 }, y = { 2, 9 }, z = { -0.8, 0.6 }, slots = 0.7 },
    { "cloth", x = { -16, -10.5 } },
    { "rib", x = { -16, -10.9 }, slots = 1 },
  },
}

local plate = {
  paired = true, axis = "x", shape = shapes.bevel, bone = "hand", material = "armour",
  { -2.1, 1.35, 0 },
  { -1.95, 1.45, 0, 0.25, 0.8 },
  { -0.8, 1.6, 0, 0.27, 1.15 },
  { 0.05, 1.6, 0, 0.25, 1.2 },
  { 0.2, 1.55, 0 },
}

---@param digit Finger
---@return Decal[]
local function pads(digit)
  local knuckle, second, third = table.unpack(digit.joints)
  return {
    { "armour", x = { knuckle.x + 0.25, second.x - 0.25 }, y = { 1.35, 9 } },
    { "steel", x = { second.x + 0.2, digit.tip - 0.3 }, y = { 1.2, 9 } },
    { "rubber", x = { second.x - 0.1, second.x + 0.1 } },
    { "rubber", x = { third.x - 0.1, third.x + 0.1 } },
  }
end

---@type Model
local arms = {
  width = 256, height = 256, density = 14,
  sleeve,
  hand.palm("gunmetal", { { "rubber", x = { -9, -2.4 } } }),
  hand.thumb("gunmetal", {
    { "armour", x = { -1.1, -0.05 }, z = { 1.15, 9 } },
    { "steel", x = { 0.3, 2 }, z = { 0.9, 9 } },
    { "rubber", x = { 0.1, 0.3 } },
  }),
  plate,
}

return hand.with_fingers(arms, "gunmetal", pads)
