-- Moves a mesh's vertices with its bones. Each vertex follows one bone.

--- A posed mesh, as one array for each component.
---@class Snapshot
---@field name string
---@field x number[]
---@field y number[]
---@field z number[]
---@field nx number[]
---@field ny number[]
---@field nz number[]

--- This is the generator's inner loop, so it works on plain numbers.
---@param mesh Mesh
---@param name string
---@param bones table<string, Frame> each takes points at rest to the pose
---@param floor? number a height that flattens whatever presses on it
---@return Snapshot
return function(mesh, name, bones, floor)
  local x, y, z, nx, ny, nz = {}, {}, {}, {}, {}, {}
  floor = floor or -math.huge
  for i, vertex in ipairs(mesh.vertices) do
    local bone = bones[vertex.bone] or error("no bone is called " .. vertex.bone)
    local origin, a, b, c = bone.origin, bone.x, bone.y, bone.z
    local p, n = vertex.position, vertex.normal
    x[i] = origin.x + a.x * p.x + b.x * p.y + c.x * p.z
    y[i] = origin.y + a.y * p.x + b.y * p.y + c.y * p.z
    z[i] = math.max(floor, origin.z + a.z * p.x + b.z * p.y + c.z * p.z)
    nx[i] = a.x * n.x + b.x * n.y + c.x * n.z
    ny[i] = a.y * n.x + b.y * n.y + c.y * n.z
    nz[i] = a.z * n.x + b.z * n.y + c.z * n.z
  end
  return { name = name, x = x, y = y, z = z, nx = nx, ny = ny, nz = nz }
end
