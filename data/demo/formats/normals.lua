-- MD2's table of 162 normals.

---@alias NormalFinder fun(x: number, y: number, z: number): integer

--- Directions are looked up on a grid of this many steps to the unit.
local STEPS = 16

---@param path string
---@return number[][]
local function read_table(path)
  local normals = {}
  for line in io.lines(path) do
    local x, y, z = line:match("^%d+\t(%S+)\t(%S+)\t(%S+)")
    if x then
      normals[#normals + 1] = { tonumber(x), tonumber(y), tonumber(z) }
    end
  end
  assert(#normals == 162, path .. " should list 162 normals")
  return normals
end

---@param normals number[][]
---@return integer
local function search(normals, x, y, z)
  local best, best_dot = 1, -math.huge
  for i = 1, #normals do
    local normal = normals[i]
    local dot = normal[1] * x + normal[2] * y + normal[3] * z
    if dot > best_dot then
      best, best_dot = i, dot
    end
  end
  return best - 1
end

--- Returns a function that gives the index of the normal nearest to a direction.
---@param path string of md2-normals.tsv
---@return NormalFinder
return function(path)
  local normals, known = read_table(path), {}
  return function(x, y, z)
    x, y, z = (x * STEPS + 0.5) // 1, (y * STEPS + 0.5) // 1, (z * STEPS + 0.5) // 1
    local key = (x * 128 + y) * 128 + z
    known[key] = known[key] or search(normals, x, y, z)
    return known[key]
  end
end
