-- Turns a model's description into one indexed, textured mesh.
local V = require "geometry.vector"
local atlas = require "geometry.atlas"
local make_surface = require "geometry.loft"

--- Three points that carry an attachment: its origin, one behind it, and one above it.
---@class Marker
---@field name string
---@field bone string
---@field points Vector[]

---@class Model
---@field [integer] Loft
---@field width integer of its skin
---@field height integer
---@field density? number the most texels to the unit, for a model that is seen from close by
---@field markers? Marker[]
---@field stow? Mount where a held item hangs when it is put away

---@class Corner
---@field vertex integer from 0
---@field s integer
---@field t integer

---@class Mesh
---@field width integer
---@field height integer
---@field charts Chart[]
---@field vertices Vertex[]
---@field triangles Corner[][] clockwise from outside
---@field attachments table<string, integer[]> each marker's vertices, from 0

local SIDE_PREFIX = { [1] = "left_", [-1] = "right_" }

--- Returns a function that adds a vertex to the mesh the first time it is asked for its index.
---@param mesh Mesh
---@param side? integer 1 or -1 for a half of a paired loft
---@return fun(vertex: Vertex): integer
local function indexer(mesh, side)
  local indices = {}
  return function(vertex)
    if not indices[vertex] then
      indices[vertex] = #mesh.vertices
      mesh.vertices[#mesh.vertices + 1] = side and {
        position = vertex.position:sided(side),
        normal = vertex.normal:sided(side),
        bone = SIDE_PREFIX[side] .. vertex.bone,
      } or vertex
    end
    return indices[vertex]
  end
end

---@param mesh Mesh
---@param chart Chart
---@param side? integer
local function add_chart(mesh, chart, side)
  local index_of = indexer(mesh, side)
  local function corner(cell, number)
    return {
      vertex = index_of(cell.corners[number]),
      s = chart.s[cell.column + (number - 1) % 2],
      t = chart.t[cell.row + (number - 1) // 2],
    }
  end
  for _, cell in ipairs(chart.surface.cells) do
    for _, numbers in ipairs(cell.triangles) do
      local a, b, c = corner(cell, numbers[1]), corner(cell, numbers[2]), corner(cell, numbers[3])
      if a.vertex ~= b.vertex and b.vertex ~= c.vertex and c.vertex ~= a.vertex then
        mesh.triangles[#mesh.triangles + 1] = side == -1 and { a, c, b } or { a, b, c }
      end
    end
  end
end

---@param mesh Mesh
---@param marker Marker
local function add_marker(mesh, marker)
  local index_of, indices = indexer(mesh), {}
  for i, point in ipairs(marker.points) do
    indices[i] = index_of { position = point, normal = V(0, 0, 1), bone = marker.bone }
  end
  mesh.attachments[marker.name] = indices
end

--- Markers take the first vertices, so that remodelling does not renumber them.
---@param model Model
---@return Mesh
return function(model)
  local surfaces = {}
  for i, loft in ipairs(model) do
    surfaces[i] = make_surface(loft)
  end
  local mesh = {
    width = model.width,
    height = model.height,
    charts = atlas.pack(surfaces, model.width, model.height, model.density),
    vertices = {},
    triangles = {},
    attachments = {},
  }
  for _, marker in ipairs(model.markers or {}) do
    add_marker(mesh, marker)
  end
  for _, chart in ipairs(mesh.charts) do
    if chart.surface.loft.paired then
      add_chart(mesh, chart, 1)
      add_chart(mesh, chart, -1)
    else
      add_chart(mesh, chart)
    end
  end
  return mesh
end
