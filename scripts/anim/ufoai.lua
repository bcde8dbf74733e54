-- A body from UFO: Alien Invasion, with a head and a weapon on its tags. Its scenes' names are made
-- of a "c" when crouched, an action, and what is held. Not every body has them all.
local md25 = require "md25"
local actions = require "common.actions"
local death = require "common.death"
local gait = require "common.gait"
local weapons = require "common.weapons"

local ATTACKS = { "throw", "fire" }

local SETTINGS = {
  -- Units a second at which a walk with no @speed plays at its own rate. There is no run.
  walk_speed = 150, crouch_speed = 50,
  max_rate = 8,     -- the most that a walk is sped up
  shot_fade = 0.05, -- seconds
  floor = -32,      -- the height of the soles in the model
  deaths = { "1", "2", "3" }, -- taken in turn. "death1" is a fall, and "dead1" its corpse

  -- `stance` ends the names of standing and walking, and `attack` those of shooting.
  -- Any other weapon is held like a rifle.
  items = {
    rifle = { stance = "1", attack = "_rifle" },
    pistol = { stance = "2", attack = "_pistol", model = "pistol" },
    grenade = { stance = "0", attack = "_grenade", model = "fraggren" },
    knife = { stance = "0", attack = "_melee" },
    none = { stance = "0", attack = "_melee" },
  },
}

---The nearest scene that the body has: with the usual ending, or else without the crouch.
---@param body md25.Part
---@param input md25.Input
---@param action string
---@param ending string
---@param usual string
---@return string?
local function find(body, input, action, ending, usual)
  local low = input.crouched and "c" .. action or action
  return body:first { low .. ending, low .. usual, action .. ending, action .. usual }
end

---@param body md25.Part
---@param input md25.Input
---@param item table
---@param settings table
local function move(body, input, item, settings)
  local walk = gait.speed(input) > 0 and find(body, input, "walk", item.stance, "0")
  if walk then
    local speed = input.crouched and settings.crouch_speed or settings.walk_speed
    local options = { speed = speed, max_rate = settings.max_rate }
    gait.stride(body, walk, gait.signed_speed(input), options)
  else
    body:play(find(body, input, "stand", item.stance, "0") or body.first_scene --[[@as integer]])
  end
end

---A shot's variants. In this game "_d" ends no variant, but a shot with a gun in each hand.
---@param body md25.Part
---@param scene string
---@return string[]
local function variants(body, scene)
  local found = {}
  for _, name in ipairs(body:variants(scene)) do
    if name ~= scene .. "_d" then table.insert(found, name) end
  end
  return found
end

---@param body md25.Part
---@param input md25.Input
---@param item table
---@param settings table
local function attack(body, input, item, settings)
  local action, event = actions.latest(input, ATTACKS)
  if event.count == 0 then return end
  local scene
  if action == "throw" then
    scene = find(body, input, "shoot", "_grenade", "_grenade")
  else
    scene = find(body, input, "shoot", item.attack, "_rifle")
  end
  if scene then body:oneshot(variants(body, scene), event, { fade = settings.shot_fade }) end
end

---@param body md25.Part
---@param input md25.Input
---@param state table
---@param settings table
local function die(body, input, state, settings)
  local fall = body:first { "death" .. state.death.scene, "death1" }
  if fall then death.play(body, state.death, fall, (fall:gsub("death", "dead"))) end
  death.lie(body, input, state.death, settings.floor)
end

return md25.rules {
  input = require("player_common").input,
  settings = SETTINGS,
  state = { death = death.state },

  update = function(rig, input, state, settings)
    local body = rig.body
    local item = weapons.find(settings.items, input.weapon) or settings.items.rifle
    local can_hold = find(body, input, "shoot", item.attack, "_rifle") -- a civilian cannot
    weapons.show(rig.weapon, item.model or input.weapon)
    if input.dead or not can_hold then rig.weapon.hidden = true end

    local dead, change = death.update(input, state.death, settings.deaths)
    if change == "falls" then body.yaw = input.yaw end
    if change == "rises" then death.stand(body) end
    if dead then return die(body, input, state, settings) end

    body.yaw = input.yaw
    move(body, input, item, settings)
    attack(body, input, item, settings)
  end,
}
