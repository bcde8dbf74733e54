-- Runs a weapon's states, as Torque 3D runs an image's. It knows nothing of parts or scenes.
local states = require "weapon_states"

local machine = {}

local INSTANT = 1e-9 -- seconds: times this close differ only by rounding

---@class Run one actor's weapon: plain data to keep in `state`, with a flag for each condition too
---@field state string|false
---@field since number when that was entered, which may be between ticks
---@field loaded boolean
---@field told_loaded boolean what the host last said of that
---@field motion? boolean
---@field seen number when the conditions were last read
---@field forced number the time of the last event that forced a state
---@field entries table<string, integer> how often each state has been entered, events aside

---@type Run
machine.new_run = {
  state = false, since = 0, loaded = true, told_loaded = true,
  seen = -math.huge, forced = -math.huge, entries = {},
}

---Takes the conditions from this tick's inputs. Until then, the last tick's hold.
---@param run Run
---@param input md25.Input
function machine.read_conditions(run, input)
  for _, name in ipairs(states.CONDITIONS) do
    if name ~= "loaded" and name ~= "motion" then run[name] = input[name] end
  end
  if input.loaded ~= run.told_loaded then run.loaded = input.loaded end
  run.told_loaded, run.seen = input.loaded, input.time
  run.motion = input.forward ~= 0 or input.left ~= 0
end

---The first of a state's links whose condition holds.
---@param state WeaponState
---@param run Run
---@return string?
local function follow(state, run)
  for _, link in ipairs(state.links) do
    if run[link.condition] == link.value then return link.next end
  end
end

---A state that need not wait, and has somewhere to go already, is passed through with no effects.
---@param weapon Weapon
---@param name string
---@param run Run
---@param changing boolean whether to stop at a state that lets another weapon be taken out
---@return WeaponState
local function settle(weapon, name, run, changing)
  local state = weapon.named[name]
  local onward = not state.waits and not (changing and state.may_change) and follow(state, run)
  return onward and settle(weapon, onward, run, changing) or state
end

---The state that the earliest new event forces, and that event's time.
---@param weapon Weapon
---@param run Run
---@param input md25.Input
---@return WeaponState? state
---@return number time infinite if there is none
local function next_event(weapon, run, input)
  local found, time = nil, math.huge
  for _, state in ipairs(weapon.states) do
    local event = state.event and input[state.event]
    if event and event.count > 0 and event.time > run.forced and event.time <= time then
      found, time = state, event.time
    end
  end
  return found, time
end

---Where the conditions and the timeout lead next, and when. Time left over carries on.
---@param weapon Weapon
---@param run Run
---@param fresh boolean whether the state was entered after the conditions were read
---@return string name
---@return number time infinite if they lead nowhere
local function next_move(weapon, run, fresh)
  local state, earliest = weapon.named[run.state], fresh and run.since or run.seen
  if not state then return weapon.states[1].name, earliest end
  local linked = follow(state, run)
  if not linked and not state.after then return state.name, math.huge end
  local due = run.since + ((state.waits or not linked) and state.timeout or 0)
  return linked or state.after, math.max(due, earliest)
end

---Makes the machine's next move, if one is due. It also gives whose turn it is among the state's
---variants, and whether its scenes start again: they do not if it has only led back to itself.
---@param weapon Weapon
---@param run Run
---@param input md25.Input
---@param catching_up boolean whether to stop short of this tick, and of its events
---@param fresh boolean whether the machine has moved since the conditions were read
---@param changing boolean whether another weapon is waiting to be taken out
---@return WeaponState? state
---@return integer turn
---@return boolean restarts
function machine.advance(weapon, run, input, catching_up, fresh, changing)
  local now, restarts = input.time, true
  local state, forced_at = next_event(weapon, run, input)
  local name, time = next_move(weapon, run, fresh)
  if time < forced_at - INSTANT and time <= now + (catching_up and -INSTANT or INSTANT) then
    state, restarts = settle(weapon, name, run, changing), name ~= run.state
    run.since = math.min(time, now)
    if restarts then run.entries[state.name] = (run.entries[state.name] or 0) + 1 end
  elseif state and not catching_up then
    run.since, run.forced = forced_at, forced_at
  else
    return nil, 0, false
  end
  run.state = state.name
  if state.loaded ~= nil then run.loaded = state.loaded end
  local turn = (run.entries[state.name] or 0) + (state.event and input[state.event].count or 0)
  return state, turn, restarts
end

---Puts the weapon away, so that the next one starts in its first state.
---@param run Run
---@param time number
function machine.reset(run, time)
  run.state, run.since, run.loaded = false, time, run.told_loaded
end

return machine
