-- Finds which of a model's scenes serve a monster for what, by the words in their names. Games
-- name them in many ways: "deathb", "pain 2", "golem melee01", or Egoboo's "KA".

-- The scene editor offers these.
-- looping scenes: idle walk run
-- one-shot scenes: attack pain death fidget
-- cues: cancel

-- In each role, the first word that any scene has picks out all that have it. The words are Lua
-- patterns, in lower case. A scene takes the first role that it fits.
local ROLES = {
  { name = "deaths", "death", "dying", "%f[%a]die", "de?th", "explode", "^k[a-d]$" },
  { name = "attacks", "attac?k", "att_?%a?%d*$", "at+k", "bite", "swing", "shoot", "melee",
    "^[utcsb][a-d]$" },
  { name = "pains", "pain", "flinch", "hurt", "shock", "^h[a-d]$" },
  { name = "runs", "runforward", "%f[%a]run", "fly", "jog", "sprint", "^wc$" },
  { name = "walks", "walk", "swim", "glide", "prowl", "^wb$", "^wa$" },
  { name = "stands", "%f[%a]stand%a?%f[%A]", "stnd", "^idle", "%f[%a]stand", "idle", "hover",
    "wait", "survey", "breath", "^da$" },
  { name = "fidgets", "fidget", "idle", "taunt", "intimidate", "^d[b-d]$" },

  -- Some monsters deal a "hit", and some take one.
  { name = "attacks", "hit" },
  { name = "pains", "hit" },

  -- For want of a plainer attack.
  { name = "attacks", "fire", "smash", "slash", "slice", "claw", "magic", "leap", "jump" },
}

-- A monster stays on its feet, and a "_pose" is a still from another scene.
local UNUSED = { "crouch", "duck", "^cr%l*%d*$", "^cr_", "^sit_", "^sitting", "^lie_", "_pose$" }

---Moves the names that have a word out of a list, and returns them.
---@param names string[]
---@param word string
---@return string[]
local function take(names, word)
  local taken = {}
  for i = #names, 1, -1 do
    if names[i]:lower():find(word) then table.insert(taken, 1, table.remove(names, i)) end
  end
  return taken
end

---@param part md25.CharacterPart
---@return table<string, string[]?> scenes by role, in the model's order; nil for a role with none
return function(part)
  local names, found = part:scenes(), {}
  for _, word in ipairs(UNUSED) do take(names, word) end
  for _, role in ipairs(ROLES) do
    for _, word in ipairs(role) do
      if found[role.name] then break end
      local taken = take(names, word)
      if #taken > 0 then found[role.name] = taken end
    end
  end
  return found
end
