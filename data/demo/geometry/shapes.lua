-- Cross-sections for lofts. Each goes anticlockwise round the square from -1 to 1.

---@alias Shape number[][]

local shapes = {}

--- A polygon with a flat front and back.
---@param sides integer an even number
---@param squareness? number from 0, a circle and the default, to 1
---@return Shape
function shapes.round(sides, squareness)
  local shape = {}
  for i = 1, sides do
    local angle = 2 * math.pi * (i - 0.5) / sides
    local a, b = -math.cos(angle), -math.sin(angle)
    local scale = math.max(math.abs(a), math.abs(b)) ^ -(squareness or 0)
    shape[i] = { a * scale, b * scale }
  end
  return shape
end

shapes.box = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }

--- A box with its two upper corners cut off.
shapes.arch = { { -1, -1 }, { 1, -1 }, { 1, 0.4 }, { 0.55, 1 }, { -0.55, 1 }, { -1, 0.4 } }

--- A box with all four corners cut off.
shapes.bevel = {
  { -1, -0.65 }, { -0.6, -1 }, { 0.6, -1 }, { 1, -0.65 },
  { 1, 0.65 }, { 0.6, 1 }, { -0.6, 1 }, { -1, 0.65 },
}

--- A box with its edges just taken off, so that its faces shade flat.
shapes.block = {
  { -1, -0.85 }, { -0.75, -1 }, { 0.75, -1 }, { 1, -0.85 },
  { 1, 0.85 }, { 0.75, 1 }, { -0.75, 1 }, { -1, 0.85 },
}

--- An arch likewise.
shapes.vault = {
  { -1, -0.85 }, { -0.8, -1 }, { 0.8, -1 }, { 1, -0.85 }, { 1, 0.35 }, { 0.95, 0.48 },
  { 0.6, 0.95 }, { 0.48, 1 }, { -0.48, 1 }, { -0.6, 0.95 }, { -0.95, 0.48 }, { -1, 0.35 },
}

return shapes
