-- player.lua, with weapons that are tables of states. One machine drives the weapon and the arms
-- in the player's own view, and the torso that others see.
local md25 = require "md25"
local actions = require "common.actions"
local machine = require "weapon_machine"
local scenes = require "weapon_scenes"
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
---@field views? string[] worked out as it loads: every weapon's `view`
---@field events? string[] and every state's `event`
---@field flags? string[] and every input that a state has as a condition

---@class Held: Run `state.weapon`: the machine, and the scenes that its states last asked for
---@field grip string|false
---@field shown Shown|false
---@field body BodyAction|false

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

---@param held Held
---@param name string|false
---@param time number
local function take_out(held, name, time)
  machine.take_out(held, name, time)
  held.shown = false
  if held.body then held.body.count = 0 end -- it stops, but what it cut short stays so
end

---Takes out the weapon that the host asks for, or notes it until the one in the hand allows.
---@param armoury Armoury
---@param input md25.Input
---@param held Held
---@return boolean changes whether the host asks for another than the one in the hand
local function change_weapon(armoury, input, held)
  local wanted = not input.dead and input.weapon
  if wanted == held.name then
    held.change = false
    return false
  end
  local weapon = find(armoury, held.name)
  local state = weapon and weapon.named[held.state]
  if not wanted or not state or state.may_change then
    take_out(held, wanted, input.time)
  elseif not held.change or held.change.name ~= wanted then
    held.change = { name = wanted, time = input.time }
  end
  return true
end

---Raises the cue of the state that the machine has entered, and starts its scenes.
---@param rig md25.Rig
---@param input md25.Input
---@param weapon Weapon
---@param held Held
---@param move Move
local function enter_state(rig, input, weapon, held, move)
  local state, time = move.state, held.since
  if state.cue and input.time - time <= LATE_CUE then rig:cue(state.cue, time) end
  if not move.restarts then return end
  if state.scene then held.shown = scenes.start_view(weapon, move, time, held.shown) end
  if state.body then
    held.body = scenes.start_body(rig.torso, input, weapon, move, time, held.body)
  end
end

---Makes every move that is due. A change of weapon that has waited lands as a state allows it.
---@param armoury Armoury
---@param rig md25.Rig
---@param input md25.Input
---@param held Held
---@param catching_up boolean true for the moves between the last tick and this one
local function run_machine(armoury, rig, input, held, catching_up)
  for step = 1, MOST_STEPS do
    local weapon, forced = find(armoury, held.name), held.forced
    local move = weapon and machine.advance(weapon, held, input, catching_up, step > 1)
    if not weapon or not move then return end
    local change = move.state.may_change and held.change
    if change and held.forced ~= forced then
      held.forced = forced -- the next weapon answers the event
    else
      enter_state(rig, input, weapon, held, move)
    end
    if change then take_out(held, change.name, math.max(held.since, change.time)) end
  end
  held.seen = input.time
end

---While player.lua answers the events, the next weapon must not answer them again.
---@param armoury Armoury
---@param input md25.Input
---@param held Held
local function pass_over_events(armoury, input, held)
  local _, event = actions.latest(input, armoury.events)
  held.forced = math.max(held.forced, event.time)
end

---Three things move the machine: a timeout or an event, a change of conditions, and a change of
---weapon. It first catches up under the last tick's conditions, and then moves under this one's.
---@param armoury Armoury
---@param rig md25.Rig
---@param input md25.Input
---@param held Held
local function move_machine(armoury, rig, input, held)
  local weapon = find(armoury, held.name)
  local move_is_due = weapon and not machine.is_waiting(weapon, held, input)
  if move_is_due then run_machine(armoury, rig, input, held, true) end
  local conditions_changed = machine.read_conditions(held, input, armoury.flags)
  local weapon_changes = change_weapon(armoury, input, held)
  if move_is_due or conditions_changed or weapon_changes then
    run_machine(armoury, rig, input, held, false)
  end
end

---@param armoury Armoury
---@param rig md25.Rig
---@param input md25.Input
---@param held Held
local function use_weapon(armoury, rig, input, held)
  scenes.age(held.shown, held.body)
  move_machine(armoury, rig, input, held)

  local weapon = find(armoury, held.name)
  held.grip = weapon and weapon.grip or false
  if not weapon then return pass_over_events(armoury, input, held) end
  local state = weapon.named[held.state]
  if state and state.body and not held.body then -- as after a restore, or an edit in mid-state
    local move = { state = state, turn = 1, restarts = true }
    held.body = scenes.start_body(rig.torso, input, weapon, move, held.since, false)
    scenes.age(false, held.body)
  end
  rig.legs:prefix(weapon.body_prefixes)
  rig.torso:prefix(weapon.body_prefixes)
