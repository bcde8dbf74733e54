-- A Quake 3 player: legs and a torso with the scenes of animation.cfg, and a head and gun on tags.
local md25 = require "md25"
local common = require "player_common"
local angles = require "quake3_angles"

local DEATHS = { "BOTH_DEATH1", "BOTH_DEATH2", "BOTH_DEATH3" }
local ACTIONS = { "holster", "unholster", "reload", "throw", "fire" }
local WALK_RATE = 0.6 -- of a run; anything slower is a walk
local DROP_TIME = 0.2 -- seconds from starting to lower a gun to its leaving the hand
local SHOT = { fade = 0.05 }

-- Quake 3's own names for its guns need no entry.
local MODELS = {
  rifle = "plasma", pistol = "shotgun", blaster = "shotgun", sshotgun = "shotgun",
  chaingun = "machinegun", hyperblaster = "plasma", rlauncher = "rocketl",
  glauncher = "grenadel", grenade = "grenadel", grenades = "grenadel",
}

---Plays a scene that a sidecar may leave out, or else another.
---@param part md25.Part
---@param scene string
---@param otherwise string
---@param rate? number
local function prefer(part, scene, otherwise, rate)
  part:play(part:has(scene) and scene or otherwise, rate)
end

---@param legs md25.Part
---@param input md25.Input
---@param state table
---@param rate number
local function move(legs, input, state, rate)
  local back, pace = rate < 0, math.abs(rate)
  if not input.on_ground then
    if not state.airborne then state.backflip = back end
    prefer(legs, state.backflip and "LEGS_JUMPB" or "LEGS_JUMP", "LEGS_JUMP")
  elseif rate == 0 then
    local standing = state.angles.legs.swinging and "LEGS_TURN" or "LEGS_IDLE"
    prefer(legs, input.crouched and "LEGS_IDLECR" or standing, "LEGS_IDLE")
  elseif input.crouched then
    prefer(legs, back and "LEGS_BACKCR" or "LEGS_WALKCR", "LEGS_RUN", pace)
  elseif pace < WALK_RATE then
    prefer(legs, back and "LEGS_BACKWALK" or "LEGS_WALK", "LEGS_RUN", 2 * pace)
  else
    prefer(legs, back and "LEGS_BACK" or "LEGS_RUN", "LEGS_RUN", pace)
  end
  common.notice_landing(input, state)
  if input.crouched then state.landed.count = 0 end
  common.try(legs, state.backflip and "LEGS_LANDB" or "LEGS_LAND", state.landed)
end

---Changes weapon by lowering one and raising the next. Reloading does that with the same one.
---@param torso md25.Part
---@param input md25.Input
---@param state table
---@param action string
---@return boolean busy
local function change_weapon(torso, input, state, action)
  local stowed = action == "holster" and input.holster.time > state.death.start
  local wanted, drop = stowed and "none" or input.weapon, state.drop
  state.held = state.held or wanted
  local reloads = action == "reload" and input.reload.time > drop.time
  if wanted ~= (state.wanted or wanted) or reloads then
    drop.count, drop.time = drop.count + 1, input.time - (state.held == "none" and DROP_TIME or 0)
    if reloads then drop.time = math.max(drop.time, input.reload.time) end
  end
  state.wanted = wanted
  if input.time < drop.time + DROP_TIME - 1e-9 then
    return common.try(torso, "TORSO_DROP", drop)
  end
  state.held = wanted
  return common.try(torso, "TORSO_RAISE", { count = drop.count, time = drop.time + DROP_TIME })
end

---@param rig md25.Rig
---@param input md25.Input
---@param state table
---@return boolean busy whether the torso does more than stand
local function use_arms(rig, input, state)
  local torso, action = rig.torso, md25.latest(input, ACTIONS)
  local melee = state.held == "gauntlet" or state.held == "none"
  prefer(torso, melee and "TORSO_STAND2" or "TORSO_STAND", "TORSO_STAND")
  local waves = input.wave.time > input[action].time
  local busy = waves and common.try(torso, "TORSO_GESTURE", input.wave)
  busy = change_weapon(torso, input, state, action) or busy
  if (action == "fire" or action == "throw") and not waves then
    local shot = (melee or action == "throw") and "TORSO_ATTACK2" or "TORSO_ATTACK"
    local variants = torso:has(shot .. "_B") and { shot, shot .. "_B" } or shot
    busy = common.try(torso, variants, input[action], SHOT) or busy
  end
  return busy
end

---@param rig md25.Rig
---@param weapon string
local function show(rig, weapon)
  local model = MODELS[weapon] or weapon
  rig.weapon.model, rig.weapon.hidden = model, weapon == "none"
  rig.barrel.model = rig.weapon.model
  rig.barrel.hidden = rig.weapon.hidden or rig.barrel.model ~= rig.weapon.model
end

return md25.rules {
  input = common.input,

  state = {
    angles = angles.state,
    airborne = false, backflip = false,
    landed = { count = 0, time = 0 },
    held = false, wanted = false, -- weapons: in the hand, and asked for
    drop = { count = 0, time = -1e9 },
    death = { scene = false, start = -math.huge, count = 0 },
  },

  needs = {
    legs = { "LEGS_IDLE", "LEGS_RUN", "LEGS_JUMP", table.unpack(DEATHS) },
    torso = { "TORSO_STAND", "TORSO_ATTACK" },
  },

  update = function(rig, input, state)
    local respawns = state.death.scene and not input.dead
    local death, falls = common.choose_death(input, state.death, DEATHS)
    if respawns then angles.reset(state.angles) end
    if death then
      rig:play(death, { start = state.death.start })
      angles.straighten(rig, input, state.angles, falls)
      return show(rig, "none")
    end
    local rate = common.stride_rate(input)
    local busy = use_arms(rig, input, state)
    local standing = rate == 0 and input.on_ground and not input.crouched
    angles.turn(rig, input, state.angles, busy or not standing)
    move(rig.legs, input, state, rate)
    show(rig, state.held)
  end,
}
