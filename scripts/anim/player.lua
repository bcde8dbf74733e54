-- An MD2.5 player: legs that run and trail the view, and a torso that aims and acts.
-- The head and weapon follow the torso. Of the calls that play a scene, a tick's last one wins.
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
  local twist = (input.yaw - (state.heading or input.yaw) + 180) % 360 - 180
  local behind = math.abs(twist) > 1e-9
  if state.turned_at then
    local step = TURN_SPEED * (input.time - state.turned_at)
    twist = twist - math.max(-step, math.min(twist, step))
  end
  if not input.on_ground then twist = 0 end
  local turning = behind and (state.turned_at or moving or math.abs(twist) > MAX_TWIST + 1e-9)
  twist = math.max(-MAX_TWIST, math.min(twist, MAX_TWIST))
  state.heading, state.turned_at = input.yaw - twist, turning and input.time
  rig.legs.yaw, rig.torso.yaw = state.heading, twist
end

---@param legs md25.Part
---@param input md25.Input
---@param rate number
local function move(legs, input, rate)
  local strafe = input.left > 0 and "strafe_left" or "strafe_right"
  if not input.on_ground then
    legs:play("jump")
  elseif input.crouched and rate ~= 0 and legs:has("crouch_walk") then
    legs:play("crouch_walk", rate)
  elseif input.crouched then
    legs:play("crouch")
  elseif rate == 0 then
    legs:play("stand")
  elseif math.abs(input.left) > math.abs(input.forward) and legs:has(strafe) then
    legs:play(strafe, math.abs(rate))
  else
    legs:play("run", rate)
  end
end

---The latest action. A weapon is put away only once, and is back in the hand after a death.
---@param input md25.Input
---@param state table
---@param held Grip
---@return string action
---@return number time
local function choose_action(input, state, held)
  local action, holster, handling = common.latest(input, ACTIONS), state.holster, state.handling
  if action == "holster" and input.holster.time <= state.death.start then action = "fire" end
  local time = input[action].time
  if handling.weapon and (action == "fire" or action == "reload" or handling.time >= time) then
    action, time = "handle", handling.time
  end
  if holster.count == 0 then holster.time = input.holster.time end
  holster.count = action == "holster" and 1 or 0
  return action == "fire" and not held.fire and "throw" or action, time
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
  if action == "handle" then
    local handling = state.handling
    return handling.count > 0 and common.try(torso, handling.scene, handling, handling.options)
  elseif action ~= "fire" then
    local drawing = action == "unholster" and not torso:has("unholster")
    local scene = in_stance(torso, input, drawing and "holster" or action)
    local event = action == "holster" and state.holster or input[action]
    return torso:has(scene) and torso:oneshot(scene, event, drawing and -1 or 1)
  end
  local shots = grip.fire
  if shots and not torso:has(shots[1]) then shots = GRIPS.rifle.fire end
  return shots ~= nil and torso:has(shots[1]) and torso:oneshot(shots, input.fire, SHOT)
end

---Aims, acts and flinches, and shows what is in the hand.
---@param rig md25.Rig
---@param input md25.Input
---@param state table
---@return boolean busy whether the torso is doing more than aiming
local function use_arms(rig, input, state)
  local torso, weapon = rig.torso, rig.weapon
  local name = state.handling.weapon or input.weapon
  local held = WEAPONS[state.handling.grip or name] or GRIPS.rifle
  local action, acted_at = choose_action(input, state, held)
  local reaction = common.latest(input, REACTIONS)
  local grip = action == "holster" and GRIPS.hands or held
  if input.crouched and torso:has(grip.crouched.aim) then grip = grip.crouched --[[@as Grip]] end

  torso.aim = input.pitch
  torso:play(grip.aim)
  local acting = act(torso, input, state, action, grip)
  local throwing = acting and action == "throw"
  local may_react = not throwing and input[reaction].time > acted_at
  local reacting = may_react and act(torso, input, state, reaction, grip)

  if throwing then -- the held item goes halfway through
    local release = torso:duration(in_stance(torso, input, "throw")) / 2
    weapon.model, weapon.hidden = "grenade", input.time - input.throw.time > release - 1e-6
  else
    weapon.model = name
    if weapon.model:lower() ~= name:lower() then weapon.model = held.model end
    weapon.hidden = name == "none" or (action == "holster" and not acting)
  end
  return acting or reacting
end

return md25.rules {
  input = common.input,

  state = {
    heading = false,   -- of the legs, once the first tick has set it
    turned_at = false, -- when they last turned, while they are catching up
    airborne = false,
    landed = { count = 0, time = 0 },
    holster = { count = 0, time = 0 },
    -- armed.lua names a weapon here, and then gives a one-shot in place of firing and reloading.
    handling = { weapon = false, grip = false, scene = "", count = 0, time = -1e9, options = {} },
    death = { scene = false, start = -math.huge, count = 0 },
  },

  needs = {
    legs = { "stand", "jump", "land", "run", "crouch", "death_crouch", table.unpack(DEATHS) },
    torso = { "aimW", "aimP", "aimH", "pain_left", "pain_right", "throw", "holster" },
  },

  update = function(rig, input, state)
    common.notice_landing(input, state)
    local deaths = input.dead and rig:has("death_choke") and DEATHS_WITH_CHOKE or DEATHS
    local death = common.choose_death(input, state.death, deaths, "death_crouch")
    if death then
      if not state.heading then turn(rig, input, state, false) end
      rig:play(death, { start = state.death.start })
      return
    end

    local rate = common.stride_rate(input)
    turn(rig, input, state, rate ~= 0)
    move(rig.legs, input, rate)
    local busy = use_arms(rig, input, state)

    -- Landing and crawling take the whole body, so they give way to whatever the arms are doing.
    if busy or input.crouched then state.landed.count = 0 end
    rig:oneshot("land", state.landed)
    local creeping = input.crouched and input.on_ground and rate ~= 0 and not busy
    if creeping and rig:has("crawl") and (rig.weapon.hidden or not rig.legs:has("crouch_walk")) then
      rig:play("crawl", rate)
    end
  end,
}
