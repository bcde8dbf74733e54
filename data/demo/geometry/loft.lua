-- The one modelling tool: a skin stretched over a row of rings.
local V = require "geometry.vector"

--- `{ x, y, z, a, b }`: a centre, and half the size along the two axes that cross the loft's, in
--- the order X, Y, Z. With no size the ring is a single point, which caps the loft.
---@class Ring
---@field [integer] number
---@field bone? string what moves it, if not the loft's bone
---@field shape? Shape its section, if not the loft's; it has as many corners
---@field tilt? number how far it slides along the loft for each unit of `a`
---@field exact? boolean whether rounding to bytes should favour its vertices

---@class Loft
---@field [integer] Ring
---@field axis? "x"|"y"|"z" the way it runs; Z by default
---@field shape Shape
---@field bone string
---@field paired? boolean modelled on the left, and mirrored to the right
---@field material string
---@field decals? Decal[]

---@class Vertex
---@field position Vector with the skeleton at rest
---@field normal Vector
---@field bone string
---@field exact? boolean

--- One quad. Its corners are: this ring at this column and the next, then the next ring likewise.
---@class Cell
---@field corners Vertex[]
---@field triangles integer[][] two triples of corners, clockwise from outside
---@field falling boolean whether the diagonal joins corners 1 and 4
---@field row integer
---@field column integer

---@class Surface
---@field loft Loft
---@field rows Vertex[][] for each ring, a vertex for each corner of the shape
---@field cells Cell[]

local AXES = {
  x = { along = V(1, 0, 0), a = V(0, 1, 0), b = V(0, 0, 1) },
  y = { along = V(0, 1, 0), a = V(1, 0, 0), b = V(0, 0, 1) },
  z = { along = V(0, 0, 1), a = V(1, 0, 0), b = V(0, 1, 0) },
}

---@param loft Loft
---@param ring Ring
---@return Vertex[]
local function ring_vertices(loft, ring)
  local axes, row = AXES[loft.axis or "z"], {}
  for i, corner in ipairs(ring.shape or loft.shape) do
    local a, b = corner[1] * (ring[4] or 0), corner[2] * (ring[5] or 0)
    local offset = axes.a * a + axes.b * b + axes.along * (a * (ring.tilt or 0))
    row[i] = not ring[4] and row[1] or {
      position = V(ring[1], ring[2], ring[3]) + offset,
      normal = V(0, 0, 0),
      bone = ring.bone or loft.bone,
      exact = ring.exact,
    }
  end
  return row
end

--- The two halves of a loft have opposite diagonals, so that a symmetrical one stays so.
---@param rows Vertex[][]
---@return Cell[]
local function make_cells(rows)
  local cells, sides = {}, #rows[1]
  for row = 1, #rows - 1 do
    for column = 1, sides do
      local near, far, following = rows[row], rows[row + 1], column % sides + 1
      local falling = column <= sides / 2
      cells[#cells + 1] = {
        corners = { near[column], near[following], far[column], far[following] },
        triangles = falling and { { 1, 2, 4 }, { 1, 4, 3 } } or { { 1, 2, 3 }, { 2, 4, 3 } },
        falling = falling,
        row = row,
        column = column,
      }
    end
  end
  return cells
end

--- Visits each triangle with its outward normal, whose length is twice its area.
---@param cells Cell[]
---@param visit fun(triangle: integer[], corners: Vertex[], normal: Vector)
local function each_triangle(cells, visit)
  for _, cell in ipairs(cells) do
    for _, triangle in ipairs(cell.triangles) do
      local corners = cell.corners
      local a, b, c = corners[triangle[1]], corners[triangle[2]], corners[triangle[3]]
      visit(triangle, { a, b, c }, (c.position - a.position):cross(b.position - a.position))
    end
  end
end

--- Reverses the triangles if they enclose a negative volume, so rings may run either way.
---@param loft Loft
---@param cells Cell[]
local function face_outwards(loft, cells)
  local middle = loft[(#loft + 1) // 2]
  local inside, volume = V(middle[1], middle[2], middle[3]), 0
  each_triangle(cells, function(_, corners, normal)
    volume = volume + normal:dot(corners[1].position - inside)
  end)
  if volume < 0 then
    each_triangle(cells, function(triangle)
      triangle[2], triangle[3] = triangle[3], triangle[2]
    end)
  end
end

---@param surface Surface
local function smooth_normals(surface)
  each_triangle(surface.cells, function(_, corners, normal)
    for _, vertex in ipairs(corners) do
      vertex.normal = vertex.normal + normal
    end
  end)
  for _, row in ipairs(surface.rows) do
    for _, vertex in ipairs(row) do
      vertex.normal = vertex.normal:unit()
    end
  end
end

---@param loft Loft
---@return Surface
return function(loft)
  local rows = {}
  for i, ring in ipairs(loft) do
    rows[i] = ring_vertices(loft, ring)
  end
  local surface = { loft = loft, rows = rows, cells = make_cells(rows) }
  face_outwards(loft, surface.cells)
  smooth_normals(surface)
  return surface
end
