-- The demo trooper: the stock player with weapons, a flag and three whole-body scenes of its own.
local md25 = require "md25"

---@param input md25.Input
---@return boolean
local function uses_whole_body(input)
  return input.sitting or input.swimming or input.climbing
end

return md25.rules {
  extends = require "demo_weapons", -- its update runs first; what is played here wins
  input = { flag = false, climbing = false, swimming = false, sitting = false, bare_arms = false },

  -- player.lua cuts to a shot from what it has noted in `unaimed`. It must not cut to one that is
  -- overruled here, and must hear that these scenes have played.
  before = function(_, input, state)
    if uses_whole_body(input) then state.unaimed = false end
  end,

  update = function(rig, input, state)
    rig.flag.hidden = not input.flag
    rig.arms.model = input.bare_arms and "bare" or nil
    if input.dead or not uses_whole_body(input) then return end
    state.unaimed = "body"
    if input.sitting then rig:play("sit", { fade = 0.3 }) end
    if input.swimming then rig:play("swim", { fade = 0.3 }) end
    if input.climbing then rig:play("climb") end
  end,
}
