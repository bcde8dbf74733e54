-- The left hand that both styles of arm share. The origin is the middle of whatever it grips, which
-- runs up Z. At rest the fingers point straight along +X, and the back of the hand faces +Y.
local V = require "geometry.vector"
local shapes = require "geometry.shapes"

---@class Finger
---@field name string its bones are this and 1 to 3 for the joints, or `_tip`
---@field joints Vector[] from the knuckle outwards
---@field tip number its X
---@field radius number

local hand = {}

hand.WRIST, hand.THUMB = V(-2.8, 0.55, -0.1), V(-2, 0.5, 0.7)

---@param name string
---@param z number
---@param size number
---@return Finger
local function finger(name, z, size)
  local function joint(along)
    return V(0.5 + along * size, 1.12, z)
  end
  local joints = { joint(0), joint(1.3), joint(2.45) }
  return { name = name, joints = joints, tip = joint(3.5).x, radius = 0.42 * size }
end

---@type Finger[]
hand.FINGERS = {
  finger("index", 1.12, 1), finger("middle", 0.34, 1.03),
  finger("ring", -0.44, 0.98), finger("little", -1.16, 0.88),
}

---@param material string
---@param decals Decal[]
---@return Loft
function hand.palm(material, decals)
  return {
    paired = true, axis = "x", shape = shapes.round(10, 0.4), bone = "hand",
    material = material, decals = decals,
    { -3.7, 0.55, -0.1, 0.8, 1, bone = "forearm" },
    { -2.8, 0.55, -0.1, 0.85, 1.08, bone = "wrist" },
    { -1.8, 0.7, 0, 0.9, 1.45 },
    { -0.7, 1.02, 0, 0.66, 1.6 },
    { 0.45, 1.14, 0, 0.52, 1.62 },
    { 0.85, 1.02, 0, 0.3, 1.4 },
    { 0.85, 1, 0 },
  }
end

--- It passes behind the grip, and lies along the far side.
---@param material string
---@param decals Decal[]
---@return Loft
function hand.thumb(material, decals)
  return {
    paired = true, axis = "x", shape = shapes.round(8), bone = "thumb",
    material = material, decals = decals,
    { -2.8, 0.5, 0.3, bone = "hand" },
    { -2.3, 0.3, 0.55, 0.7, 0.65, bone = "hand" },
    { -1.45, -0.35, 0.95, 0.7, 0.62, tilt = 0.5 },
    { -0.65, -0.95, 1.15, 0.48, 0.5, tilt = 0.35 },
    { 0.2, -1.05, 1.1, 0.45, 0.46 },
    { 0.9, -0.98, 0.95, 0.34, 0.38 },
    { 1.15, -0.95, 0.9 },
  }
end

--- Joints are deeper than they are wide, so that a bent finger keeps its bulk.
---@param digit Finger
---@param material string
---@param decals Decal[]
---@return Loft
local function finger_loft(digit, material, decals)
  local knuckle, second, third = table.unpack(digit.joints)
  local y, z, r, name = knuckle.y, knuckle.z, digit.radius, digit.name
  return {
    paired = true, axis = "x", shape = shapes.round(6, 0.3), bone = name .. "_tip",
    material = material, decals = decals,
    { knuckle.x - 0.7, y, z, 0.8 * r, 0.8 * r, bone = "hand" },
    { knuckle.x, y, z, 1.4 * r, r, bone = name .. 1 },
    { second.x, y, z, 1.2 * r, 0.97 * r, bone = name .. 2 },
    { third.x, y, z, 1.1 * r, 0.9 * r, bone = name .. 3 },
    { digit.tip - 0.2, y, z, 0.75 * r, 0.78 * r },
    { digit.tip, y, z },
  }
end

--- Returns the model with its four fingers added.
---@param model Model
---@param material string
---@param decorate fun(digit: Finger): Decal[]
---@return Model
function hand.with_fingers(model, material, decorate)
  for _, digit in ipairs(hand.FINGERS) do
    model[#model + 1] = finger_loft(digit, material, decorate(digit))
  end
  return model
end

return hand
