-- This mod's rules. Once a tick, the rules that they extend run first, and then `update` below.
local md25 = require "md25"

return md25.rules {
  extends = require "player",

  -- Inputs of your own, and their defaults: a number, a boolean, a string or md25.event.
  input = {},

  -- What each actor remembers between ticks, and the values that it starts from.
  state = {},

  update = function(rig, input, state)
    -- A tick's last call wins, so rig:play("SCENE") here overrules the rules that these extend.
  end,
}
