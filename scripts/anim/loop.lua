-- For a model of no known kind: each part loops its first scene.
local md25 = require "md25"

return md25.rules {
  update = function(rig, input)
    for _, part in pairs(rig) do
      local scene = part.first_scene
      if scene then
        -- Starting it afresh each time round loops a scene that would otherwise play once.
        local length = part:duration(scene)
        part.frame, part.frame1time = scene, input.time // length * length
      end
    end
  end,
}
