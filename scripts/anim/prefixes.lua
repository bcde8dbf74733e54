-- The lists of prefixes that Torque 3D tries, for `part:prefix`. An empty prefix drops out.
local prefixes = {}

---For a weapon's scenes: both, then the other model's prefix, then the script's.
---@param other? string
---@param script? string
---@return string[]
function prefixes.with_script(other, script)
  local list = {}
  other, script = other or "", script or ""
  if other ~= "" and script ~= "" then list[1] = other .. "_" .. script end
  if other ~= "" then list[#list + 1] = other end
  if script ~= "" then list[#list + 1] = script end
  return list
end

---For a body's movement, from all that it carries: a, b and c give a_b_c, a_b and a.
---@param carried string[]
---@return string[]
function prefixes.chained(carried)
  local list = {}
  for _, prefix in ipairs(carried) do
    if prefix ~= "" then table.insert(list, 1, list[1] and list[1] .. "_" .. prefix or prefix) end
  end
  return list
end

---The names to try for a scene: under each prefix of a list, and then with none.
---@param list string[]
---@param name string
---@return string[]
function prefixes.names(list, name)
  local names = {}
  for _, prefix in ipairs(list) do table.insert(names, prefix .. "_" .. name) end
  table.insert(names, name)
  return names
end

return prefixes
