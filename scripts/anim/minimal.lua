-- A Quake 2 player driven by hand, as in DarkPlaces: nothing but frame, frame2, lerpfrac and their
-- times. This is what part:play and part:oneshot do for you.
local md25 = require "md25"

local FADE, ATTACK_LENGTH = 0.1, 0.8 -- seconds
local ATTACKS = { "attack_a", "attack_b" } -- the same poses twice: each shot changes `frame`
local DEATHS = { "death_a", "death_b", "death_c" }

---@param input md25.Input
---@return string scene
---@return number? start if an event decides it
local function choose(input)
  if input.dead then
    return md25.cycle(DEATHS, input.die), input.die.count > 0 and input.die.time or nil
  elseif input.time - input.fire.time < ATTACK_LENGTH then
    return md25.cycle(ATTACKS, input.fire), input.fire.time
  end
  return math.abs(input.forward) + math.abs(input.left) > 10 and "run" or "stand"
end

return md25.rules {
  input = { forward = 0, left = 0, dead = false, fire = md25.event, die = md25.event },
  state = { scene = false, fade_end = 0 },

  update = function(rig, input, state)
    local body = rig.body
    local scene, start = choose(input)
    if scene ~= state.scene or (start and start ~= body.frame1time) then
      -- The old scene moves to the second slot, where it plays on as it fades.
      body.frame2, body.frame2time = body.frame, body.frame1time
      body.frame, body.frame1time = scene, start or input.time
      state.fade_end = state.scene and body.frame1time + FADE or input.time
      state.scene = scene
    end
    body.lerpfrac = math.max(0, math.min((state.fade_end - input.time) / FADE, 1))
  end,
}
