-- The scoreboard icon: the head's painted texels, seen from the front.
local each_texel = require "skin.texels"
local materials = require "skin.materials"

local SIZE, BORDER = 48, 2
local PIXELS_PER_UNIT = 4.4
local CENTRE_Z = 19.3

---@return Canvas
local function framed_backdrop()
  local icon = { width = SIZE, height = SIZE, material = {}, light = {} }
  for row = 0, SIZE - 1 do
    for column = 0, SIZE - 1 do
      local index = row * SIZE + column + 1
      local inset = math.min(row, column, SIZE - 1 - row, SIZE - 1 - column)
      icon.material[index] = inset < BORDER and materials.team or materials.backdrop
      icon.light[index] = 1.3 - 0.6 * row / SIZE
    end
  end
  return icon
end

--- Texels are smaller than the icon's pixels, so plotting each as a point leaves no holes.
---@param head Mesh
---@param skin Canvas
---@return Canvas
return function(head, skin)
  local icon, nearest = framed_backdrop(), {}
  local function plot(texel, x, y, z)
    local row = math.floor(SIZE / 2 + (CENTRE_Z - z) * PIXELS_PER_UNIT)
    local index = row * SIZE + math.floor(SIZE / 2 + y * PIXELS_PER_UNIT) + 1
    if row >= BORDER and row < SIZE - BORDER and x > (nearest[index] or -math.huge) then
      nearest[index] = x
      icon.material[index] = skin.material[texel]
      icon.light[index] = skin.light[texel] * (0.75 + 0.07 * x)
    end
  end
  for _, chart in ipairs(head.charts) do
    each_texel(chart, skin.width, function(texel, x, y, z)
      plot(texel, x, y, z)
      plot(texel, x, -y, z)
    end)
  end
  return icon
end
