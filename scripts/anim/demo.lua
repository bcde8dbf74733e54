-- The demo trooper: the stock player, plus a flag and three whole-body scenes of its own.
local md25 = require "md25"

return md25.rules {
  extends = require "player", -- its update runs first; what is played here wins
  input = { flag = false, climbing = false, swimming = false, sitting = false },

  update = function(rig, input)
    rig.flag.hidden = not input.flag
    if input.dead then return end
    if input.sitting then rig:play("sit", { fade = 0.3 }) end
    if input.swimming then rig:play("swim", { fade = 0.3 }) end
    if input.climbing then rig:play("climb") end
  end,
}
