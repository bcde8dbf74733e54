-- Generates the demo character, an MD2.5 trooper, and a table:  lua5.4 generate.lua GAME
--
--   models/    the shapes, and what is painted on them
--   motion/    the poses, and the skeleton that takes them up
--   geometry/  from shapes to meshes
--   skin/      from decals to texels
--   formats/   from meshes and texels to files
--
-- models/view/ and motion/view/ hold what the trooper sees of itself in the first person.
local here = arg[0]:match("^.*[/\\]") or "./"
package.path = here .. "?.lua"

local angling = require "motion.angling"
local Frame = require "geometry.frame"
local V = require "geometry.vector"
local build_mesh = require "geometry.mesh"
local deform = require "geometry.deform"
local description = require "formats.description"
local draw_icon = require "skin.icon"
local encode_md2 = require "formats.md2"
local encode_tga = require "formats.tga"
local flutter = require "motion.flutter"
local load_normals = require "formats.normals"
local paint = require "skin.paint"
local pose = require "motion.pose"
local skeleton = require "motion.skeleton"
local timeline = require "motion.timeline"
local view = require "motion.view.timeline"

local FOLDER, TABLE_FOLDER = "players/demo/", "props/table/"
local TEAMS = { default = 0x2f7de0, red = 0xd93a2e }

---@class Part
---@field file string the MD2's name, without the extension
---@field model Model
---@field keyframes Keyframe[]
---@field skin string the skin's name; with a `*`, there is one for each team
---@field icon? string likewise, for an icon made from this part
---@field listed? boolean whether `.skin` files name its teams' skins, which MD2.5 does not

---@type Part[]
local PARTS = {
  { file = "l_tris", model = require "models.legs", keyframes = timeline.legs, skin = "*_l" },
  { file = "u_tris", model = require "models.torso", keyframes = timeline.upper, skin = "*_u" },
  { file = "h_tris", model = require "models.head", keyframes = timeline.upper, skin = "*_h",
    icon = "*_i" },
  { file = "x_weapon", model = require "models.rifle", keyframes = timeline.upper, skin = "rifle" },
  { file = "x_pistol", model = require "models.pistol", keyframes = timeline.upper,
    skin = "pistol" },
  { file = "x_grenade", model = require "models.grenade", keyframes = timeline.upper,
    skin = "grenade" },
  { file = "flag", model = require "models.flag", keyframes = flutter, skin = "flag" },
  { file = "x_rod", model = require "models.rod", keyframes = angling, skin = "rod" },
  { file = "view_rifle", model = require "models.view.rifle", keyframes = view.rifle,
    skin = "view_rifle" },
  { file = "view_pistol", model = require "models.view.pistol", keyframes = view.pistol,
    skin = "view_pistol" },
  { file = "view_rod", model = require "models.view.rod", keyframes = view.rod, skin = "view_rod" },
  { file = "view_arms", model = require "models.view.arms", keyframes = view.arms,
    skin = "*_arms", listed = true },
  { file = "view_arms_bare", model = require "models.view.arms_bare", keyframes = view.arms,
    skin = "bare_arms" },
}

---@param message string
---@param status integer
local function fail(message, status)
  io.stderr:write(message, "\n")
  os.exit(status)
end

---@param name string
---@param bytes string
local function write(name, bytes)
  local path = arg[1] .. "/" .. name
  local file, problem = io.open(path, "wb")
  if not (file and file:write(bytes) and file:close()) then
    fail("error: cannot write " .. (problem or path), 1)
  end
end

---@param pattern string
---@param team string
---@return string
local function skin_file(pattern, team)
  return pattern:gsub("%*", team) .. ".tga"
end

---@param pattern string
---@param canvas Canvas
local function write_skins(pattern, canvas)
  for team, colour in pairs(TEAMS) do
    if team == "default" or pattern:find("*", 1, true) then
      write(FOLDER .. skin_file(pattern, team), encode_tga(canvas, colour))
    end
  end
end

--- An MD2's one surface is called `default`.
---@param part Part
local function list_skins(part)
  for team in pairs(TEAMS) do
    local image = FOLDER .. skin_file(part.skin, team)
    write(("%s%s_%s.skin"):format(FOLDER, part.file, team), "default," .. image .. "\n")
  end
end

---@param part Part
---@param mesh Mesh
---@return Snapshot[]
local function animate(part, mesh)
  local snapshots, stow = {}, part.model.stow
  for i, key in ipairs(part.keyframes) do
    local bones = key.stowed and stow and skeleton.stow(key.bones, stow) or key.bones
    snapshots[i] = deform(mesh, key.name, bones, key.floor)
  end
  return snapshots
end

---@param part Part
---@param find_normal NormalFinder
---@return Mesh
local function write_part(part, find_normal)
  local mesh = build_mesh(part.model)
  local skin = FOLDER .. skin_file(part.skin, "default")
  write(FOLDER .. part.file .. ".md2", encode_md2(mesh, animate(part, mesh), skin, find_normal))
  local canvas = paint(mesh)
  write_skins(part.skin, canvas)
  if part.listed then
    list_skins(part)
  end
  if part.icon then
    write_skins(part.icon, draw_icon(mesh, canvas))
  end
  return mesh
end

---@param find_normal NormalFinder
local function write_table(find_normal)
  local mesh, skin = build_mesh(require "models.table"), TABLE_FOLDER .. "table.tga"
  local rest = Frame.at(V(0, 0, 0))
  local still = deform(mesh, "stand", { frame = rest, left_frame = rest, right_frame = rest })
  write(TABLE_FOLDER .. "table.md2", encode_md2(mesh, { still }, skin, find_normal))
  write(skin, encode_tga(paint(mesh), TEAMS.default))
end

if #arg ~= 1 then
  fail("usage: lua5.4 generate.lua GAME    (a folder with players/demo and props/table in it)", 2)
end

local find_normal, meshes = load_normals(here .. "../md2-normals.tsv"), {}
for _, part in ipairs(PARTS) do
  meshes[part.file] = write_part(part, find_normal)
end
write(FOLDER .. "offset.dat", description.offsets { pose.STAND, pose.TILT, pose.CROUCH })
write(FOLDER .. "character.lua", description.character(meshes))
write_table(find_normal)
