-- Turns a weapon's states into scenes: `scene` for the weapon and the arms, `body` for the torso.
local md25 = require "md25"
local prefixes = require "prefixes"

local scenes = {}

---@class Shown the latest state that had a `scene`
---@field state string
---@field start number
---@field turn? integer among its variants
---@field cut? boolean whether it starts with no fade, in this tick

---@class BodyAction: md25.Event, OwnScenes the latest state that had a `body`, as an event
---@field state string
---@field times number[] when it was entered in this tick
---@field scenes string[] its variants, under their whole names
---@field options md25.Options
---@field shot boolean
---@field cut_short? BodyAction a shot that came before it in this tick

---@param part md25.Part
---@param scene string
---@param state WeaponState
---@param stretches? boolean
---@return number
local function rate_of(part, scene, state, stretches)
  local rate = stretches and state.timeout > 0 and part:duration(scene) / state.timeout or 1
  return state.reverse and -rate or rate
end

---Whether the weapon is still being raised, reloaded or the like, and so is not on target.
---@param weapon Weapon
---@param shown Shown|false
---@param time number
---@return boolean
local function is_busy(weapon, shown, time)
  local state = shown and weapon.named[shown.state]
  if not shown or not state then return true end
  return state.waits == true and not state.shot and time < shown.start + state.timeout - 1e-9
end

---@param weapon Weapon
---@param move Move
---@param time number
---@param last Shown|false
---@return Shown
function scenes.start_view(weapon, move, time, last)
  local cut = move.state.shot and (last and last.cut or is_busy(weapon, last, time))
  return { state = move.state.name, start = time, turn = move.turn, cut = cut }
end

---@param part md25.Part
---@param named? string|string[] a name, for all of its variants, or a list of them
---@param turn integer
---@return string? scene nil if the part lacks it
local function find_variant(part, named, turn)
  if type(named) == "table" then return part:first(md25.cycle(named, turn)) end
  local variants = named and part:variants(named)
  return variants and variants[1] and md25.cycle(variants, turn)
end

---Plays the latest scene that a state asked for. A part that lacks it plays its first.
---@param part md25.Part
---@param prefix? string the other model's
---@param script string the input `prefix`
---@param weapon Weapon
---@param shown Shown|false
function scenes.show(part, prefix, script, weapon, shown)
  part:prefix(prefixes.with_script(prefix, script))
  local state = shown and weapon.named[shown.state]
  local scene = shown and state and find_variant(part, state.scene, shown.turn or 1)
  if not (shown and state and scene) then return part:play(part.first_scene) end
  part:play(scene, {
    start = shown.start,
    rate = rate_of(part, scene, state, state.stretch),
    fade = (state == weapon.states[1] or shown.cut) and 0 or state.fade,
  })
end

---The variants of a state's `body` that the torso has, by the first prefix that gives any.
---@param torso md25.Part
---@param list string[] of prefixes
---@param body string|string[]
---@return string[]
local function find_body(torso, list, body)
  local found = {}
  if type(body) == "string" then
    for _, name in ipairs(torso:variants(prefixes.names(list, body))) do
      table.insert(found, name)
    end
    return found
  end
  for _, name in ipairs(body) do found[#found + 1] = torso:first(prefixes.names(list, name)) end
  return found
end

---The latest action if that is a shot, or else any shot that it has just cut short.
---@param body BodyAction|false
---@return BodyAction?
function scenes.latest_shot(body)
  if not body then return nil end
  return body.shot and body or body.cut_short
end

---A weapon suits a torso that lacks its scenes: the last action then stands.
---@param torso md25.Part
---@param input md25.Input
---@param weapon Weapon
---@param move Move
---@param time number
---@param last BodyAction|false
---@return BodyAction|false
function scenes.start_body(torso, input, weapon, move, time, last)
  local state = move.state
  local script = input.prefix == "" and input.crouched and "crouch" or input.prefix
  local variants = find_body(torso, prefixes.with_script(weapon.prefix, script), state.body)
  if #variants == 0 then return last end
  local times = last and last.state == state.name and last.times or {}
  table.insert(times, time)
  local action = {
    state = state.name, count = move.turn, time = time, fresh = true, times = times,
    scenes = variants, shot = state.shot,
  }
  if last and last.fresh and not state.shot then action.cut_short = scenes.latest_shot(last) end
  local rate = rate_of(torso, md25.cycle(variants, action), state, state.stretch_body)
  action.options = { rate = rate, fade = state.fade }
  return action
end

---Marks both as having begun before this tick.
---@param shown Shown|false
---@param body BodyAction|false
function scenes.age(shown, body)
  if shown then shown.cut = false end
  if body and body.fresh then body.fresh, body.times, body.cut_short = false, {}, nil end
end

---What a weapon's first-person model must have: each of its scenes, or a variant, with no prefix.
---@param weapon Weapon
---@param needed table<string, true> gains their names
function scenes.add_needs(weapon, needed)
  local view = md25.character:part(weapon.view)
  for _, state in ipairs(weapon.states) do
    local named = state.scene or {}
    if type(named) == "string" then named = { view and view:variants(named)[1] or named } end
    for _, name in ipairs(named) do needed[name] = true end
  end
end

---What a weapon plays only where it is there, so that `md25 check` can name a misspelling.
---@param weapon Weapon
---@param wants { torso: string[], rig: string[] } gains the names
function scenes.add_wants(weapon, wants)
  for _, state in ipairs(weapon.states) do
    for part, named in pairs { torso = state.body, rig = state.scene } do
      for _, name in ipairs(type(named) == "table" and named or { named }) do
        table.insert(wants[part], name)
      end
    end
  end
end

return scenes
