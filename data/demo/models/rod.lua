-- The fishing rod, in the space that models/tackle.lua describes.
local tackle = require "models.tackle"

---@type Model
return {
  width = 128, height = 256,
  tackle.blank(6, 0.22), tackle.reel(6), tackle.handle, tackle.float(6), tackle.line(0.09),
}
