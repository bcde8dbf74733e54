-- player.lua, with weapons that are tables of states. One machine drives the weapon and the arms
-- in the player's own view, and the torso that others see.
local md25 = require "md25"
local machine = require "weapon_machine"
local prefixes = require "prefixes"
local states = require "weapon_states"

local armed = {}

local LATE_CUE = 0.25 -- seconds; the cue of a state that began longer ago than this is dropped
local MOST_STEPS = 64 -- of the machine, in a row. After a long gap, the rest are dropped

---@class Armoury
---@field weapons table<string, Weapon|false> by the input `weapon`; false leaves it to player.lua
---@field default? string the entry for any other name
---@field arms? string the part that holds them in the first person
---@field prefix? string the character's, for third-person weapons that have scenes of their own
---@field first_prefix? string the character's, for first-person weapons

---Checks a weapon, and names the line that describes it if it is at fault.
---@param description Weapon
---@return Weapon
function armed.weapon(description)
  local valid, result = pcall(states.read, description)
  if not valid then error((result --[[@as table]]).fault or result, 2) end
  return result
end

---@param armoury Armoury
---@param name string|false
---@return Weapon|false?
local function find(armoury, name)
  local weapon = name and armoury.weapons[name]
  if weapon == nil then return armoury.weapons[armoury.default] end
  return weapon
end

-- The machine, which runs before player.lua.

---@param held table
---@param handling table
---@param name string|false
---@param time number
local function take_out(held, handling, name, time)
  held.name, held.change, held.shown, handling.count = name, false, false, 0
  machine.reset(held, time)
end

---Takes out the weapon that the host asks for, or notes it until the one in the hand allows.
---@param armoury Armoury
---@param input md25.Input
---@param held table
---@param handling table what the torso is doing with it
local function change_weapon(armoury, input, held, handling)
  local wanted, weapon = not input.dead and input.weapon, find(armoury, held.name)
  local state = weapon and weapon.named[held.state]
  if wanted == held.name then
    held.change = false
  elseif not wanted or not state or state.may_change then
    take_out(held, handling, wanted, input.time)
  elseif not held.change or held.change.name ~= wanted then
    held.change = { name = wanted, time = input.time }
  end
end

---The lists are built only when one of the prefixes has changed, as it can in a reload too.
---@param armoury Armoury
---@param weapon Weapon
---@param input md25.Input
---@param held table
local function update_prefixes(armoury, weapon, input, held)
  local was = held.prefixes
  local same_3rd = was.own == weapon.prefix and was.theirs == armoury.prefix
  local same_1st = was.own_first == weapon.first_prefix and was.their_first == armoury.first_prefix
  if same_3rd and same_1st and was.script == input.prefix then return end
  held.prefixes = {
    script = input.prefix, own = weapon.prefix, own_first = weapon.first_prefix,
    theirs = armoury.prefix, their_first = armoury.first_prefix,
    weapon = prefixes.with_script(armoury.prefix, input.prefix),
    view = prefixes.with_script(armoury.first_prefix, input.prefix),
    arms = prefixes.with_script(weapon.first_prefix, input.prefix),
    movement = prefixes.chained { weapon.prefix },
  }
end

---@param part md25.Part
---@param scene string
---@param state WeaponState
---@param stretches? boolean
---@return number
local function rate_of(part, scene, state, stretches)
  local rate = stretches and state.timeout > 0 and part:duration(scene) / state.timeout or 1
  return state.reverse and -rate or rate
end

---@param scenes string|string[]
---@param event md25.Event
---@return string
local function variant(scenes, event)
  return type(scenes) == "table" and md25.cycle(scenes, event) or scenes --[[@as string]]
end

---Leaves a one-shot for player.lua, which ranks it among all else that the torso does.
---@param torso md25.Part
---@param input md25.Input
---@param weapon Weapon
---@param state WeaponState
---@param event md25.Event
---@param handling table
local function start_body(torso, input, weapon, state, event, handling)
  local script = input.prefix == "" and input.crouched and "crouch" or input.prefix
  local list = prefixes.with_script(weapon.prefix, script)
  local scene = prefixes.resolve(torso, list, variant(state.body, event))
  if not torso:has(scene) then return end -- a weapon suits bodies that lack its scenes
  handling.scene, handling.count, handling.time = scene, event.count, event.time
  handling.shot = state.shot
  handling.options = { rate = rate_of(torso, scene, state, state.stretch_body), fade = state.fade }
end

---Whether the weapon is still being raised, reloaded or the like, and so is not on target.
---@param weapon Weapon
---@param shown table|false
---@param time number
---@return boolean
local function is_busy(weapon, shown, time)
  local state = shown and weapon.named[shown.state]
  if not shown or not state then return true end
  return state.waits == true and not state.shot and time < shown.start + state.timeout - 1e-9
end

---Raises the cue of the state that the machine has entered, and starts its scenes.
---@param rig md25.Rig
---@param input md25.Input
---@param weapon Weapon
---@param kept table the rules' state
---@param turn integer
---@param restarts boolean
local function enter_state(rig, input, weapon, kept, turn, restarts)
  local held = kept.weapon
  local state, event = weapon.named[held.state], { count = turn, time = held.since }
  if state.cue and input.time - event.time <= LATE_CUE then rig:cue(state.cue, event.time) end
  if restarts and state.scene then
    held.shown = {
      state = state.name, scene = variant(state.scene, event), start = event.time,
      cut = state.shot and is_busy(weapon, held.shown, event.time),
    }
  end
  if restarts and state.body then
    start_body(rig.torso, input, weapon, state, event, kept.handling)
  end
