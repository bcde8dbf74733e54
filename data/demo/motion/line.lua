-- Bends a fishing rod, and hangs its line and float from the tip.
local Frame = require "geometry.frame"
local V = require "geometry.vector"
local tackle = require "models.tackle"

---@class Line
---@field flex number degrees that the rod bends down at each joint
---@field float Vector where the float is, from the tip along the world's axes
---@field belly Vector how far the middle of the line is from straight
---@field swing number the float's pitch

local line = {}

--- Reeled in, and still.
---@type Line
line.hanging = { flex = 1.5, float = V(0, 0, -6), belly = V(0, 0, 0), swing = 0 }

--- A frame whose Z runs along a line that lies roughly in the plane of X and Z.
---@param origin Vector
---@param along Vector
---@return Frame
local function section(origin, along)
  local z = along:unit()
  local x = V(0, 1, 0):cross(z):unit()
  return Frame.new(origin, x, z:cross(x), z)
end

---@param bones table<string, Frame>
---@param flex number
---@return Vector tip
local function bend_rod(bones, flex)
  local length = bones.item
  for i, joint in ipairs(tackle.JOINTS) do
    length = length:hinged(joint, V(flex, 0, 0))
    bones["bend" .. i] = length
  end
  return length:point(tackle.TIP)
end

--- Adds the bones of the rod, line and float to those that hold the rod's `item`.
---@param bones table<string, Frame>
---@param state Line
---@param lowest? number the least height of the top of the float
function line.add_bones(bones, state, lowest)
  local tip = bend_rod(bones, state.flex)
  local drop = lowest and math.max(state.float.z, lowest - tip.z) or state.float.z
  local span = V(state.float.x, state.float.y, drop)
  for i = 0, tackle.SPANS do
    local share = i / tackle.SPANS
    local point = tip + span * share + state.belly * (4 * share * (1 - share))
    local along = span + state.belly * (4 - 8 * share)
    bones["line" .. i] = section(point, -along):moved(V(0, 0, i))
  end
  bones.float = Frame.at(tip + span):turned(V(state.swing, 0, 0))
end

return line
