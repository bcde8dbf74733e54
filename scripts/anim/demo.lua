-- The demo trooper: the stock player with weapons, a flag and three whole-body scenes of its own.
local md25 = require "md25"

return md25.rules {
  extends = require "demo_weapons", -- its update runs first; what is played here wins
  input = { flag = false, climbing = false, swimming = false, sitting = false, bare_arms = false },

  update = function(rig, input)
    rig.flag.hidden = not input.flag
    rig.arms.model = input.bare_arms and "bare" or nil
    if input.dead then return end
    if input.sitting then rig:play("sit", { fade = 0.3 }) end
    if input.swimming then rig:play("swim", { fade = 0.3 }) end
    if input.climbing then rig:play("climb") end
  end,
}
