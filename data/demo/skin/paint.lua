-- Paints a mesh's skin from its lofts' materials and decals.
local each_texel = require "skin.texels"
local materials = require "skin.materials"

--- A material, put on whatever lies inside a box round the model at rest. A range that is left out
--- has no limit, Y is the distance from the middle on either side, and later decals go on top.
---@class Decal
---@field [1] string the material
---@field x? number[]
---@field y? number[]
---@field z? number[]
---@field chevron? number how far the Z range rises for each unit of Y
---@field rake? number how far the Z range rises for each unit of X
---@field disc? boolean only the ellipse that fits the X and Z ranges
---@field ribs? number the spacing of stripes up the Z range
---@field slots? number the spacing of stripes along the X range

--- Texels, by rows from the top. Colours are applied last, so one canvas serves every team.
---@class Canvas
---@field width integer
---@field height integer
---@field material Material[]
---@field light number[]

local SHADOW, HIGHLIGHT = 0.6, 1.18

---@param range number[]
---@param value number
---@return number position -1 to 1 within the range
local function across(range, value)
  return 2 * (value - range[1]) / (range[2] - range[1]) - 1
end

---@param decal Decal
---@return boolean
local function covers(decal, x, y, z)
  local xs, ys, zs = decal.x, decal.y, decal.z
  z = z - (decal.chevron or 0) * y - (decal.rake or 0) * x
  if zs and (z < zs[1] or z > zs[2]) or xs and (x < xs[1] or x > xs[2]) then
    return false
  elseif ys and (y < ys[1] or y > ys[2]) then
    return false
  elseif xs and zs and decal.disc then
    return across(xs, x) ^ 2 + across(zs, z) ^ 2 < 1
  elseif zs and decal.ribs then
    return (z - zs[1]) / decal.ribs % 1 < 0.55
  end
  return not (xs and decal.slots) or (x - xs[1]) / decal.slots % 1 < 0.55
end

---@param loft Loft
---@return Material
local function material_at(loft, x, y, z)
  local name, decals = loft.material, loft.decals
  for i = decals and #decals or 0, 1, -1 do
    if decals and covers(decals[i], x, y, z) then
      name = decals[i][1]
      break
    end
  end
  return materials[name] or error("no material is called " .. name)
end

--- A hash, because math.random's sequence is not the same in every build of Lua.
---@param index integer
---@return number noise -0.5 to 0.5
local function noise(index)
  local hash = index * 0x9e3779b97f4a7c15
  return ((hash ~ hash >> 29) * 0xbf58476d1ce4e5b9 >> 56) / 255 - 0.5
end

---@param canvas Canvas
---@param chart Chart
local function paint_chart(canvas, chart)
  local loft = chart.surface.loft
  each_texel(chart, canvas.width, function(index, x, y, z, upness)
    local material = material_at(loft, x, y < 0 and -y or y, z)
    canvas.material[index] = material
    canvas.light[index] = material.glows and 1
      or 0.9 + 0.18 * upness + material.grain * noise(index)
  end)
end

--- Lights the edges of raised materials, and shades what lies beside them.
---@param canvas Canvas
local function emboss(canvas)
  local material, light = canvas.material, canvas.light
  local function edge(here, there)
    local a, b = material[here], material[there]
    if b and a.relief ~= b.relief then
      local high, low = here, there
      if a.relief < b.relief then
        high, low = there, here
      end
      light[high] = math.max(light[high], HIGHLIGHT * math.min(light[high], 0.95))
      light[low] = math.min(light[low], SHADOW)
    end
  end
  for i = 1, canvas.width * canvas.height do
    if material[i] then
      edge(i, i + 1)
      edge(i, i + canvas.width)
    end
  end
end

---@param mesh Mesh
---@return Canvas
return function(mesh)
  local canvas = { width = mesh.width, height = mesh.height, material = {}, light = {} }
  for i = 1, mesh.width * mesh.height do
    canvas.material[i], canvas.light[i] = false, 1
  end
  for _, chart in ipairs(mesh.charts) do
    paint_chart(canvas, chart)
  end
  emboss(canvas)
  return canvas
end
