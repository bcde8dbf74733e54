-- A Quake 2 player driven by hand, as in DarkPlaces: nothing but frame, frame2, lerpfrac and their
-- times. This is what part:play and part:oneshot do for you.
local md25 = require "md25"

---@param input md25.Input
---@param settings table
---@return string scene
---@return number? start if an event decides it
local function choose(input, settings)
  if input.dead then
    return md25.cycle(settings.deaths, input.die), input.die.count > 0 and input.die.time or nil
  elseif md25.within(input.fire, settings.attack_time) then
    return md25.cycle(settings.attacks, input.fire), input.fire.time
  end
  local moving = math.abs(input.forward) + math.abs(input.left) > settings.still_speed
  return moving and "run" or "stand"
end

return md25.rules {
  input = { forward = 0, left = 0, dead = false, fire = md25.event, die = md25.event },
  state = { scene = false, fade_end = 0 },

  settings = {
    fade = 0.1, attack_time = 0.8,        -- seconds
    still_speed = 10,                     -- units a second
    attacks = { "attack_a", "attack_b" }, -- the same poses twice: each shot changes `frame`
    deaths = { "death_a", "death_b", "death_c" },
  },

  update = function(rig, input, state, settings)
    local body, fade = rig.body, settings.fade
    local scene, start = choose(input, settings)
    if scene ~= state.scene or (start and start ~= body.frame1time) then
      -- The old scene moves to the second slot, where it plays on as it fades.
      body.frame2, body.frame2time = body.frame, body.frame1time
      body.frame, body.frame1time = scene, start or input.time
      state.fade_end = state.scene and body.frame1time + fade or input.time
      state.scene = scene
    end
    -- Reading the time keeps an actor awake, so it is read only during a fade.
    local fading = md25.within(state.fade_end - fade, fade)
    body.lerpfrac = fading and math.min((state.fade_end - input.time) / fade, 1) or 0
  end,
}
