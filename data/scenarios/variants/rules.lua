-- The stock player, with a switch that takes the rifle's firing variants away.
local md25 = require "md25"

return md25.rules {
  extends = require "player",
  input = { variants = true },

  update = function(rig, input)
    if not input.variants then rig.torso:oneshot("fire_a", input.fire, { fade = 0.05 }) end
  end,
}
