-- A skeletal player, with scenes named as Nexuiz's and Xonotic's are. If it has a `torso`, a set of
-- its bones, that aims and acts over whatever the legs do. A lone model is given one.
local md25 = require "md25"
local actions = require "common.actions"
local death = require "common.death"
local gait = require "common.gait"

local EVENTS = { "wave", "pain_left", "pain_right", "unholster", "reload", "throw", "fire" }

-- Of each list of scenes, the first that the model has is played.
local SETTINGS = {
  -- Units a second at which a gait with no @speed plays at its own rate.
  run_speed = 300, crouch_speed = 100,
  max_rate = 4, -- the most that a gait is sped up
  floor = -24,  -- the height of the soles in the model

  -- By eighths of a turn to the left, from straight ahead.
  runs = {
    { "run", "walk" }, { "forwardleft" }, { "strafeleft" }, { "backleft", "runbackwards" },
    { "runbackwards" }, { "backright", "runbackwards" }, { "straferight" }, { "forwardright" },
  },
  actions = {
    fire = { scenes = { "shoot", "fire" }, fade = 0.05 },
    reload = { scenes = { "reload" } },
    throw = { scenes = { "throw", "melee" } },
    unholster = { scenes = { "draw" } },
    wave = { scenes = { "taunt", "wave" } },
    pain_left = { scenes = { "pain1" } },
    pain_right = { scenes = { "pain2", "pain1" } },
  },
  deaths = { "die1", "die2" }, -- taken in turn. "dead1" is the corpse of "die1"
}

---Takes the gait made for the way of travel, or else the forward one, reversed if need be.
---@param legs md25.Part
---@param input md25.Input
---@param settings table
local function run(legs, input, settings)
  local speed = input.crouched and settings.crouch_speed or settings.run_speed
  local options = { speed = speed, max_rate = settings.max_rate }
  local eighth = math.floor(math.atan(input.left, input.forward) / (math.pi / 4) + 0.5) % 8
  local directed, forward = legs:first(settings.runs[eighth + 1]), legs:first(settings.runs[1])
  if input.crouched and legs:has("duckwalk") then
    gait.stride(legs, "duckwalk", gait.signed_speed(input), options)
  elseif directed then
    gait.stride(legs, directed, gait.speed(input), options)
  else
    gait.stride(legs, forward or "idle", gait.signed_speed(input), options)
  end
end

---@param legs md25.Part
---@param input md25.Input
---@param settings table
local function move(legs, input, settings)
  local jump = not input.on_ground and legs:first { input.crouched and "duckjump", "jump" }
  if jump then
    legs:play(jump)
  elseif gait.speed(input) > 0 then
    run(legs, input, settings)
  else
    legs:play(input.crouched and legs:first { "duckidle", "duck" } or "idle")
  end
end

---@param part md25.Part
---@param input md25.Input
---@param settings table
local function act(part, input, settings)
  local name, event = actions.latest(input, EVENTS)
  local action = settings.actions[name]
  actions.play(part, action.scenes, event, { fade = action.fade })
end

---What a lone model begins while it stands still takes its whole body, and ends if it moves off.
---@param legs md25.Part
---@param torso md25.Part
---@param input md25.Input
---@param action { time: number, whole: boolean }
---@param settings table
local function act_alone(legs, torso, input, action, settings)
  local stands = input.on_ground and not input.crouched and gait.speed(input) == 0
  local _, event = actions.latest(input, EVENTS)
  if event.time ~= action.time then action.time, action.whole = event.time, stands end
  if not action.whole then
    act(torso, input, settings)
  elseif stands then
    act(legs, input, settings)
  end
end

---@param legs md25.Part
---@param input md25.Input
---@param state table
---@param settings table
local function die(legs, input, state, settings)
  local fall = legs:first { state.death.scene, settings.deaths[1] }
  if fall then death.play(legs, state.death, fall, (fall:gsub("die", "dead"))) end
  death.lie(legs, input, state.death, settings.floor)
end

return md25.rules {
  input = require("player_common").input,
  settings = SETTINGS,
  state = { death = death.state, action = { time = -math.huge, whole = false } },

  update = function(rig, input, state, settings)
    local legs, torso = rig:part("legs") or rig:root(), rig:part("torso")
    if torso and not torso:has("inherit") then torso = nil end -- it is a model, not a set of bones
    local dead, change = death.update(input, state.death, settings.deaths)
    if change == "falls" then legs.yaw = input.yaw end
    if change == "rises" then death.stand(legs) end
    if torso then
      torso:play("inherit")
      torso.aim = dead and 0 or input.pitch
    end
    if dead then return die(legs, input, state, settings) end

    legs.yaw, legs.aim = input.yaw, torso and 0 or input.pitch
    move(legs, input, settings)
    if not torso then return act(legs, input, settings) end
    -- The `rig` passes over a lone model's torso, and so has `inherit` only with a character.lua's.
    if rig:has("inherit") then return act(torso, input, settings) end
    act_alone(legs, torso, input, state.action, settings)
  end,
}
