-- The names that games give for the input `weapon`.
local weapons = {}

-- Quake 2's words for what the stock rules call a pistol and a grenade.
local SYNONYMS = { blaster = "pistol", grenades = "grenade" }

---A table's entry for a weapon, under its own name or the stock one.
---@generic T
---@param by_name table<string, T>
---@param name string
---@return T?
function weapons.find(by_name, name)
  return by_name[name] or by_name[SYNONYMS[name] or name]
end

---Shows the model that is named for a weapon, or else `fallback`, or else the part's default.
---@param part md25.Part
---@param name string
---@param fallback? string
function weapons.show(part, name, fallback)
  part.model = name
  if fallback and part.model:lower() ~= name:lower() then part.model = fallback end
  part.hidden = name == "none"
end

return weapons
