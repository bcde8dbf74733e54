-- The fishing rod in each of the upper body's poses. It is held like the rifle, and `throw` casts.
local V = require "geometry.vector"
local line = require "motion.line"
local pose = require "motion.pose"
local skeleton = require "motion.skeleton"
local timeline = require "motion.timeline"

---@type Mount
local STOW = { bone = "chest", at = V(-8.2, 3.5, 3), angles = V(-68, -90, 0) }

local FLOAT_HEIGHT = 3.8

--- `lift` is the degrees that the rod points above a gun in the same hand. `sink` is how far it
--- sits below the right fist, which brings it down to the left.
local HELD = pose.with(line.hanging, { lift = 10, sink = 1.4 })

--- One for each pose of the throw.
local CAST = {
  { lift = 25, flex = 4, float = V(2, 0, -5.6), swing = -15 },
  { lift = 50, flex = 7, float = V(4, 0, -4.5), swing = -40 },
  { lift = 65, flex = -4, float = V(-5, 0, -3.5), swing = 55 },
  { lift = 55, flex = -13, float = V(-7, 0, -1), swing = 80 },
  { lift = 48, flex = 3, float = V(10, 0, 3), belly = V(0, 0, 1.5), swing = -70 },
  { lift = 55, flex = 6, float = V(18, 0, -3), belly = V(0, 0, 3), swing = -40 },
  { lift = 32, flex = 3, float = V(9, 0, -8), belly = V(0, 0, -1), swing = -15 },
  HELD,
}

---@param key Keyframe
---@return Keyframe
local function with_rod(key)
  local number = key.name:match("throw(%d+)$") -- which counts on through the rows of aim
  local cast = number and CAST[(tonumber(number) - 1) % #CAST + 1]
  ---@type table
  local state = cast and pose.with(HELD, { sink = 0.2 }, cast) or HELD
  local bones = key.stowed and skeleton.stow(key.bones, STOW)
    or { item = key.bones.item:turned(V(-state.lift, 0, 0)):moved(V(0, 0, -state.sink)) }
  line.add_bones(bones, state, key.floor and key.floor + FLOAT_HEIGHT)
  return { name = key.name, bones = bones, floor = key.floor }
end

---@type Keyframe[]
local keyframes = {}
for i, key in ipairs(timeline.upper) do
  keyframes[i] = with_rod(key)
end

return keyframes
