-- The order of the poses in the models. The sidecars in data/framegroups/players/demo/ count on it.
local V = require "geometry.vector"
local actions = require "motion.actions"
local aims = require "motion.aims"
local deaths = require "motion.deaths"
local gaits = require "motion.gaits"
local pose = require "motion.pose"
local postures = require "motion.postures"
local skeleton = require "motion.skeleton"

--- One stored pose of a model.
---@class Keyframe
---@field name string
---@field bones table<string, Frame>
---@field floor? number the floor's height, if the pose stands on it
---@field stowed? boolean whether the held item is put away

-- A scene belongs to the legs, the upper body or the whole. Names fit an MD2's 15 letters.
local SCENES = {
  -- MD2.5's frame table.
  { "stand", "legs", { pose.ready } },
  { "aimW", "upper", aims.holding(aims.rifle) },
  { "aimP", "upper", aims.holding(aims.pistol) },
  { "aimH", "upper", aims.holding(aims.hand) },
  { "pain_right", "upper", actions.pain_right },
  { "pain_left", "upper", actions.pain_left },
  { "jump", "legs", postures.jump },
  { "land", "whole", postures.land },
  { "reload", "upper", actions.reload },
  { "throw", "upper", actions.throw },
  { "holster", "upper", actions.holster },
  { "run", "legs", gaits.run },
  { "run_tilt", "legs", gaits.run_tilt },
  { "run_whole", "whole", gaits.run_whole },
  { "crouch", "legs", { pose.crouched } },
  { "crawl", "whole", gaits.crawl },
  { "death_crouch", "whole", deaths.crouch },
  { "death_a", "whole", deaths.a },
  { "death_b", "whole", deaths.b },
  { "death_c", "whole", deaths.c },
  { "death_choke", "whole", deaths.choke },
  -- Additions. A new scene goes last, so that no pose changes its number.
  { "strafe_left", "legs", gaits.strafe[90] },
  { "strafe_right", "legs", gaits.strafe[-90] },
  { "crouch_walk", "legs", gaits.crouch_walk[0] },
  { "fire", "upper", aims.firing(aims.rifle) },
  { "pistol_fire", "upper", aims.firing(aims.pistol) },
  { "wave", "upper", actions.wave },
  { "climb", "whole", postures.climb },
  { "swim", "whole", postures.swim },
  { "sit", "whole", postures.sit },
  { "aim_pain_r", "upper", aims.acting(aims.on_target(actions.pain_right)) },
  { "aim_pain_l", "upper", aims.acting(aims.on_target(actions.pain_left)) },
  { "aim_reload", "upper", aims.acting(aims.on_target(actions.reload)) },
  { "aim_throw", "upper", aims.acting(actions.throw) },
  { "run_dl", "legs", gaits.strafe[45] },
  { "run_dr", "legs", gaits.strafe[-45] },
  { "jog", "legs", gaits.jog[0] },
  { "jog_dl", "legs", gaits.jog[45] },
  { "jog_dr", "legs", gaits.jog[-45] },
  { "jog_sl", "legs", gaits.jog[90] },
  { "jog_sr", "legs", gaits.jog[-90] },
  { "walk", "legs", gaits.walk[0] },
  { "walk_dl", "legs", gaits.walk[45] },
  { "walk_dr", "legs", gaits.walk[-45] },
  { "walk_sl", "legs", gaits.walk[90] },
  { "walk_sr", "legs", gaits.walk[-90] },
  { "cr_walk_dl", "legs", gaits.crouch_walk[45] },
  { "cr_walk_dr", "legs", gaits.crouch_walk[-45] },
  { "cr_walk_sl", "legs", gaits.crouch_walk[90] },
  { "cr_walk_sr", "legs", gaits.crouch_walk[-90] },
  { "cr_run", "legs", gaits.crouch_run[0] },
  { "cr_run_dl", "legs", gaits.crouch_run[45] },
  { "cr_run_dr", "legs", gaits.crouch_run[-45] },
  { "cr_run_sl", "legs", gaits.crouch_run[90] },
  { "cr_run_sr", "legs", gaits.crouch_run[-90] },
}

--- Poses of the upper body alone are modelled about the waist, which the game puts on the legs.
---@param name string
---@param body Pose
---@param half string
---@return Keyframe
local function keyframe(name, body, half)
  local floating = half == "upper"
  return {
    name = name,
    bones = skeleton.solve(floating and pose.with(body, { waist = V(0, 0, 0) }) or body),
    floor = not floating and pose.FLOOR or nil,
    stowed = body.stowed,
  }
end

---@type { legs: Keyframe[], upper: Keyframe[] }
local timeline = { legs = {}, upper = {} }

for _, scene in ipairs(SCENES) do
  local name, half, poses = scene[1], scene[2], scene[3]
  for i, body in ipairs(poses) do
    local key = keyframe(("%s%02d"):format(name, i), body, half)
    if half ~= "upper" then
      table.insert(timeline.legs, key)
    end
    if half ~= "legs" then
      table.insert(timeline.upper, key)
    end
  end
end

return timeline
