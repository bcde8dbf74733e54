-- A Quake 2 player's folder with weapons in it. The weapon follows the body, pose for pose.
local md25 = require "md25"

-- Quake 2's own names for its weapons need no entry. One with no model shows weapon.md2.
local MODELS = { pistol = "blaster", grenade = "grenades" }

return md25.rules {
  extends = require "classic",
  needs = { weapon = {} },

  update = function(rig, input)
    rig.weapon.model = MODELS[input.weapon] or input.weapon
    local drawn_at = math.max(input.unholster.time, input.fire.time, input.throw.time)
    local lowering = rig.body:has("unholster") and rig.body:duration("unholster") or 0
    local stowed = input.holster.time > drawn_at
      and input.time - input.holster.time > lowering - 1e-9
    rig.weapon.hidden = input.dead or input.weapon == "none" or stowed
  end,
}
