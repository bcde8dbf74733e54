local md25 = require "md25"

return md25.rules {
  extends = require "walking",
  input = { pitch = 0, weapon = "gun", fire = md25.event, die = md25.event, raw = false },
  state = { shots = 0, luck = { first = false } },
  before = function(rig, input) rig.rider:prefix { input.weapon } end,
  update = function(rig, input, state)
    state.luck.first = state.luck.first or math.random(90)
    rig.body.yaw, rig.rider.aim = state.luck.first, input.pitch
    rig.rider:play("ready", { fade = 0.2 })
    rig.shadow.hidden = not rig.rider:oneshot({ "fire_a", "fire_b" }, input.fire)
    if input.fire.count > state.shots then
      state.shots = input.fire.count
      rig:cue(md25.cycle({ "odd", "even" }, input.fire), input.fire.time)
    end
    if input.raw then
      rig.body.frame, rig.body.frame2 = "stand", "run"
      rig.body.lerpfrac, rig.body.frame2time = rig.body:duration "run", 1
    end
    local latest, time = md25.latest(input, { "die", "fire" })
    if latest == "die" and rig:has "die" then rig:play("die", { start = time }) end
  end,
}
