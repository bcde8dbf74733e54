-- What the trooper is made of.

---@class Material
---@field colour? integer 0xRRGGBB; with none, it takes the team's
---@field relief integer where two materials meet, the higher has a lit edge and casts a shadow
---@field grain number how mottled it is
---@field glows? boolean whether it ignores the painted light

---@type table<string, Material>
return {
  armour = { colour = 0xd3d8dc, relief = 4, grain = 0.03 },
  team = { relief = 4, grain = 0.04 },
  hazard = { colour = 0xf0a028, relief = 4, grain = 0.04 },
  steel = { colour = 0x8d97a3, relief = 5, grain = 0.05 },
  gunmetal = { colour = 0x555d69, relief = 3, grain = 0.05 },
  leather = { colour = 0x80603f, relief = 3, grain = 0.1 },
  flap = { colour = 0x9c7a50, relief = 4, grain = 0.1 },
  olive = { colour = 0x6d8544, relief = 3, grain = 0.08 },
  rib = { colour = 0x5d6879, relief = 2, grain = 0.06 },
  cloth = { colour = 0x4c5667, relief = 1, grain = 0.1 },
  rubber = { colour = 0x2d3139, relief = 0, grain = 0.06 },
  flesh = { colour = 0xcf9670, relief = 1, grain = 0.04 },
  crease = { colour = 0xbb805d, relief = 1, grain = 0.05 },
  nail = { colour = 0xe6bba0, relief = 1, grain = 0.02 },
  cork = { colour = 0xc49a62, relief = 3, grain = 0.22 },
  brass = { colour = 0xd8ae4a, relief = 4, grain = 0.04 },
  scarlet = { colour = 0xe8402c, relief = 4, grain = 0.03 },
  nylon = { colour = 0xe4ecd8, relief = 1, grain = 0 },
  visor = { colour = 0xffa621, relief = 1, grain = 0, glows = true },
  glint = { colour = 0xffe39a, relief = 1, grain = 0, glows = true },
  lamp = { colour = 0x6ff0ff, relief = 1, grain = 0, glows = true },
  backdrop = { colour = 0x232a36, relief = 0, grain = 0 },
}
