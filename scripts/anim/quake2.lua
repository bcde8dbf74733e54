-- A Quake 2 player's folder with weapons in it. The weapon follows the body, pose for pose.
local md25 = require "md25"
local actions = require "common.actions"
local weapons = require "common.weapons"

---Whether the weapon has been holstered, and the body has had time to lower it.
---@param body md25.Part
---@param input md25.Input
---@param state table
---@param settings table
---@return boolean
local function is_put_away(body, input, state, settings)
  if not actions.holstered(input, state.death) then return false end
  local lowering = settings.standing.holster.scene
  return not (body:has(lowering) and md25.within(input.holster, body:duration(lowering)))
end

return md25.rules {
  extends = require "classic",
  needs = { weapon = {} },

  settings = {
    -- As in w_blaster.md2. Quake 2's own names need no entry. One with no model shows weapon.md2.
    models = { pistol = "blaster", grenade = "grenades" },
  },

  update = function(rig, input, state, settings)
    weapons.show(rig.weapon, weapons.find(settings.models, input.weapon) or input.weapon)
    if input.dead or is_put_away(rig.body, input, state, settings) then rig.weapon.hidden = true end
  end,
}
