-- The folders that need no character.lua. The first of these that a folder fits gives its parts.
-- This file is compiled into the plugin; docs/characters.md says what each game's folder holds.

---@class md25.Layout
---@field found_by? string[] files of which the folder must have one
---@field rules? string the stock rules; without it, rules.txt chooses by the scenes
---@field parts md25.LayoutPart[] parents first. The layout does not fit if the first has no model

---In a pattern, `*` is any text, and a leading `$` is the first part's file name, less its ending.
---@class md25.LayoutPart
---@field name string this and the next four are as in character.lua
---@field parent? string
---@field at? string
---@field follows? string
---@field hidden? boolean
---@field search? string[] patterns for its default model. The first file by name is taken
---@field beside? string the ending of a file that must lie beside the model that is searched for
---@field model? string its default model, if the search finds none
---@field models? string[] patterns for its other models, in which `*` is the model's name
---@field guesses? string[] what to try for `*` on the search path, or if the host lists no folders
---@field skin_suffix? string its skins are the images whose names end in this
---@field needed_poses? integer it is not shown past so many of its leader's poses
---@field muzzle_from? string a tag to copy as its muzzle, or a scene in which it points forward
---@field optional? boolean a missing default model is only a warning
---@field rigid? boolean it shows its first pose, and a missing tag to ride is only a warning
---@field if_found? boolean it is left out unless one of its models is there. A damaged one is
---only a warning
---@field if_mounted? boolean it has no models unless its parent has the tag that it rides

local WEAPONS = {
  "rifle", "pistol", "rod", "grenade",
  -- Quake 2's
  "grenades", "blaster", "shotgun", "sshotgun", "machinegun", "chaingun", "glauncher", "rlauncher",
  "hyperblaster", "railgun", "bfg",
}

---@type md25.Layout
local md25 = {
  found_by = { "l_tris.md2", "u_tris.md2" },
  rules = "player",
  parts = {
    { name = "legs", model = "l_tris.md2", skin_suffix = "_l" },
    { name = "torso", model = "u_tris.md2", skin_suffix = "_u", parent = "legs", at = "waist" },
    { name = "head", model = "h_tris.md2", skin_suffix = "_h", follows = "torso", optional = true },
    { name = "weapon", model = "x_weapon.md2", follows = "torso", optional = true,
      models = { "x_weapon-*.md2", "x_*.md2" }, guesses = WEAPONS, muzzle_from = "aimW" },
  },
}

---@type md25.Layout
local quake2 = {
  found_by = { "tris.md2" },
  parts = {
    { name = "body", model = "tris.md2", skin_suffix = "" },
    { name = "weapon", model = "weapon.md2", follows = "body", optional = true, if_found = true,
      models = { "w_*.md2", "a_*.md2" }, guesses = WEAPONS, muzzle_from = "attack_a",
      needed_poses = 173 }, -- the deaths come last, and the dead hold no weapon
  },
}

local QUAKE3_GUNS = {
  "machinegun", "gauntlet", "shotgun", "grenadel", "rocketl", "lightning", "railgun", "plasma",
  "bfg",
}

---@type md25.Layout
local quake3 = {
  found_by = { "lower.md3", "upper.md3" },
  rules = "quake3",
  parts = {
    { name = "legs", model = "lower.md3" },
    { name = "torso", model = "upper.md3", parent = "legs", at = "tag_torso" },
    { name = "head", model = "head.md3", parent = "torso", at = "tag_head",
      optional = true, rigid = true },
    { name = "weapon", model = "/models/weapons2/machinegun/machinegun.md3",
      parent = "torso", at = "tag_weapon", optional = true, rigid = true,
      models = { "/models/weapons2/*/*.md3" }, guesses = QUAKE3_GUNS, muzzle_from = "tag_flash" },
    -- Some guns have a barrel that spins, and so is a model of its own.
    { name = "barrel", model = "/models/weapons2/machinegun/machinegun_barrel.md3",
      parent = "weapon", at = "tag_barrel", optional = true, rigid = true,
      if_mounted = true, hidden = true,
      models = { "/models/weapons2/*/*_barrel.md3" }, guesses = QUAKE3_GUNS },
  },
}

---@type md25.Layout
local ufoai = {
  rules = "ufoai",
  parts = {
    { name = "body", search = { "body*.md2", "*.md2" }, beside = ".anm", guesses = { "", "01" } },
    { name = "head", search = { "$_head*.md2", "head*.md2" }, guesses = { "", "01" },
      model = "head01.md2",
      parent = "body", at = "tag_head", optional = true, rigid = true, if_mounted = true },
    { name = "weapon", model = "/models/weapons/assault/assault.md2",
      parent = "body", at = "tag_rweapon", optional = true, rigid = true, if_mounted = true,
      models = { "/models/weapons/*/*.md2" },
      guesses = { "pistol", "shotgun", "smg", "sniper", "machinegun", "fraggren", "knife" } },
  },
}

return { md25, quake2, quake3, ufoai }
