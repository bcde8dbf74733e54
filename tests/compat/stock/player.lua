-- An MD2.5 player: legs that run and trail the view, and a torso that aims and acts.
-- The head and weapon follow the torso. Of the calls that play a scene, a tick's last one wins.
-- Thousands of actors run this on every tick, so it makes few calls and writes only what changes.
local md25 = require "md25"
local common = require "player_common"

local MAX_TWIST = 30   -- degrees by which planted legs may trail the view
local TURN_SPEED = 180 -- degrees a second at which they catch up
local SHOT = { fade = 0.05 }

local DEATHS = { "death_a", "death_b", "death_c" }
local DEATHS_WITH_CHOKE = { "death_a", "death_b", "death_c", "death_choke" }
local ACTIONS = { "holster", "unholster", "reload", "throw", "fire" }
local REACTIONS = { "wave", "pain_left", "pain_right" }

---@class Grip
---@field aim string
---@field fire? string[] variants, taken in turn, so that each shot changes `frame`
---@field model? string to show if the character has none named for the weapon
---@field crouched? Grip for characters that have its scenes

---@type table<string, Grip>
local GRIPS = {
  rifle = {
    aim = "aimW", fire = { "fire_a", "fire_b" },
    crouched = { aim = "crouch_aimW", fire = { "crouch_fire_a", "crouch_fire_b" } },
  },
  pistol = {
    aim = "aimP", fire = { "pistol_fire_a", "pistol_fire_b" }, model = "pistol",
    crouched = { aim = "crouch_aimP", fire = { "crouch_fire_a", "crouch_fire_b" } },
  },
  hands = { aim = "aimH", model = "grenade", crouched = { aim = "crouch_aimH" } },
}

-- Any other weapon is held like a rifle.
local WEAPONS = {
  pistol = GRIPS.pistol, blaster = GRIPS.pistol,
  grenade = GRIPS.hands, grenades = GRIPS.hands, none = GRIPS.hands,
}

---Planted legs keep their heading until the twist reaches its limit, then turn all the way back.
---@param rig md25.Rig
---@param input md25.Input
---@param state table
---@param moving boolean
local function turn(rig, input, state, moving)
  local yaw, heading, turned_at = input.yaw, state.heading, state.turned_at
  local twist = (yaw - (heading or yaw) + 180) % 360 - 180
  local side = twist < 0 and -1 or 1
  local size = twist * side
  local behind = size > 1e-9
  if turned_at then size = size - TURN_SPEED * (input.time - turned_at) end
  if size < 0 or not input.on_ground then size = 0 end
  local turning = behind and (turned_at or moving or size > MAX_TWIST + 1e-9)
  twist = side * (size < MAX_TWIST and size or MAX_TWIST)
  if turning or turned_at then state.turned_at = turning and input.time end
  if heading ~= yaw - twist then state.heading = yaw - twist end
  rig.legs.yaw, rig.torso.yaw = yaw - twist, twist
end

---@param legs md25.Part
---@param input md25.Input
---@param rate number
local function move(legs, input, rate)
  if not input.on_ground then return legs:play("jump") end
  if rate == 0 then return legs:play(input.crouched and "crouch" or "stand") end
  if input.crouched then
    if legs:has("crouch_walk") then return legs:play("crouch_walk", rate) end
    return legs:play("crouch")
  end
  local forward, left = input.forward, input.left
  if left * left > forward * forward then
    local strafe = left > 0 and "strafe_left" or "strafe_right"
    if legs:has(strafe) then return legs:play(strafe, math.abs(rate)) end
  end
  legs:play("run", rate)
end

---The latest action. A weapon is put away only once, and is back in the hand after a death.
---@param input md25.Input
---@param state table
---@param handling table|false
---@return string action
---@return number time
local function choose_action(input, state, handling)
  local action, time = md25.latest(input, ACTIONS)
  if action == "holster" and time <= state.death.start then
    action, time = "fire", input.fire.time
  end
  if handling and (action == "fire" or action == "reload" or handling.time >= time) then
    action, time = "handle", handling.time
  end
  if (action == "holster") == not state.holster then
    state.holster = action == "holster" and { count = 1, time = time }
  end
  return action, time
end

---A scene's crouched form, while crouching, if the torso has one.
---@param torso md25.Part
---@param input md25.Input
---@param scene string
---@return string
local function in_stance(torso, input, scene)
  return input.crouched and torso:has("crouch_" .. scene) and "crouch_" .. scene or scene
