-- A Quake 3 player: legs and a torso with the scenes of animation.cfg, and a head and gun on tags.
-- Of the calls that play a scene on a part, a tick's last one wins.
local md25 = require "md25"
local actions = require "common.actions"
local angles = require "quake3_angles"
local death = require "common.death"
local gait = require "common.gait"
local landing = require "common.landing"
local weapons = require "common.weapons"

local HANDLING = { "holster", "unholster", "reload", "throw", "fire" }

local SETTINGS = {
  walk_below = 180, -- units a second
  max_rate = 4,     -- the most that a gait is sped up
  drop_time = 0.2,  -- seconds from starting to lower a gun to its leaving the hand
  shot_fade = 0.05, -- seconds
  floor = -24,      -- the height of the soles in the model
  angles = angles.settings,

  -- `speed` is the ground speed at which they play at their own rate, if they have no @speed.
  gaits = {
    run = { forward = "LEGS_RUN", back = "LEGS_BACK", speed = 300 },
    walk = { forward = "LEGS_WALK", back = "LEGS_BACKWALK", speed = 150 },
    crouch = { forward = "LEGS_WALKCR", back = "LEGS_BACKCR", speed = 100 },
  },
  deaths = { "BOTH_DEATH1", "BOTH_DEATH2", "BOTH_DEATH3" },

  -- Folders of models/weapons2. Quake 3's own names for its guns need no entry.
  models = {
    rifle = "plasma", pistol = "shotgun", grenade = "grenadel", sshotgun = "shotgun",
    chaingun = "machinegun", hyperblaster = "plasma", rlauncher = "rocketl", glauncher = "grenadel",
  },
  melee = { gauntlet = true, none = true }, -- what is swung, not fired
}

---@param legs md25.Part
---@param input md25.Input
---@param velocity number units a second, and negative while backing
---@param settings table
local function run(legs, input, velocity, settings)
  local speed, gaits = math.abs(velocity), settings.gaits
  local chosen = input.crouched and gaits.crouch
    or speed < settings.walk_below and gaits.walk or gaits.run
  local scene = velocity < 0 and chosen.back or chosen.forward
  local options = { speed = chosen.speed, max_rate = settings.max_rate }
  gait.stride(legs, legs:first(scene) or "LEGS_RUN", speed, options)
end

---@param legs md25.Part
---@param input md25.Input
---@param speed number negative while backing
---@param state table
---@param settings table
local function move(legs, input, speed, state, settings)
  if not input.on_ground then
    if not state.airborne then state.backflip = speed < 0 end
    legs:play(state.backflip and legs:first("LEGS_JUMPB") or "LEGS_JUMP")
  elseif speed ~= 0 then
    run(legs, input, speed, settings)
  elseif input.crouched then
    legs:play(legs:first("LEGS_IDLECR") or "LEGS_IDLE")
  else
    legs:play(state.angles.legs.swinging and legs:first("LEGS_TURN") or "LEGS_IDLE")
  end
  local landed = landing.update(input, state, speed ~= 0 or input.crouched)
  actions.play(legs, state.backflip and "LEGS_LANDB" or "LEGS_LAND", landed)
end

---Starts to lower the gun when another is wanted, or for a reload.
---@param input md25.Input
---@param state table
---@param settings table
local function notice_change(input, state, settings)
  local wanted = actions.holstered(input, state.death) and "none" or input.weapon
  local drop = state.drop
  if not state.held then state.held, state.wanted = wanted, wanted end
  if wanted ~= state.wanted then
    local head_start = state.held == "none" and settings.drop_time or 0 -- nothing to lower
    drop.count, drop.time = drop.count + 1, input.time - head_start
    state.wanted = wanted
  end
  if input.reload.time > drop.time and md25.latest(input, HANDLING) == "reload" then
    drop.count, drop.time = drop.count + 1, input.reload.time
  end
end

---Lowers the gun in the hand, then raises the one that is wanted.
---@param torso md25.Part
---@param state table
---@param settings table
---@return boolean busy
local function change_weapon(torso, state, settings)
  local drop = state.drop
  if md25.within(drop, settings.drop_time) then return actions.play(torso, "TORSO_DROP", drop) end
  state.held = state.wanted
  local raise = { count = drop.count, time = drop.time + settings.drop_time }
  return actions.play(torso, "TORSO_RAISE", raise)
end

---@param torso md25.Part
---@param input md25.Input
---@param state table
---@param settings table
---@return boolean busy whether the torso does more than stand
local function use_arms(torso, input, state, settings)
  local melee = settings.melee[state.held]
  torso:play(melee and torso:first("TORSO_STAND2") or "TORSO_STAND")

  local action, event = actions.latest(input, HANDLING)
  if input.wave.time > event.time then action = "wave" end
  local waving = action == "wave" and actions.play(torso, "TORSO_GESTURE", input.wave)
  local changing = change_weapon(torso, state, settings)
  local attack = (melee or action == "throw") and "TORSO_ATTACK2" or "TORSO_ATTACK"
  local attacking = (action == "fire" or action == "throw")
    and actions.play(torso, attack, event, { fade = settings.shot_fade })
  return waving or changing or attacking
end

---Shows a gun, with its barrel if it has one.
---@param rig md25.Rig
---@param name string
---@param settings table
local function show(rig, name, settings)
  local weapon, barrel = rig.weapon, rig.barrel
  weapons.show(weapon, weapons.find(settings.models, name) or name)
  local model = weapon.model
  barrel.model = model
  barrel.hidden = weapon.hidden or barrel.model ~= model
end

return md25.rules {
  input = require("player_common").input,
  settings = SETTINGS,

  state = {
    angles = angles.state,
    airborne = false,
    backflip = false, -- whether the last jump began backwards
    landed = landing.state,
    held = false, wanted = false,      -- weapons: in the hand, and asked for
    drop = { count = 0, time = -1e9 }, -- an event: the gun starts down
    death = death.state,
  },

  needs = {
    legs = { "LEGS_IDLE", "LEGS_RUN", "LEGS_JUMP", "BOTH_DEATH1", "BOTH_DEATH2", "BOTH_DEATH3" },
    torso = { "TORSO_STAND", "TORSO_ATTACK" },
  },

  update = function(rig, input, state, settings)
    local fall, change = death.update(input, state.death, settings.deaths)
    if change == "falls" then angles.fall(rig, input, state.angles) end
    if fall then
      death.play(rig, state.death, fall)
      death.lie(rig.legs, input, state.death, settings.floor)
      angles.straighten(rig, state.angles, settings.angles)
      return show(rig, "none", settings)
    end
    if change == "rises" then
      death.stand(rig.legs)
      angles.reset(state.angles)
    end

    notice_change(input, state, settings)
    local busy = use_arms(rig.torso, input, state, settings)
    local speed = gait.signed_speed(input)
    local restless = busy or speed ~= 0 or input.crouched or not input.on_ground
    angles.turn(rig, input, state.angles, restless, settings.angles)
    move(rig.legs, input, speed, state, settings)
    show(rig, state.held, settings)
  end,
}
