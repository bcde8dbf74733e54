-- Finds the point on the model that each texel of its skin covers.
local atlas = require "geometry.atlas"

---@alias TexelVisitor fun(index: integer, x: number, y: number, z: number, upness: number)

--- The weights of a cell's corners at a point in it, as its two triangles interpolate them.
---@param falling boolean
---@param u number across, 0 to 1
---@param v number down, 0 to 1
---@return number, number, number, number
local function corner_weights(falling, u, v)
  local last = falling and math.min(u, v) or math.max(0, u + v - 1)
  return 1 - u - v + last, u - last, v - last, last
end

--- A cell's first and last texel on one axis. Those at the chart's edge take in its margin.
---@param lines integer[]
---@param i integer
---@return integer, integer
local function span(lines, i)
  local first = lines[i] - (i == 1 and atlas.MARGIN or 0)
  return first, lines[i + 1] - 1 + (i + 1 == #lines and atlas.MARGIN or 0)
end

---@param lines integer[]
---@param i integer
---@param texel integer
---@return number
local function fraction(lines, i, texel)
  return (texel + 0.5 - lines[i]) / (lines[i + 1] - lines[i])
end

---@param chart Chart
---@param cell Cell
---@param width integer
---@param visit TexelVisitor
local function each_in_cell(chart, cell, width, visit)
  local a, b, c, d = table.unpack(cell.corners)
  local pa, pb, pc, pd = a.position, b.position, c.position, d.position
  local left, right = span(chart.s, cell.column)
  local top, bottom = span(chart.t, cell.row)
  for t = top, bottom do
    local v = fraction(chart.t, cell.row, t)
    for s = left, right do
      local wa, wb, wc, wd = corner_weights(cell.falling, fraction(chart.s, cell.column, s), v)
      visit(
        t * width + s + 1,
        pa.x * wa + pb.x * wb + pc.x * wc + pd.x * wd,
        pa.y * wa + pb.y * wb + pc.y * wc + pd.y * wd,
        pa.z * wa + pb.z * wb + pc.z * wc + pd.z * wd,
        a.normal.z * wa + b.normal.z * wb + c.normal.z * wc + d.normal.z * wd
      )
    end
  end
end

--- Visits every texel of a chart with its place at rest, and the Z of the normal there.
---@param chart Chart
---@param width integer of the skin
---@param visit TexelVisitor
return function(chart, width, visit)
  for _, cell in ipairs(chart.surface.cells) do
    each_in_cell(chart, cell, width, visit)
  end
end
