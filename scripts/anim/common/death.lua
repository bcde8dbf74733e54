-- How a player dies: which fall it takes, and how its corpse lies on a slope.
local md25 = require "md25"
local pivot = require "common.pivot"

local death = {}

local SETTLE_TIME = 0.3 -- seconds in which a falling body tilts to the slope
local MAX_SLOPE = 80    -- degrees. Anything steeper is a wall, and would turn a corpse over

---@class Death what rules keep for this module, as `state.death`
---@field scene string|false false while alive
---@field start number when the last fall began
---@field count integer how many `die` events have been used

---@type Death
death.state = { scene = false, start = -math.huge, count = 0 }

---@param scenes string[]
---@param body md25.Player
---@return string[]
local function those_present(scenes, body)
  local present = {}
  for _, scene in ipairs(scenes) do
    if body:has(scene) then table.insert(present, scene) end
  end
  return #present > 0 and present or scenes
end

---Picks a fall as a death begins, so that a corpse does not change its mind. Call it on every tick.
---@param input md25.Input
---@param kept Death
---@param scenes string[] each death takes the next
---@param body? md25.Player if given, scenes that it lacks are passed over
---@return string|false scene false while alive
---@return "falls"|"rises"|nil change on the first tick of a death, and of the life after it
function death.update(input, kept, scenes, body)
  if not input.dead then
    local was_dead = kept.scene
    kept.scene = false
    return false, was_dead and "rises" or nil
  end
  local announced = input.die.count ~= kept.count
  if kept.scene and not announced then return kept.scene end
  kept.scene = md25.cycle(body and those_present(scenes, body) or scenes, input.die)
  kept.start = announced and input.die.time or input.time
  kept.count = input.die.count
  return kept.scene, "falls"
end

---Plays a fall from the moment of death. If a `corpse` is named, the fall plays once even if it
---loops, and then gives way to that scene, where the body has it.
---@param body md25.Player
---@param kept Death
---@param fall string
---@param corpse? string
function death.play(body, kept, fall, corpse)
  if not corpse then return body:play(fall, { start = kept.start }) end
  if body:has(corpse) then body:play(corpse) end
  body:oneshot(fall, { count = 1, time = kept.start })
end

---@param degrees number
---@return number radians
local function slope(degrees)
  return math.rad(md25.clamp(md25.wrap(degrees), -MAX_SLOPE, MAX_SLOPE))
end

---Tilts a body toward the slope, whichever way it faces, about the ground beneath its origin.
---@param root md25.Part the part that carries the rest, with its yaw already set
---@param input md25.Input
---@param share number of the slope, from 0 to 1
---@param floor number the height of the soles in the model
function death.tilt(root, input, share, floor)
  local pitch, roll = share * slope(input.ground_pitch), share * slope(input.ground_roll)

  -- The ground's normal, in the world's axes and then in the body's.
  local x, y = math.sin(pitch) * math.cos(roll), -math.sin(roll)
  local z = math.cos(pitch) * math.cos(roll)
  local cos, sin = math.cos(math.rad(root.yaw)), math.sin(math.rad(root.yaw))
  local ahead, left = x * cos + y * sin, y * cos - x * sin

  root.pitch = math.deg(math.atan(ahead, z))
  root.roll = math.deg(math.atan(0 - left, math.sqrt(ahead ^ 2 + z ^ 2))) -- -left could give -0
  pivot.about(root, 0, floor)
end

---Lays a body on the slope as it falls.
---@param root md25.Part
---@param input md25.Input
---@param kept Death
---@param floor number
function death.lie(root, input, kept, floor)
  local share = 1
  if md25.within(kept.start, SETTLE_TIME) then
    share = math.max(0, input.time - kept.start) / SETTLE_TIME
  end
  death.tilt(root, input, share, floor)
end

---Stands a body upright again, for a new life.
---@param root md25.Part
function death.stand(root)
  root.pitch, root.roll = 0, 0
  root.x, root.y, root.z = 0, 0, 0
end

return death
