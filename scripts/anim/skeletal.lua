-- A skeletal player, with scenes named as Nexuiz's and Xonotic's are. If it has a `torso`, a set of
-- the bones of its `legs`, that aims and acts over whatever the legs do. A lone model does one
-- thing at a time.
local md25 = require "md25"
local common = require "player_common"

local DEATHS = { "die1", "die2" }
local EVENTS = { "wave", "pain_left", "pain_right", "unholster", "reload", "throw", "fire" }
local SHOT = { fade = 0.05 }

-- The first scene of each list that the model has is played.
local ACTIONS = {
  wave = { "taunt", "wave" }, pain_left = { "pain1" }, pain_right = { "pain2", "pain1" },
  unholster = { "draw" }, reload = { "reload" }, throw = { "throw", "melee" },
  fire = { "shoot", "fire" },
}
local RUNS = { -- by eighths of a turn to the left
  [0] = { "run", "walk" }, { "forwardleft" }, { "strafeleft" }, { "backleft", "runbackwards" },
  { "runbackwards" }, { "backright", "runbackwards" }, { "straferight" }, { "forwardright" },
}
local JUMPS, CROUCHED_JUMPS = { "jump" }, { "duckjump", "jump" }
local CROUCHES, CREEPS = { "duckidle", "duck" }, { "duckwalk" }

---@param part md25.Part
---@param scenes string[]
---@return string?
local function first_of(part, scenes)
  for _, scene in ipairs(scenes) do
    if part:has(scene) then return scene end
  end
end

---@param legs md25.Part
---@param input md25.Input
local function move(legs, input)
  local rate = common.stride_rate(input)
  local jump = not input.on_ground and first_of(legs, input.crouched and CROUCHED_JUMPS or JUMPS)
  local crouch = input.crouched and first_of(legs, rate == 0 and CROUCHES or CREEPS)
  local eighth = math.floor(math.atan(input.left, input.forward) / (math.pi / 4) + 0.5) % 8
  local run = first_of(legs, RUNS[eighth])
  if jump then
    legs:play(jump)
  elseif rate == 0 then
    legs:play(crouch or "idle")
  elseif run and not crouch then
    legs:play(run, math.abs(rate))
  else
    legs:play(crouch or first_of(legs, RUNS[0]) or "idle", rate)
  end
end

---A scene with "_b" after its name is its second variant.
---@param part md25.Part
---@param input md25.Input
local function act(part, input)
  local event = md25.latest(input, EVENTS)
  local scene = input[event].count > 0 and first_of(part, ACTIONS[event])
  if not scene then return end
  local variants = part:has(scene .. "_b") and { scene, scene .. "_b" } or scene
  part:oneshot(variants, input[event], event == "fire" and SHOT or nil)
end

---A fall holds its last pose even if its scene loops, and "dead1" may follow "die1".
---@param legs md25.Part
---@param fall string
---@param start number
local function die(legs, fall, start)
  if not legs:has(fall) then fall = DEATHS[1] end
  local corpse = fall:gsub("die", "dead")
  if legs:has(corpse) then legs:play(corpse) end
  common.try(legs, fall, { count = 1, time = start })
end

return md25.rules {
  input = common.input,

  state = {
    legs = false, torso = false, -- the names of the parts, once the first tick has found them
    death = { scene = false, start = 0, count = 0 },
  },

  update = function(rig, input, state)
    if not state.legs then
      for name in pairs(rig) do
        if not state.legs or name == "legs" then state.legs = name end
        if name == "torso" and rig.torso:has("inherit") then state.torso = name end
      end
    end
    local legs, torso = rig[state.legs or "legs"], state.torso and rig.torso
    local death, falls = common.choose_death(input, state.death, DEATHS)
    if torso then
      torso:play("inherit")
      torso.aim = death and 0 or input.pitch
    end
    if death then
      legs.yaw = falls and input.yaw or legs.yaw
      return die(legs, death, state.death.start)
    end
    legs.yaw, legs.aim = input.yaw, torso and 0 or input.pitch
    move(legs, input)
    act(torso or legs, input)
  end,
}
