-- For a model of no known kind: each part loops its first scene.

-- The scene editor offers these names, with which a lone model gets monster.lua instead.
-- looping scenes: idle walk run
-- one-shot scenes: attack pain death fidget

local md25 = require "md25"

---Loops a scene that would play once, by starting it afresh each time round.
---@param part md25.Part
---@param input md25.Input
local function rewind(part, input)
  local length = part:duration(part.frame)
  if not md25.within(part.frame1time, length) then
    part.frame1time = input.time // length * length
  end
end

return md25.rules {
  update = function(rig, input)
    for _, part in pairs(rig) do
      if part.first_scene then
        part.frame = part.first_scene
        if not part:loops(part.frame) then rewind(part, input) end
      end
    end
  end,
}
