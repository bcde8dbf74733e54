-- Runs a weapon's states, as Torque 3D runs an image's. It knows nothing of parts or scenes.
local md25 = require "md25"

local machine = {}

local INSTANT = 1e-9 -- seconds: times this close differ only by rounding
local NO_HAPPENING = { count = 0, time = math.huge }

---@class Run one actor's weapon: plain data to keep in `state`, with the conditions' flags too
---@field name string|false the weapon in the hand
---@field change { name: string, time: number }|false one that waits to be taken out
---@field state string|false
---@field since number when that was entered, which may be between ticks
---@field loaded boolean
---@field told_loaded boolean what the host last said of that
---@field motion? boolean
---@field seen number when the conditions last changed
---@field forced number the time of the last event that forced a state
---@field forced_count number and its count
---@field entries table<string, integer> how often each state has been entered, events aside

---@type Run
machine.new_run = {
  name = false, change = false, state = false, since = 0, loaded = true, told_loaded = true,
  seen = -math.huge, forced = -math.huge, forced_count = math.huge, entries = {},
}

---Takes the conditions from this tick's inputs. Until then, the last tick's hold.
---@param run Run
---@param input md25.Input
---@param flags string[] the inputs that are conditions just as they are
---@return boolean changed
function machine.read_conditions(run, input, flags)
  local motion, changed = input.forward ~= 0 or input.left ~= 0, false
  if run.motion ~= motion then run.motion, changed = motion, true end
  for _, flag in ipairs(flags) do
    if run[flag] ~= input[flag] then run[flag], changed = input[flag], true end
  end
  if input.loaded ~= run.told_loaded then
    changed = changed or run.loaded ~= input.loaded
    run.loaded, run.told_loaded = input.loaded, input.loaded
  end
  if changed then run.seen = input.time end
  return changed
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

---A state that need not wait, and has somewhere to go already, is passed through with no effects,
---unless it lets a weapon that is waiting be taken out.
---@param weapon Weapon
---@param name string
---@param run Run
---@return WeaponState
local function settle(weapon, name, run)
  local state = weapon.named[name]
  local onward = not state.waits and not (run.change and state.may_change) and follow(state, run)
  return onward and settle(weapon, onward, run) or state
end

---Whether a happening of a state's event has yet to force that state.
---@param state WeaponState
---@param run Run
---@param count number
---@param time number
---@return boolean
local function is_unanswered(state, run, count, time)
  if time ~= run.forced then return time > run.forced end
  return count > run.forced_count and state.name == run.state and time == run.since -- two at once
end

---The earliest happening that has yet to force a state, and that state.
---@param weapon Weapon
---@param run Run
---@param input md25.Input
---@return WeaponState? state
---@return md25.Event happening its time is infinite if there is none
local function next_event(weapon, run, input)
  local found, earliest = nil, NO_HAPPENING
  for _, state in ipairs(weapon.forcible) do
    local event = input[state.event]
    if event.count > 0 and is_unanswered(state, run, event.count, event.time) then
      local times = event.fresh and event.times or { event.time }
      for i = #times, 1, -1 do
        local time, count = times[i], event.count - (#times - i)
        if time <= earliest.time and is_unanswered(state, run, count, time) then
          found, earliest = state, { count = count, time = time }
        end
      end
    end
  end
  return found, earliest
end

---Where the conditions and the timeout lead next, and when. Time left over carries on.
---@param weapon Weapon
---@param run Run
---@param has_moved boolean whether the state was entered after the conditions were read
---@return string name
---@return number time infinite if they lead nowhere
local function next_move(weapon, run, has_moved)
  local state = weapon.named[run.state]
  local linked = state and follow(state, run)
  if state and not linked and not state.after then return state.name, math.huge end
  local earliest = has_moved and run.since or math.max(run.since, run.seen)
  if not state then return weapon.states[1].name, earliest end
  local due = run.since + ((state.waits or not linked) and state.timeout or 0)
  return linked or state.after, math.max(due, earliest)
end

---@class Move
---@field state WeaponState the one entered
---@field turn integer whose turn it is among its variants
---@field restarts boolean whether its scenes start again: not if it has only led back to itself

---@param run Run
---@param state WeaponState
---@param happenings integer how often its event has happened so far
---@param restarts boolean
---@return Move
local function enter(run, state, happenings, restarts)
  run.state = state.name
  if state.loaded ~= nil then run.loaded = state.loaded end
  return { state = state, turn = (run.entries[state.name] or 0) + happenings, restarts = restarts }
end

---Whether no event has come and no move is due. If so, the actor may sleep until one is.
---@param weapon Weapon
---@param run Run
---@param input md25.Input
---@return boolean
function machine.is_waiting(weapon, run, input)
  if next_event(weapon, run, input) then return false end
  local _, time = next_move(weapon, run, false)
  return time == math.huge or md25.within(time, -INSTANT)
end

---Makes the machine's next move, if one is due.
---@param weapon Weapon
---@param run Run
---@param input md25.Input
---@param catching_up boolean whether to stop short of this tick, and of its events
---@param has_moved boolean whether the machine has moved since the conditions were read
---@return Move?
function machine.advance(weapon, run, input, catching_up, has_moved)
  local forced, happening = next_event(weapon, run, input)
  local name, time = next_move(weapon, run, has_moved)
  local comes_first = time < happening.time - INSTANT
  if comes_first and not md25.within(time, catching_up and INSTANT or -INSTANT) then
    local state, restarts = settle(weapon, name, run), name ~= run.state
    run.since = math.min(time, input.time)
    if restarts then run.entries[state.name] = (run.entries[state.name] or 0) + 1 end
    return enter(run, state, state.event and input[state.event].count or 0, restarts)
  elseif forced and not catching_up then
    run.since, run.forced, run.forced_count = happening.time, happening.time, happening.count
    return enter(run, forced, happening.count, true)
  end
end

---Takes out another weapon, or none, which starts in its first state.
---@param run Run
---@param name string|false
---@param time number
function machine.take_out(run, name, time)
  run.name, run.change = name, false
  run.state, run.since, run.loaded = false, time, run.told_loaded
end

return machine