end

---What player.lua asks, through its settings.
---@param armoury Armoury
---@return table settings
local function answers(armoury)
  local answer = {}

  ---@type fun(input: md25.Input, state: table): name: string, held_like: string|false
  function answer.weapon_in_hand(input, state)
    local held = state.weapon
    return find(armoury, held.name) and held.name or input.weapon, held.grip
  end

  ---A weapon fires and reloads in its own way. A later throw or holstering is still the player's.
  ---@type fun(input: md25.Input, state: table, settings: table): string, md25.Event, OwnScenes?
  function answer.latest_action(input, state, settings)
    local action, event = actions.latest(input, settings.actions)
    if not find(armoury, state.weapon.name) then return action, event end
    if action == "fire" or action == "reload" then action, event = "use", actions.NEVER end
    local body = state.weapon.body
    if not body or body.time < event.time then return action, event end
    return body.shot and "fire" or "use", body, body
  end

  ---@type fun(input: md25.Input, state: table): md25.Event, OwnScenes?
  function answer.latest_shot(input, state)
    local held = state.weapon
    if not find(armoury, held.name) then return input.fire end
    local shot = scenes.latest_shot(held.body)
    return shot or actions.NEVER, shot
  end

  return answer
end

-- The parts that show it, which are set after player.lua.

---@param armoury Armoury
---@param rig md25.Rig
---@param input md25.Input
---@param held Held
local function show_weapon(armoury, rig, input, held)
  local weapon, torso = find(armoury, held.name), rig.torso
  local throwing = md25.within(input.throw, torso:duration("throw"))
    and torso.scene:lower():find("throw")
  local view = weapon and not rig.weapon.hidden and not throwing and weapon.view
  for _, name in ipairs(armoury.views) do rig[name].hidden = name ~= view end
  local arms = armoury.arms and rig[armoury.arms]
  local aimed = arms or view and rig[view]
  if aimed then aimed.yaw, aimed.pitch, aimed.hidden = input.yaw, input.pitch, not view end
  if not weapon then return end

  local shown, script = held.shown, input.prefix
  if rig.weapon.first_scene then scenes.show(rig.weapon, armoury.prefix, script, weapon, shown) end
  if weapon.view then scenes.show(rig[weapon.view], armoury.first_prefix, script, weapon, shown) end
  if arms then scenes.show(arms, weapon.first_prefix, script, weapon, shown) end
end

---@param armoury Armoury
---@return table<string, string[]>
local function list_needs(armoury)
  local sets, needs = {}, {}
  for _, weapon in pairs(armoury.weapons) do
    if weapon and weapon.view then
      sets[weapon.view] = sets[weapon.view] or {}
      scenes.add_needs(weapon, sets[weapon.view])
    end
  end
  for part, set in pairs(sets) do
    needs[part] = {}
    for scene in pairs(set) do table.insert(needs[part], scene) end
  end
  if armoury.arms then needs[armoury.arms] = {} end
  return needs
end

---@param armoury Armoury
---@return table<string, string[]>
local function list_wants(armoury)
  local wants = { torso = {}, rig = {} }
  for _, weapon in pairs(armoury.weapons) do
    if weapon then scenes.add_wants(weapon, wants) end
  end
  return wants
end

---@param description Armoury
---@return md25.Rules
function armed.rules(description)
  local valid, armoury = pcall(states.read_armoury, description)
  if not valid then error((armoury --[[@as table]]).fault or armoury, 2) end
  local nothing_held = { grip = false, shown = false, body = false }
  for key, value in pairs(machine.new_run) do nothing_held[key] = value end

  return md25.rules {
    extends = require "player",
    needs = list_needs(armoury),
    wants = list_wants(armoury),
    state = { weapon = nothing_held },
    input = {
      trigger = false, alt_trigger = false, ammo = true, loaded = true, target = false, wet = false,
      generic0 = false, generic1 = false, generic2 = false, generic3 = false,
      prefix = "",
    },
    settings = answers(armoury),

    before = function(rig, input, state) use_weapon(armoury, rig, input, state.weapon) end,
    update = function(rig, input, state) show_weapon(armoury, rig, input, state.weapon) end,
  }
end

return armed
