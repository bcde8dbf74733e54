-- Rules for a lone model, which take it for one part.
local md25 = require "md25"

return md25.rules {
  input = { moving = false, fire = md25.event },
  update = function(rig, input)
    rig:play(input.moving and "run" or "idle")
    rig:oneshot("shoot", input.fire)
    for _, part in pairs(rig) do part.yaw = input.moving and 20 or 0 end
  end,
}
