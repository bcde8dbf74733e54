-- A lone Quake 2 player of 198 poses. One scene plays at a time, and a tick's last call wins, so
-- they come in rising order of importance: moving, waving, landing, jumping, pain, the weapon.
local md25 = require "md25"
local actions = require "common.actions"
local death = require "common.death"
local gait = require "common.gait"
local landing = require "common.landing"

local PAINS = { "pain_left", "pain_right" }
local HANDLING = { "holster", "unholster", "throw", "fire" }

local SETTINGS = {
  pitch_share = 1 / 3, -- how much of the view's pitch the body shows
  max_rate = 4,        -- the most that a gait is sped up
  floor = -24,         -- the height of the soles in the model

  -- `speed` is the ground speed at which `gait` plays at its own rate, if it has no @speed.
  -- An event's scene stands for all its variants: attack_a, attack_b and so on.
  -- Quake 2 has no scenes for throwing or for lowering a weapon, so it plays others backwards.
  standing = {
    still = "stand", gait = "run", speed = 300,
    fire = { scene = "attack" },
    throw = { scene = "throw", rate = -1 },
    holster = { scene = "unholster", rate = -1 },
    unholster = { scene = "unholster" },
    pain_left = { scene = "pain_left" },
    pain_right = { scene = "pain_right" },
    die = { scene = "death" },
  },
  crouched = {
    still = "crouch", gait = "crouch_walk", speed = 100,
    fire = { scene = "crouch_attack" },
    throw = { scene = "crouch_throw" },
    holster = { scene = "crouch_pain", rate = -1 },
    unholster = { scene = "crouch_pain" },
    pain_left = { scene = "crouch_pain" },
    pain_right = { scene = "crouch_pain" },
    die = { scene = "death_crouch" },
  },
}

---@param body md25.Part
---@param speed number units a second, and negative while backing
---@param stance table
---@param max_rate number
local function move(body, speed, stance, max_rate)
  if speed == 0 then return body:play(body:first(stance.still) or "stand") end
  local options = { speed = stance.speed, max_rate = max_rate }
  gait.stride(body, body:first(stance.gait) or "run", speed, options)
end

---Waves, lands and jumps, for none of which Quake 2 has a crouched scene.
---@param body md25.Part
---@param input md25.Input
---@param landed md25.Event
local function act_upright(body, input, landed)
  actions.play(body, "wave", input.wave)
  actions.play(body, "land", landed)
  if not input.on_ground and body:has("jump") then body:play("jump") end
end

---Plays what a stance has for the latest of some events.
---@param body md25.Part
---@param input md25.Input
---@param stance table
---@param events string[]
local function act(body, input, stance, events)
  local name, event = actions.latest(input, events)
  local action = stance[name]
  actions.play(body, action.scene, event, action.rate)
end

return md25.rules {
  input = require("player_common").input,
  settings = SETTINGS,
  state = { airborne = false, landed = landing.state, death = death.state },
  needs = { body = { "stand", "run" } },

  update = function(rig, input, state, settings)
    local body = rig.body
    local stance = input.crouched and settings.crouched or settings.standing
    local speed = gait.signed_speed(input)
    local landed = landing.update(input, state, speed ~= 0)
    local falls = input.dead
      and body:variants { stance.die.scene, settings.standing.die.scene, "stand" }
    local fall, change = death.update(input, state.death, falls)
    if change == "falls" then body.yaw = input.yaw end
    if change == "rises" then death.stand(body) end
    if fall then
      if body:has(fall) then death.play(body, state.death, fall) end
      return death.lie(body, input, state.death, settings.floor)
    end

    body.yaw, body.pitch = input.yaw, input.pitch * settings.pitch_share
    move(body, speed, stance, settings.max_rate)
    if not input.crouched then act_upright(body, input, landed) end
    act(body, input, stance, PAINS)
    act(body, input, stance, HANDLING)
  end,
}
