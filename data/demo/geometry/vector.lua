-- Immutable 3D vectors. The module is their constructor: V(x, y, z).

---@class Vector
---@field x number
---@field y number
---@field z number
---@operator add(Vector): Vector
---@operator sub(Vector): Vector
---@operator mul(number): Vector
---@operator unm: Vector
local Vector = {}
Vector.__index = Vector

---@param x number
---@param y number
---@param z number
---@return Vector
local function V(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, Vector)
end

function Vector.__add(a, b)
  return V(a.x + b.x, a.y + b.y, a.z + b.z)
end

function Vector.__sub(a, b)
  return V(a.x - b.x, a.y - b.y, a.z - b.z)
end

function Vector.__mul(a, scale)
  return V(a.x * scale, a.y * scale, a.z * scale)
end

function Vector.__unm(a)
  return V(-a.x, -a.y, -a.z)
end

---@param other Vector
---@return number
function Vector:dot(other)
  return self.x * other.x + self.y * other.y + self.z * other.z
end

---@param other Vector
---@return Vector
function Vector:cross(other)
  return V(
    self.y * other.z - self.z * other.y,
    self.z * other.x - self.x * other.z,
    self.x * other.y - self.y * other.x
  )
end

---@return number
function Vector:length()
  return math.sqrt(self:dot(self))
end

--- The zero vector stays as it is.
---@return Vector
function Vector:unit()
  local length = self:length()
  return length > 0 and self * (1 / length) or self
end

--- Turns a left-hand vector into the one for `side`.
---@param side number 1 for the left, -1 for the right
---@return Vector
function Vector:sided(side)
  return V(self.x, self.y * side, self.z)
end

return V
