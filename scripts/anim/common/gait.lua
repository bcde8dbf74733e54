-- How legs carry a player over the ground, in any direction, with feet that do not slide.
-- They take the gait whose heading is nearest to the way of travel, and turn by the difference.
local md25 = require "md25"

local gait = {}

local STILL_SPEED = 10 -- units a second, at or below which a player stands
local MIDWAY = 22.5    -- degrees from a heading to halfway to the next
local LOYALTY = 5      -- degrees past that before the next takes over

-- Seconds. Legs that cycle faster are a blur, and at Quake 2's ten poses a second they seem to go
-- backwards. So past this, the feet of a short-legged model slide.
local SHORTEST_CYCLE = 0.25

---@class Gait
---@field heading number the way that it travels, in degrees to the left
---@field scenes string[] its scene, then any for other speeds, which need a @speed to be used
---@field reversed? boolean

---Adds each gait in reverse, for backing.
---@param gaits Gait[]
---@return Gait[]
local function both_ways(gaits)
  for i = 1, #gaits do
    local heading = md25.wrap(gaits[i].heading + 180)
    table.insert(gaits, { heading = heading, scenes = gaits[i].scenes, reversed = true })
  end
  return gaits
end

---@class Stance
---@field still string
---@field options { speed: number, max_rate: number } `speed` is for a scene with no @speed
---@field gaits Gait[] forwards first

---@type Stance
local STANDING = {
  still = "stand", options = { speed = 300, max_rate = 4 },
  gaits = both_ways {
    { heading = 0, scenes = { "run", "jog", "walk" } },
    { heading = 90, scenes = { "strafe_left", "jog_strafe_left", "walk_strafe_left" } },
    { heading = -90, scenes = { "strafe_right", "jog_strafe_right", "walk_strafe_right" } },
    { heading = 45, scenes = { "run_diagonal_left", "jog_diagonal_left", "walk_diagonal_left" } },
    { heading = -45,
      scenes = { "run_diagonal_right", "jog_diagonal_right", "walk_diagonal_right" } },
  },
}

---@type Stance
local CROUCHED = {
  still = "crouch", options = { speed = 100, max_rate = 4 },
  gaits = both_ways {
    { heading = 0, scenes = { "crouch_walk", "crouch_run" } },
    { heading = 90, scenes = { "crouch_walk_strafe_left", "crouch_run_strafe_left" } },
    { heading = -90, scenes = { "crouch_walk_strafe_right", "crouch_run_strafe_right" } },
    { heading = 45, scenes = { "crouch_walk_diagonal_left", "crouch_run_diagonal_left" } },
    { heading = -45, scenes = { "crouch_walk_diagonal_right", "crouch_run_diagonal_right" } },
  },
}

---@class GaitState what rules keep for this module, under a key of their `state`
---@field heading number|false the way that the gait under way goes, reversed or not
---@field crawls_back boolean

---@type GaitState
gait.state = { heading = false, crawls_back = false }

---The speed over the ground, in units a second, or 0 if it is too slow to take a step.
---@param input md25.Input
---@return number
function gait.speed(input)
  local speed = math.sqrt(input.forward ^ 2 + input.left ^ 2)
  return speed > STILL_SPEED and speed or 0
end

---The same, but negative while backing.
---@param input md25.Input
---@return number
function gait.signed_speed(input)
  local speed = gait.speed(input)
  return input.forward < -STILL_SPEED and -speed or speed
end

---`part:move` for one scene of any model. That refuses a scene that does not loop, as many a
---file's run does not, so such a one plays once at the rate that it would have had.
---@param part md25.Part
---@param scene string
---@param speed number
---@param options { speed: number, max_rate: number }
function gait.stride(part, scene, speed, options)
  local own_speed = part:speed(scene)
  if own_speed then
    local fastest = own_speed * math.max(1, part:duration(scene) / SHORTEST_CYCLE)
    speed = md25.clamp(speed, -fastest, fastest)
  end
  if part:loops(scene) then return part:move(scene, speed, options) end
  local rate = speed / (own_speed or options.speed)
  part:play(scene, md25.clamp(rate, -options.max_rate, options.max_rate))
end

---Of the gaits that a part has, the nearest to the way of travel. A reversed one has to be nearer
---than any other, and the one under way is favoured, so that the choice does not flicker.
---@param part md25.Part
---@param gaits Gait[]
---@param travel number degrees to the left
---@param under_way number|false its heading
---@return Gait
local function nearest_gait(part, gaits, travel, under_way)
  local nearest, least = gaits[1], math.huge
  for _, candidate in ipairs(gaits) do
    local miss = math.abs(md25.wrap(travel - candidate.heading))
    if candidate.heading == under_way then miss = miss - 2 * LOYALTY end
    if miss < least and part:has(candidate.scenes[1]) then nearest, least = candidate, miss end
  end
  return nearest
end

---The gait under way goes on, until the way of travel has strayed from it.
---@param part md25.Part
---@param gaits Gait[]
---@param travel number
---@param under_way number|false
---@return Gait
local function choose(part, gaits, travel, under_way)
  if under_way and math.abs(md25.wrap(travel - under_way)) < MIDWAY then
    for _, candidate in ipairs(gaits) do
      if candidate.heading == under_way and part:has(candidate.scenes[1]) then return candidate end
    end
  end
  return nearest_gait(part, gaits, travel, under_way)
end

---Blends a gait's scenes, or plays its first alone if the legs have no other that can blend.
---@param legs md25.Part
---@param scenes string[]
---@param speed number
---@param options { speed: number, max_rate: number }
local function blend(legs, scenes, speed, options)
  local usable = { scenes[1] }
  for i = 2, #scenes do
    if legs:speed(scenes[i]) and legs:loops(scenes[i]) then usable[#usable + 1] = scenes[i] end
  end
  if #usable > 1 and legs:loops(scenes[1]) then return legs:move(usable, speed, options) end
  gait.stride(legs, scenes[1], speed, options)
end

---Stands, crouches, walks or runs. Legs with no `crouch` stay upright.
---@param legs md25.Part
---@param input md25.Input
---@param kept GaitState
---@param max_twist number
---@return number turn degrees to the left of the view that the legs must point, up to `max_twist`
---@return boolean moving
function gait.move(legs, input, kept, max_twist)
  local stance = input.crouched and legs:has(CROUCHED.still) and CROUCHED or STANDING
  local speed = gait.speed(input)
  if speed == 0 or not legs:has(stance.gaits[1].scenes[1]) then
    kept.heading = false
    legs:play(stance.still)
    return 0, speed > 0
  end
  local travel = math.deg(math.atan(input.left, input.forward))
  local chosen = choose(legs, stance.gaits, travel, kept.heading)
  kept.heading = chosen.heading
  blend(legs, chosen.scenes, chosen.reversed and -speed or speed, stance.options)
  return md25.clamp(md25.wrap(travel - chosen.heading), -max_twist, max_twist), true
end

---Plays the scene `crawl`, which takes the whole body and so cannot twist.
---@param rig md25.Rig
---@param input md25.Input
---@param kept GaitState
---@return number turn degrees to the left of the view that the whole body must point
function gait.crawl(rig, input, kept)
  kept.crawls_back = input.forward < (kept.crawls_back and -STILL_SPEED / 2 or -STILL_SPEED)
  local sign, options = kept.crawls_back and -1 or 1, CROUCHED.options
  local rate = gait.speed(input) / (rig.legs:speed("crawl") or options.speed)
  rig:play("crawl", sign * math.min(rate, options.max_rate))
  return math.deg(math.atan(sign * input.left, sign * input.forward))
end

return gait
