-- Holds one scene still, for looking at it. The other parts hold their first scenes, unless it is a
-- whole-body one. The scene editor and contact sheets run these rules.
local md25 = require "md25"

local HOLD = { rate = 0, fade = 0 }

return md25.rules {
  input = {
    part = "",    -- one that follows no other
    scene = 0,    -- its number
    position = 0, -- in poses from the scene's start
    aim = 0,
  },

  update = function(rig, input)
    for _, part in pairs(rig) do
      if part.first_scene then part:play(part.first_scene, HOLD) end
    end

    local chosen = input.part ~= "" and rig[input.part]
    if chosen then
      chosen:play(input.scene, HOLD)
      chosen.hidden = false
    end

    for _, part in pairs(rig) do
      if part.first_scene then
        local joins_in = part == chosen or part.frame ~= part.first_scene -- as a @whole scene asks
        part.frame1pos, part.aim = joins_in and input.position or 0, input.aim
      end
    end
  end,
}
