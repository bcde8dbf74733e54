-- A body from UFO: Alien Invasion, with a head and a weapon on its tags. Its scenes' names are made
-- of a "c" when crouched, an action, and what is held. Not every body has them all.
local md25 = require "md25"
local common = require "player_common"

local DEATHS = { "1", "2", "3" } -- "death1" is the fall, and "dead1" the corpse
local PACE = 2 -- a walk is all that there is, so it plays fast for a run

---@class Item
---@field stance string ends the names of standing and walking
---@field attack string ends those of shooting
---@field model? string

---@type table<string, Item>
local ITEMS = {
  rifle = { stance = "1", attack = "_rifle" },
  pistol = { stance = "2", attack = "_pistol", model = "pistol" },
  grenade = { stance = "0", attack = "_grenade", model = "fraggren" },
  knife = { stance = "0", attack = "_melee" },
  none = { stance = "0", attack = "_melee" },
}
ITEMS.blaster, ITEMS.grenades = ITEMS.pistol, ITEMS.grenade

---The nearest scene that the body has: without the crouch, then with the usual ending.
---@param body md25.Part
---@param crouched boolean
---@param action string
---@param ending string
---@param usual string
---@return string?
local function find(body, crouched, action, ending, usual)
  local low = crouched and "c" .. action or action
  for _, name in ipairs { low .. ending, low .. usual, action .. ending, action .. usual } do
    if body:has(name) then return name end
  end
end

---@param body md25.Part
---@param number string
---@param start number
local function die(body, number, start)
  if not body:has("death" .. number) then number = "1" end
  if body:has("dead" .. number) then body:play("dead" .. number) end
  common.try(body, "death" .. number, { count = 1, time = start })
end

return md25.rules {
  input = common.input,
  state = { death = { scene = false, start = 0, count = 0 } },

  update = function(rig, input, state)
    local body, item, low = rig.body, ITEMS[input.weapon] or ITEMS.rifle, input.crouched
    local death, falls = common.choose_death(input, state.death, DEATHS)
    local shot = find(body, low, "shoot", item.attack, "_rifle")
    rig.weapon.model = item.model or input.weapon
    rig.weapon.hidden = input.dead or input.weapon == "none" or not shot
    body.yaw = (falls or not death) and input.yaw or body.yaw
    if death then return die(body, death, state.death.start) end

    local rate = common.stride_rate(input)
    local walk = rate ~= 0 and find(body, low, "walk", item.stance, "0")
    local stand = find(body, low, "stand", item.stance, "0") or body.first_scene --[[@as integer]]
    body:play(walk or stand, walk and PACE * rate or 1)

    local throws = input.throw.time > input.fire.time
    if throws then shot = find(body, low, "shoot", "_grenade", "_grenade") end
    if not shot then return end
    local variants = body:has(shot .. "_b") and { shot, shot .. "_b" } or shot
    body:oneshot(variants, throws and input.throw or input.fire, { fade = 0.05 })
  end,
}
