-- A character who runs on the spot, looks about and fires, in LÖVE. Saved files show at once.
--   love examples/love GAME_FOLDER [MOD]
local ffi = require "ffi"
ffi.cdef((require "md25_cdef")) -- md25's build writes it from the headers
local md25, md25_files = ffi.load "md25", ffi.load "md25-files"
local Painter = require "painter"

local TICK = 1 / 20 -- seconds

-- The camera is level, 150 units from the actor, ahead of it and to its right. Its rows give a
-- point's place across and up the window, its depth for a near plane at 1, and its distance.
local EYE, ORIGIN = { 90, -120, 4 }, { 0, 0, 0 }
local CAMERA = {
  { 4, 3, 0, 0 },
  { 0, 0, 4, -16 },
  { -0.6, 0.8, 0, 148 },
  { -0.6, 0.8, 0, 150 },
}

local files, host, character, world, actor ---@type cdata, cdata, cdata, cdata, cdata
local inputs = {} ---@type table<string, cdata>
local pose = ffi.new("md25_pose", { size = ffi.sizeof "md25_pose" })
local painter ---@type Painter
local now, ticks = 0, 0

---LuaJIT's NULL equals nil, but is true, so assert alone would let it by.
---@param pointer cdata
---@return cdata
local function made(pointer)
  assert(pointer ~= nil, "md25 could not start: the terminal says why")
  return pointer
end

---@return cdata character NULL after an error, which md25 has printed
local function load_character()
  local path = md25_files.md25_files_character(files)
  return md25.md25_character_load(host, path ~= nil and path or "players/demo", nil)
end

---After an error in a saved file, the game goes on as it was.
local function reload()
  local fresh = load_character()
  if md25.md25_world_reload(world, character, fresh) then character, fresh = fresh, character end
  md25.md25_character_free(fresh)
  painter:forget()
end

local function tick()
  local time, sweep = ticks * TICK, math.abs(ticks % 80 - 40) -- from 40 to 0 and back
  md25.md25_actor_set_number(world, actor, inputs.forward, 300)
  md25.md25_actor_set_number(world, actor, inputs.pitch, 2 * sweep - 40)
  if ticks % 10 == 0 then md25.md25_actor_signal(world, actor, inputs.fire, time) end
  md25.md25_world_step(world, time)
  ticks = ticks + 1
end

---@param folders string[]
function love.load(folders)
  assert(folders[1], "usage: love examples/love GAME_FOLDER [MOD]")
  files = made(md25_files.md25_files_create(nil))
  for _, folder in ipairs(folders) do
    assert(md25_files.md25_files_add(files, folder), "cannot use " .. folder)
  end
  host = md25_files.md25_files_host(files)
  character = made(load_character())
  world = made(md25.md25_world_create(host))
  local rules = made(md25.md25_rules_load(world, character, md25_files.md25_files_rules(files)))
  actor = md25.md25_actor_create(world, rules, 1)
  for _, name in ipairs { "forward", "pitch", "fire" } do
    inputs[name] = md25.md25_world_input(world, name)
  end
  painter = Painter.new(host)
  love.graphics.setBackgroundColor(200 / 255, 215 / 255, 230 / 255)
end

---@param seconds number since the last frame
function love.update(seconds)
  if md25_files.md25_files_changed(files) then reload() end
  now = now + seconds
  while ticks * TICK <= now do tick() end
end

-- One tick ago lies between the last two steps, where md25 blends the turn and the aim.
function love.draw()
  md25.md25_actor_pose(world, actor, now - TICK, md25.MD25_THIRD_PERSON, pose)
  painter:draw(pose, ORIGIN, CAMERA, EYE)
end
