-- Encodes a mesh and its poses as a Quake 2 model.

local HEADER_SIZE = 68
local POSE_HEADER_SIZE = 40

---@param values number[]
---@param exact integer[]
---@param low number
---@param step number
---@return number
local function worst_rounding(values, exact, low, step)
  local worst = 0
  for _, index in ipairs(exact) do
    worst = math.max(worst, math.abs(((values[index] - low) / step + 0.5) % 1 - 0.5))
  end
  return worst * step
end

--- Chooses the 256 levels for one axis of one pose. A slightly coarser grid often passes much
--- nearer to the exact vertices, which keeps the waist shut where two models meet.
---@param values number[]
---@param exact integer[] indices into `values`
---@return number low, number step
local function choose_grid(values, exact)
  local low = math.min(table.unpack(values))
  local finest = math.max(math.max(table.unpack(values)) - low, 1) / 255
  local best, least = finest, math.huge
  for i = 0, 60 do
    local step = finest * (1 + i / 400)
    local rounding = worst_rounding(values, exact, low, step)
    if rounding < least then
      best, least = step, rounding
    end
  end
  return low, best
end

---@param pose Snapshot
---@param exact integer[]
---@param find_normal NormalFinder
---@return string
local function encode_pose(pose, exact, find_normal)
  local low_x, step_x = choose_grid(pose.x, exact)
  local low_y, step_y = choose_grid(pose.y, exact)
  local low_z, step_z = choose_grid(pose.z, exact)
  local out = { string.pack("<ffffffc15x", step_x, step_y, step_z, low_x, low_y, low_z, pose.name) }
  for i = 1, #pose.x do
    out[i + 1] = string.char(
      ((pose.x[i] - low_x) / step_x + 0.5) // 1,
      ((pose.y[i] - low_y) / step_y + 0.5) // 1,
      ((pose.z[i] - low_z) / step_z + 0.5) // 1,
      find_normal(pose.nx[i], pose.ny[i], pose.nz[i])
    )
  end
  return table.concat(out)
end

---@param mesh Mesh
---@param poses Snapshot[]
---@param find_normal NormalFinder
---@return string
local function encode_poses(mesh, poses, find_normal)
  local exact, out = {}, {}
  for i, vertex in ipairs(mesh.vertices) do
    exact[#exact + 1] = vertex.exact and i or nil
  end
  for i, pose in ipairs(poses) do
    out[i] = encode_pose(pose, exact, find_normal)
  end
  return table.concat(out)
end

---@param mesh Mesh
---@return string coordinates, string triangles
local function encode_triangles(mesh)
  local coordinates, indices, triangles = {}, {}, {}
  local function coordinate(corner)
    local bytes = string.pack("<i2i2", corner.s, corner.t)
    if not indices[bytes] then
      indices[bytes] = #coordinates
      coordinates[#coordinates + 1] = bytes
    end
    return indices[bytes]
  end
  for i, triangle in ipairs(mesh.triangles) do
    local a, b, c = table.unpack(triangle)
    triangles[i] = string.pack("<I2I2I2", a.vertex, b.vertex, c.vertex)
      .. string.pack("<I2I2I2", coordinate(a), coordinate(b), coordinate(c))
  end
  return table.concat(coordinates), table.concat(triangles)
end

--- One strip for each triangle. Quake 2 draws from these, and DarkPlaces insists on having them.
---@param mesh Mesh
---@return string
local function encode_gl_commands(mesh)
  local out = {}
  for _, triangle in ipairs(mesh.triangles) do
    out[#out + 1] = string.pack("<i4", #triangle)
    for _, corner in ipairs(triangle) do
      local s, t = corner.s / mesh.width, corner.t / mesh.height
      out[#out + 1] = string.pack("<ffi4", s, t, corner.vertex)
    end
  end
  return table.concat(out) .. string.pack("<i4", 0)
end

---@param mesh Mesh
---@param poses Snapshot[]
---@param skin string the skin's path from the game folder
---@param find_normal NormalFinder
---@return string
return function(mesh, poses, skin, find_normal)
  local coordinates, triangles = encode_triangles(mesh)
  local commands = encode_gl_commands(mesh)
  local sections = {
    string.pack("c63x", skin),
    coordinates,
    triangles,
    encode_poses(mesh, poses, find_normal),
    commands,
  }
  local header = {
    8, mesh.width, mesh.height, POSE_HEADER_SIZE + 4 * #mesh.vertices,
    1, #mesh.vertices, #coordinates // 4, #mesh.triangles, #commands // 4, #poses,
    HEADER_SIZE,
  }
  for _, section in ipairs(sections) do
    header[#header + 1] = header[#header] + #section
  end
  return "IDP2" .. string.pack("<" .. ("i4"):rep(#header), table.unpack(header))
    .. table.concat(sections)
end
