-- Lays surfaces out in a skin: each is unrolled into a rectangle, with its cells on whole texels.

--- The texel coordinates of the lines between a surface's cells.
---@class Chart
---@field surface Surface
---@field s integer[] between columns
---@field t integer[] between rows

local atlas = {}

--- Texels painted round each chart, so that filtering does not reach its neighbours.
atlas.MARGIN = 2

---@param from Vertex
---@param to Vertex
---@return number
local function distance(from, to)
  return (to.position - from.position):length()
end

--- The longest edge across each column and down each row.
---@param surface Surface
---@return number[] widths, number[] heights
local function measure(surface)
  local widths, heights = {}, {}
  for _, cell in ipairs(surface.cells) do
    local a, b, c, d = table.unpack(cell.corners)
    widths[cell.column] = math.max(widths[cell.column] or 0, distance(a, b), distance(c, d))
    heights[cell.row] = math.max(heights[cell.row] or 0, distance(a, c))
  end
  return widths, heights
end

---@param lengths number[]
---@param density number texels to the unit
---@return integer[]
local function grid_lines(lengths, density)
  local lines = { atlas.MARGIN }
  for i, length in ipairs(lengths) do
    lines[i + 1] = lines[i] + math.ceil(length * density)
  end
  return lines
end

---@param lines integer[]
---@return integer
local function extent(lines)
  return lines[#lines] + atlas.MARGIN
end

---@param lines integer[]
---@param by integer
local function shift(lines, by)
  for i, line in ipairs(lines) do
    lines[i] = line + by
  end
end

--- Finds the highest place for a chart, given how far down each column of texels is taken.
---@param skyline integer[]
---@param width integer
---@return integer left, integer top
local function find_room(skyline, width)
  local best_left, best_top = 0, math.maxinteger // 2
  for left = 0, #skyline - width do
    if skyline[left + 1] ~= skyline[left] then
      local top = math.max(table.unpack(skyline, left + 1, left + width))
      if top < best_top then
        best_left, best_top = left, top
      end
    end
  end
  return best_left, best_top
end

---@param charts Chart[]
---@param width integer
---@param height integer
---@return boolean fitted
local function place(charts, width, height)
  local skyline = {}
  for i = 1, width do
    skyline[i] = 0
  end
  for _, chart in ipairs(charts) do
    local across, down = extent(chart.s), extent(chart.t)
    local left, top = find_room(skyline, across)
    if top + down > height then
      return false
    end
    for i = left + 1, left + across do
      skyline[i] = top + down
    end
    shift(chart.s, left)
    shift(chart.t, top)
  end
  return true
end

--- Packs surfaces in the order given, as large as they will go. Big ones should come first.
---@param surfaces Surface[]
---@param width integer
---@param height integer
---@param finest? number the most texels to the unit; 10 by default
---@return Chart[]
function atlas.pack(surfaces, width, height, finest)
  for density = finest or 10, 1, -0.25 do
    local charts = {}
    for i, surface in ipairs(surfaces) do
      local widths, heights = measure(surface)
      local s, t = grid_lines(widths, density), grid_lines(heights, density)
      charts[i] = { surface = surface, s = s, t = t }
    end
    if place(charts, width, height) then
      return charts
    end
  end
  error(("the model does not fit a skin of %d by %d"):format(width, height))
end

return atlas
