-- Keeps the muzzle on target for a shot. A shot's cue comes as its scene starts, so it cannot wait
-- for a fade from a flinch, a landing or whatever else has played, under these rules or others.
--
-- Rules keep two keys for this module. `state.aimed_scene` is the scene in which the torso last
-- pointed its gun. `state.unaimed` is "torso" or "body" while another scene may be in the blend.
local md25 = require "md25"

local muzzle = {}

local FADE = 0.1 -- seconds that `play` takes to bring the aim back

---Notes what the last tick left playing. Call it on every tick, before playing anything.
---@param rig md25.Rig
---@param state table
function muzzle.watch(rig, state)
  local torso = rig.torso
  if torso.scene ~= state.aimed_scene then
    state.unaimed = torso.scene == rig.legs.scene and "body" or state.unaimed or "torso"
  elseif state.unaimed and not md25.within(torso.frame1time, FADE) then
    state.unaimed = false
  end
end

---Says that the scene which the torso has just been given points the gun.
---@param rig md25.Rig
---@param state table
function muzzle.note_on_target(rig, state)
  state.aimed_scene = rig.torso.scene
end

---The same for a shot, which also ends any fade from a scene that did not.
---@param rig md25.Rig
---@param state table
function muzzle.cut_if_off_target(rig, state)
  if state.unaimed then rig.torso.lerpfrac = 0 end
  if state.unaimed == "body" then rig.legs.lerpfrac = 0 end
  state.unaimed = false
  muzzle.note_on_target(rig, state)
end

return muzzle