end

---Plays an action or a reaction, if the torso has a scene for it and it is still going on.
---@param torso md25.Part
---@param input md25.Input
---@param state table
---@param action string
---@param grip Grip
---@return boolean acting
local function act(torso, input, state, action, grip)
  if action == "fire" then
    local shots = grip.fire
    if not shots then return false end
    if not torso:has(shots[1]) then
      shots = GRIPS.rifle.fire --[[@as string[] ]]
      if not torso:has(shots[1]) then return false end
    end
    return torso:oneshot(shots, input.fire, SHOT)
  elseif action == "handle" then
    local handling = state.handling
    return handling.count > 0 and common.try(torso, handling.scene, handling, handling.options)
  end
  local drawing = action == "unholster" and not torso:has("unholster")
  local scene = in_stance(torso, input, drawing and "holster" or action)
  local event = action == "holster" and state.holster or input[action]
  return torso:has(scene) and torso:oneshot(scene, event, drawing and -1 or 1)
end

---Aims, acts and flinches, and shows what is in the hand.
---@param rig md25.Rig
---@param input md25.Input
---@param state table
---@return boolean busy whether the torso is doing more than aiming
local function use_arms(rig, input, state)
  local torso, weapon, handling = rig.torso, rig.weapon, state.handling
  handling = handling and handling.weapon and handling
  local name = handling and handling.weapon or input.weapon
  local held = WEAPONS[handling and handling.grip or name] or GRIPS.rifle
  local action, acted_at = choose_action(input, state, handling)
  if action == "fire" and not held.fire then action = "throw" end
  local grip = action == "holster" and GRIPS.hands or held
  if input.crouched and torso:has(grip.crouched.aim) then grip = grip.crouched --[[@as Grip]] end

  torso.aim = input.pitch
  torso:play(grip.aim)
  local acting = act(torso, input, state, action, grip)
  if acting and action == "throw" then -- the held item goes halfway through
    local release = torso:duration(in_stance(torso, input, "throw")) / 2
    weapon.model, weapon.hidden = "grenade", input.time - input.throw.time > release - 1e-6
    return true
  end

  weapon.model = name
  if held.model and weapon.model:lower() ~= name:lower() then weapon.model = held.model end
  weapon.hidden = name == "none" or (action == "holster" and not acting)
  local reaction, reacted_at = md25.latest(input, REACTIONS)
  return reacted_at > acted_at and act(torso, input, state, reaction, grip) or acting
end

---@param rig md25.Rig
---@param input md25.Input
---@param state table
local function die(rig, input, state)
  local deaths = rig:has("death_choke") and DEATHS_WITH_CHOKE or DEATHS
  local scene = common.choose_death(input, state.death, deaths, "death_crouch")
  if not state.heading then turn(rig, input, state, false) end
  rig:play(scene --[[@as string]], { start = state.death.start })
end

return md25.rules {
  input = common.input,

  state = {
    heading = false,   -- of the legs, once the first tick has set it
    turned_at = false, -- when they last turned, while they are catching up
    airborne = false,
    landed = { count = 0, time = 0 },
    holster = false,   -- an event, while the weapon is away
    handling = false,  -- armed.lua gives a weapon here, and a one-shot for firing and reloading
    death = { scene = false, start = -math.huge, count = 0 },
  },

  needs = {
    legs = { "stand", "jump", "land", "run", "crouch", "death_crouch", table.unpack(DEATHS) },
    torso = { "aimW", "aimP", "aimH", "pain_left", "pain_right", "throw", "holster" },
  },

  update = function(rig, input, state)
    common.notice_landing(input, state)
    if input.dead then return die(rig, input, state) end
    state.death.scene = false

    local rate, landed = common.stride_rate(input), state.landed
    turn(rig, input, state, rate ~= 0)
    move(rig.legs, input, rate)

    -- Landing and crawling take the whole body, so they give way to whatever the arms are doing.
    if use_arms(rig, input, state) then
      landed.count = 0
    elseif input.crouched then
      landed.count = 0
      local creeping = rate ~= 0 and input.on_ground
      local crawls = creeping and (rig.weapon.hidden or not rig.legs:has("crouch_walk"))
      if crawls and rig:has("crawl") then rig:play("crawl", rate) end
    elseif landed.count > 0 then
      rig:oneshot("land", landed)
    end
  end,
}
