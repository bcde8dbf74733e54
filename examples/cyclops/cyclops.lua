local md25 = require "md25"
local EVENT, FADE, FIDGETS = md25.event, 0.15, { "fidget1", "fidget2", "fidget3" }
local FREE = { "idle", "fidget", "move", "turn" }
local function once(name) return { name = name, scene = name, fade = FADE, after = "idle" } end
local function off(input, state) return md25.wrap(input.yaw - state.heading) end
local function askew(input, state) return math.abs(off(input, state)) > 40 end
local function steer(rig, input, state)
  state.heading = md25.approach(state.heading, state.heading + off(input, state), 150)
  rig.body.yaw = state.heading
  if input.forward ~= 0 then rig.body:move({ "walk", "run" }, input.forward, { fade = FADE }) end
end
return md25.rules {
  input = { forward = 0, yaw = 0, dead = false, alert = EVENT, attack = EVENT, pain = EVENT },
  state = { heading = 0 },
  machines = { { name = "mood", states = {
    { name = "idle", scene = "idle", fade = FADE, timeout = { 2, 5 }, after = "fidget" },
    { name = "fidget", scene = FIDGETS, random = true, fade = FADE, after = "idle" },
    { name = "move", update = steer },
    { name = "turn", scene = "turn", fade = FADE, update = steer },
    { name = "death", scene = "death", fade = FADE },
    once "alert", once "hit1", once "hit2", once "hit3", once "pain", once "rise",
  }, transitions = {
    { to = "death", when = "dead" },
    { from = "death", to = "rise", unless = "dead" },
    { from = { "idle", "fidget", "move", "turn", "alert", "hit1" }, to = "pain", on = "pain" },
    { from = FREE, to = "hit1", on = "attack" },
    { from = "hit1", to = "hit2", on = "attack", at = "cancel_open" },
    { from = "hit2", to = "hit3", on = "attack", at = "cancel_open" },
    { from = FREE, to = "alert", on = "alert" },
    { from = { "idle", "fidget", "turn" }, to = "move", when = "forward" },
    { from = "move", to = "idle", unless = "forward" },
    { from = { "idle", "fidget" }, to = "turn", when = askew },
    { from = "turn", to = "idle", when = function(...) return math.abs(off(...)) <= 1 end },
  } } },
}
