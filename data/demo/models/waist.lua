-- The ring that the legs and the torso share. It is a circle, so a twist leaves it closed.
local shapes = require "geometry.shapes"

---@type Ring
return { 0, 0, 0, 4.4, 4.4, shape = shapes.round(10), bone = "waist", exact = true }
