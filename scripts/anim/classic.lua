-- A lone Quake 2 player of 198 poses. One scene plays at a time, and a tick's last call wins, so
-- they come in rising order of importance: moving, gestures, jumping, pain, weapons, death.
local md25 = require "md25"
local common = require "player_common"

local DEATHS = { "death_a", "death_b", "death_c" }
local ATTACKS = { "attack_a", "attack_b" } -- variants, so that each shot changes `frame`
local CROUCH_ATTACKS = { "crouch_attack_a", "crouch_attack_b" }
local ACTIONS = { "holster", "unholster", "throw", "fire" }
local PAINS = { "pain_left", "pain_right" }
local try = common.try

---@param body md25.Part
---@param input md25.Input
---@param state table
local function move(body, input, state)
  local rate = common.stride_rate(input)
  local scene = rate == 0 and "stand" or "run"
  local crouched = rate == 0 and "crouch" or "crouch_walk"
  body:play(input.crouched and body:has(crouched) and crouched or scene, rate == 0 and 1 or rate)
  if input.crouched then return end
  try(body, "wave", input.wave)
  try(body, "land", state.landed)
  if not input.on_ground and body:has("jump") then body:play("jump") end
end

---Quake 2 has no scenes of its own for throwing or changing weapon: it borrows others, backwards.
---@param body md25.Part
---@param input md25.Input
local function act(body, input)
  local low, action = input.crouched, md25.latest(input, ACTIONS)
  local pain = md25.latest(input, PAINS)
  try(body, low and "crouch_pain" or pain, input[pain])
  if action == "fire" then
    try(body, low and CROUCH_ATTACKS or ATTACKS, input.fire)
  elseif action == "throw" then
    try(body, low and "crouch_throw" or "throw", input.throw, low and 1 or -1)
  else
    try(body, low and "crouch_pain" or "unholster", input[action], action == "holster" and -1 or 1)
  end
end

return md25.rules {
  input = common.input,

  state = {
    airborne = false,
    landed = { count = 0, time = 0 },
    death = { scene = false, start = 0, count = 0 },
  },

  needs = { body = { "stand", "run" } },

  update = function(rig, input, state)
    local body = rig.body
    common.notice_landing(input, state)
    local death, falls = common.choose_death(input, state.death, DEATHS, "death_crouch")
    if death and body:has(death) then
      body:play(death, { start = state.death.start })
      body.yaw, body.pitch = falls and input.yaw or body.yaw, 0
      return
    end
    body.yaw, body.pitch = input.yaw, input.pitch / 3
    move(body, input, state)
    act(body, input)
  end,
}
