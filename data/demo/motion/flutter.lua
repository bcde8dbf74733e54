-- The flag's one scene: a wave that grows as it runs from the pole to the free edge.
local Frame = require "geometry.frame"
local V = require "geometry.vector"

local POSES, FOLDS = 8, 6

---@type Keyframe[]
local keyframes = {}

for index = 1, POSES do
  local bones = { pole = Frame.at(V(0, 0, 0)) }
  for fold = 1, FOLDS do
    local angle, size = 2 * math.pi * index / POSES - 1.1 * fold, 0.5 + 0.3 * fold
    local centre = V(0.9 + 3 * fold, 0, 19)
    local shift = V(0, size * math.sin(angle), 0.2 * size * math.cos(angle))
    local angles = V(0, -14 * size * math.cos(angle), 4 * size * math.cos(angle))
    bones["fold" .. fold] = Frame.at(centre + shift):turned(angles):moved(-centre)
  end
  keyframes[index] = { name = ("flutter%02d"):format(index), bones = bones }
end

return keyframes
