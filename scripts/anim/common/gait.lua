-- How legs carry a player over the ground, in any direction, with feet that do not slide.
-- They take the gait whose heading is nearest to the way of travel, and turn by the difference.
local md25 = require "md25"

local gait = {}

local STILL_SPEED = 10 -- units a second, at or below which a player stands
local LOYALTY = 5      -- degrees past the midway line before another heading takes over
local FORWARD_THEN_REVERSED = { 1, -1 }

-- Seconds. Legs that cycle faster are a blur, and at Quake 2's ten poses a second they seem to go
-- backwards. So past this, the feet of a short-legged model slide.
local SHORTEST_CYCLE = 0.25

---@class Gait
---@field heading number the way that its scenes travel, in degrees to the left. Reversed, they back
---@field [integer] string its scene, then any for other speeds, which need a @speed to be used

---@class Stance
---@field still string
---@field options { speed: number, max_rate: number } `speed` is for a scene with no @speed
---@field [integer] Gait forwards first

---@type Stance
local STANDING = {
  still = "stand", options = { speed = 300, max_rate = 4 },
  { heading = 0, "run", "jog", "walk" },
  { heading = 90, "strafe_left", "jog_strafe_left", "walk_strafe_left" },
  { heading = -90, "strafe_right", "jog_strafe_right", "walk_strafe_right" },
  { heading = 45, "run_diagonal_left", "jog_diagonal_left", "walk_diagonal_left" },
  { heading = -45, "run_diagonal_right", "jog_diagonal_right", "walk_diagonal_right" },
}

---@type Stance
local CROUCHED = {
  still = "crouch", options = { speed = 100, max_rate = 4 },
  { heading = 0, "crouch_walk", "crouch_run" },
  { heading = 90, "crouch_walk_strafe_left", "crouch_run_strafe_left" },
  { heading = -90, "crouch_walk_strafe_right", "crouch_run_strafe_right" },
  { heading = 45, "crouch_walk_diagonal_left", "crouch_run_diagonal_left" },
  { heading = -45, "crouch_walk_diagonal_right", "crouch_run_diagonal_right" },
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
  return input.forward < -STILL_SPEED and -gait.speed(input) or gait.speed(input)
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
    speed = math.max(-fastest, math.min(speed, fastest))
  end
  if part:loops(scene) then return part:move(scene, speed, options) end
  local rate = speed / (own_speed or options.speed)
  part:play(scene, math.max(-options.max_rate, math.min(rate, options.max_rate)))
end

---Of the gaits that a part has, the nearest to the way of travel. A reversed one has to be nearer
---than any other, and the one under way is favoured, so that the choice does not flicker.
---@param part md25.Part
---@param gaits Gait[]
---@param input md25.Input
---@param kept GaitState
---@return Gait? nearest
---@return number sign -1 if it is reversed
---@return number turn degrees from its heading to the way of travel
local function choose(part, gaits, input, kept)
  local travel = math.deg(math.atan(input.left, input.forward))
  local nearest, nearest_sign, nearest_heading, least = nil, 1, 0, math.huge
  for _, sign in ipairs(FORWARD_THEN_REVERSED) do
    for _, candidate in ipairs(gaits) do
      local heading = sign > 0 and candidate.heading or md25.wrap(candidate.heading + 180)
      local miss = math.abs(md25.wrap(travel - heading))
      if heading == kept.heading then miss = miss - 2 * LOYALTY end
      if miss < least and part:has(candidate[1]) then
        nearest, nearest_sign, nearest_heading, least = candidate, sign, heading, miss
      end
    end
  end
  kept.heading = nearest_heading
  return nearest, nearest_sign, md25.wrap(travel - nearest_heading)
end

---@param legs md25.Part
---@param chosen Gait
---@return string[]
local function scenes_of(legs, chosen)
  local scenes = { chosen[1] }
  for i = 2, #chosen do
    if legs:speed(chosen[i]) and legs:loops(chosen[i]) then scenes[#scenes + 1] = chosen[i] end
  end
  return scenes
end

---Stands, crouches, walks or runs. Legs with no `crouch` stay upright.
---@param legs md25.Part
---@param input md25.Input
---@param kept GaitState
---@param max_twist number
---@return number turn degrees to the left of the view that the legs must point, up to `max_twist`
function gait.move(legs, input, kept, max_twist)
  local stance = input.crouched and legs:has(CROUCHED.still) and CROUCHED or STANDING
  local speed = gait.speed(input)
  if speed == 0 or not legs:has(stance[1][1]) then
    kept.heading = false
    legs:play(stance.still)
    return 0
  end
  local chosen, sign, turn = choose(legs, stance, input, kept)
  ---@cast chosen Gait
  local scenes = scenes_of(legs, chosen)
  if #scenes > 1 and legs:loops(chosen[1]) then
    legs:move(scenes, sign * speed, stance.options)
  else
    gait.stride(legs, chosen[1], sign * speed, stance.options)
  end
  return math.max(-max_twist, math.min(turn, max_twist))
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
