-- A place and three axes, in Quake's space: +X forward, +Y left, +Z up.
local V = require "geometry.vector"

---@class Frame
---@field origin Vector
---@field x Vector
---@field y Vector
---@field z Vector
local Frame = {}
Frame.__index = Frame

---@param origin Vector
---@param x Vector
---@param y Vector
---@param z Vector
---@return Frame
function Frame.new(origin, x, y, z)
  return setmetatable({ origin = origin, x = x, y = y, z = z }, Frame)
end

--- A frame with the world's axes.
---@param origin Vector
---@return Frame
function Frame.at(origin)
  return Frame.new(origin, V(1, 0, 0), V(0, 1, 0), V(0, 0, 1))
end

---@param v Vector in this frame
---@return Vector
function Frame:direction(v)
  return self.x * v.x + self.y * v.y + self.z * v.z
end

---@param v Vector in this frame
---@return Vector
function Frame:point(v)
  return self.origin + self:direction(v)
end

---@param origin Vector in the world
---@return Frame
function Frame:placed(origin)
  return Frame.new(origin, self.x, self.y, self.z)
end

---@param offset Vector in this frame
---@return Frame
function Frame:moved(offset)
  return self:placed(self:point(offset))
end

---@param scale Vector a factor for each axis
---@return Frame
function Frame:scaled(scale)
  return Frame.new(self.origin, self.x * scale.x, self.y * scale.y, self.z * scale.z)
end

---@param axis Vector of unit length, in the world
---@param degrees number
---@return Frame
function Frame:rotated(axis, degrees)
  if degrees == 0 then
    return self
  end
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  local function rotate(v)
    return v * cos + axis:cross(v) * sin + axis * (axis:dot(v) * (1 - cos))
  end
  return Frame.new(self.origin, rotate(self.x), rotate(self.y), rotate(self.z))
end

--- Turns about the frame's own axes.
---@param angles Vector pitch (down), yaw (left) and roll (right), in degrees
---@return Frame
function Frame:turned(angles)
  local yawed = self:rotated(self.z, angles.y)
  local pitched = yawed:rotated(yawed.y, angles.x)
  return pitched:rotated(pitched.x, angles.z)
end

--- The bone that turns about a joint of this one.
---@param joint Vector in this frame
---@param angles Vector
---@return Frame
function Frame:hinged(joint, angles)
  return self:moved(joint):turned(angles):moved(-joint)
end

--- Swings part of the way to another frame's Z axis, without twisting.
---@param other Frame
---@param share number 0 to 1
---@return Frame
function Frame:towards(other, share)
  local axis = self.z:cross(other.z)
  local angle = math.deg(math.atan(axis:length(), self.z:dot(other.z)))
  return self:rotated(axis:unit(), angle * share)
end

return Frame