end

---Makes every move that is due. A change of weapon that has waited lands as a state allows it.
---@param armoury Armoury
---@param rig md25.Rig
---@param input md25.Input
---@param kept table the rules' state
---@param catching_up boolean true for the moves between the last tick and this one
local function run_machine(armoury, rig, input, kept, catching_up)
  local held = kept.weapon
  for step = 1, MOST_STEPS do
    local weapon, change, forced = find(armoury, held.name), held.change, held.forced
    if not weapon then return end
    local state, turn, restarts =
      machine.advance(weapon, held, input, catching_up, step > 1, change and true or false)
    if not state then return end
    local changes = change and state.may_change
    if changes and held.forced ~= forced then
      held.forced = forced -- the next weapon answers the event
    else
      enter_state(rig, input, weapon, kept, turn, restarts)
    end
    if changes then
      take_out(held, kept.handling, change.name, math.max(held.since, change.time))
    end
  end
end

-- The parts that show it, which are set after player.lua.

---Plays the latest scene that a state asked for. A part that lacks it plays its first.
---@param part md25.Part
---@param list string[]
---@param weapon Weapon
---@param held table
local function show_scene(part, list, weapon, held)
  local shown, options = held.shown, held.options
  local state = shown and weapon.named[shown.state]
  part:prefix(list)
  if not state or not part:has(shown.scene) then return part:play(part.first_scene) end
  options.start, options.rate = shown.start, rate_of(part, shown.scene, state, state.stretch)
  options.fade = (state == weapon.states[1] or shown.cut) and 0 or state.fade
  part:play(shown.scene, options)
end

---@param armoury Armoury
---@param views string[] every weapon's part
---@param rig md25.Rig
---@param input md25.Input
---@param held table
local function show_weapon(armoury, views, rig, input, held)
  local weapon = find(armoury, held.name)
  local view = weapon and not rig.weapon.hidden and rig.weapon.model ~= "grenade" and weapon.view
  for _, name in ipairs(views) do rig[name].hidden = name ~= view end
  local aimed = armoury.arms and rig[armoury.arms] or view and rig[view]
  if aimed then aimed.yaw, aimed.pitch, aimed.hidden = input.yaw, input.pitch, not view end
  if not weapon then return end
  if rig.weapon.first_scene then show_scene(rig.weapon, held.prefixes.weapon, weapon, held) end
  if weapon.view then show_scene(rig[weapon.view], held.prefixes.view, weapon, held) end
  if armoury.arms then show_scene(rig[armoury.arms], held.prefixes.arms, weapon, held) end
end

---A first-person model must have each of its weapon's scenes under the plain name.
---@param armoury Armoury
---@return table<string, string[]> needs
---@return string[] views
local function list_needs(armoury)
  local needs, views, listed = {}, {}, {}
  for _, weapon in pairs(armoury.weapons) do
    if weapon and weapon.view then
      local scenes = needs[weapon.view] or {}
      if not needs[weapon.view] then views[#views + 1] = weapon.view end
      for _, state in ipairs(weapon.states) do
        local named = type(state.scene) == "table" and state.scene or { state.scene }
        for _, scene in ipairs(named --[[@as table]]) do
          if not listed[weapon.view .. " " .. scene] then scenes[#scenes + 1] = scene end
          listed[weapon.view .. " " .. scene] = true
        end
      end
      needs[weapon.view] = scenes
    end
  end
  if armoury.arms then needs[armoury.arms] = {} end
  return needs, views
end

---@param armoury Armoury
---@return md25.Rules
function armed.rules(armoury)
  local valid, result = pcall(states.check_armoury, armoury)
  if not valid then error((result --[[@as table]]).fault or result, 2) end
  local needs, views = list_needs(armoury)
  local new_weapon = { name = false, change = false, prefixes = {}, shown = false, options = {} }
  for key, value in pairs(machine.new_run) do new_weapon[key] = value end

  return md25.rules {
    extends = require "player",
    needs = needs,
    state = {
      weapon = new_weapon,
      handling = {
        weapon = false, grip = false, shot = false,
        scene = "", count = 0, time = -1e9, options = {},
      },
    },
    input = {
      trigger = false, alt_trigger = false, ammo = true, loaded = true, target = false, wet = false,
      generic0 = false, generic1 = false, generic2 = false, generic3 = false,
      prefix = "",
    },

    before = function(rig, input, state)
      local held, handling = state.weapon, state.handling
      run_machine(armoury, rig, input, state, true)
      machine.read_conditions(held, input)
      change_weapon(armoury, input, held, handling)
      run_machine(armoury, rig, input, state, false)
      local weapon = find(armoury, held.name)
      handling.weapon = weapon and held.name or false
      handling.grip = weapon and weapon.grip or false
      if not weapon then
        held.forced = input.time -- player.lua answers the events meanwhile
        return
      end
      update_prefixes(armoury, weapon, input, held)
      rig.legs:prefix(held.prefixes.movement)
      rig.torso:prefix(held.prefixes.movement)
    end,

    update = function(rig, input, state) show_weapon(armoury, views, rig, input, state.weapon) end,
  }
end

return armed
