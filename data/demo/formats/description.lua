-- The character's two text files: offset.dat and character.lua.

local description = {}

local CHARACTER = [[
-- The demo trooper. md25 finds the legs, torso, head, weapons, skins and offset.dat of an MD2.5
-- folder by their names, so this file is optional, and says only what those files cannot.
return {
  -- The Lua rules that animate it: scripts/anim/demo.lua.
  rules = "demo",

  -- Further parts. The flag hangs from the torso's `back` attachment, plays the scenes of its own
  -- sidecar, and is hidden until the rules show it.
  parts = {
    { name = "flag", model = "flag.md2", parent = "torso", at = "back", hidden = true },

    -- What the trooper sees of itself, modelled about the eye. The arms come in two styles with the
    -- same poses, and each item is hidden until the rules put it in their hands.
    { name = "arms", model = "view_arms.md2", models = { bare = "view_arms_bare.md2" },
      view = "first" },
    { name = "view_rifle", model = "view_rifle.md2", parent = "arms", view = "first",
      hidden = true },
    { name = "view_pistol", model = "view_pistol.md2", parent = "arms", view = "first",
      hidden = true },
    { name = "view_rod", model = "view_rod.md2", parent = "arms", view = "first", hidden = true },
  },

  -- An MD2 has no tags, so an attachment is three of a model's vertices, { A, B, C }, counted
  -- from 0. Its origin is A, its +X runs from B to A, and C lies on its +Z side. No triangle need
  -- use them. Keep them several units apart, because an MD2 rounds every position to a byte.
  attachments = {
    -- On the backpack: +X points away from the trooper, and +Z up the spine.
    ["u_tris.md2"] = { back = { $u_tris.back } },
    -- At the end of each barrel: +X is the way the shot goes.
    ["x_weapon.md2"] = { muzzle = { $x_weapon.muzzle } },
    ["x_pistol.md2"] = { muzzle = { $x_pistol.muzzle } },
    ["view_rifle.md2"] = { muzzle = { $view_rifle.muzzle } },
    ["view_pistol.md2"] = { muzzle = { $view_pistol.muzzle } },
  },

  -- What others bump into: one prism, whatever the trooper is doing.
  shapes = {
    legs = { rotates = false, prisms = { { bottom = -24, top = 32, outline = {
      { 12, 5 }, { 5, 12 }, { -5, 12 }, { -12, 5 },
      { -12, -5 }, { -5, -12 }, { 5, -12 }, { 12, -5 },
    } } } },
  },
}
]]

---@param meshes table<string, Mesh> by file name, without the extension
---@return string
function description.character(meshes)
  return (CHARACTER:gsub("%$([%w_]+)%.(%w+)", function(file, attachment)
    return table.concat(meshes[file].attachments[attachment], ", ")
  end))
end

---@param offsets Vector[]
---@return string
function description.offsets(offsets)
  local sets = {}
  for i, offset in ipairs(offsets) do
    sets[i] = ("%+.2f\n%+.2f\n%+.2f\n"):format(offset.x, offset.y, offset.z)
  end
  return table.concat(sets, "\n")
end

return description
