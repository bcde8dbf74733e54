-- Runs a weapon's states, as Torque 3D runs an image's. It knows nothing of parts or scenes.
local machine = {}

local INSTANT = 1e-9  -- seconds: times this close differ only by rounding
local MOST_STEPS = 64 -- in one tick. After a long gap, the rest are dropped

---@class Run one actor's weapon. It is plain data, to be kept in `state`
---@field state string|false
---@field since number when that was entered, which may be between ticks
---@field loaded boolean
---@field told_loaded boolean what the host last said of that
---@field seen number the time of the last tick
---@field forced number the time of the last event that forced a state
---@field entries table<string, integer> how often each state has been entered, events aside

---@type Run
machine.new_run = {
  state = false, since = 0, loaded = true, told_loaded = true,
  seen = -math.huge, forced = -math.huge, entries = {},
}

---The first of a state's links whose condition holds.
---@param state WeaponState
---@param run Run
---@param input md25.Input
---@return string?
local function follow(state, run, input)
  for _, link in ipairs(state.links) do
    local condition, holds = link.condition, run.loaded
    if condition == "motion" then
      holds = input.forward ~= 0 or input.left ~= 0
    elseif condition ~= "loaded" then
      holds = input[condition]
    end
    if holds == link.value then return link.next end
  end
end

---A state that need not wait, and has somewhere to go already, is passed through with no effects.
---@param weapon Weapon
---@param name string
---@param run Run
---@param input md25.Input
---@return WeaponState
local function settle(weapon, name, run, input)
  local state = weapon.named[name]
  local onward = not state.waits and follow(state, run, input)
  return onward and settle(weapon, onward, run, input) or state
end

---The latest state that an event has newly asked for.
---@param weapon Weapon
---@param run Run
---@param input md25.Input
---@return WeaponState?
local function forced_state(weapon, run, input)
  local found
  local handled = run.forced
  for _, state in ipairs(weapon.states) do
    local event = state.event and input[state.event]
    if event and event.count > 0 and event.time > handled and event.time >= run.forced then
      found, run.forced = state, event.time
    end
  end
  return found
end

---The next state and its time, if the machine moves. Time left over from a timeout carries on.
---@param weapon Weapon
---@param run Run
---@param input md25.Input
---@param fresh boolean whether the state was entered during this tick
---@return string? name
---@return number time
local function next_move(weapon, run, input, fresh)
  local state = weapon.named[run.state]
  if not state then return weapon.states[1].name, input.time end
  local due = run.since + state.timeout
  local over = due <= input.time + INSTANT
  local name = (over or not state.waits) and follow(state, run, input) or over and state.after
  local just_over = over and (fresh or due > run.seen + INSTANT)
  return name or nil, just_over and math.min(due, input.time) or input.time
end

---Makes the machine's next move in this tick; call it until it returns no state. It also gives
---whose turn it is among the state's variants, and whether its scenes start again, which they do
---not if it has only led back to itself.
---@param weapon Weapon
---@param run Run
---@param input md25.Input
---@param step integer how many moves it has made in this tick
---@return WeaponState? state
---@return integer turn
---@return boolean restarts
function machine.advance(weapon, run, input, step)
  if input.loaded ~= run.told_loaded then run.loaded = input.loaded end
  run.told_loaded = input.loaded
  local state, restarts = step == 0 and forced_state(weapon, run, input) or nil, true
  if state then
    run.since = run.forced
  else
    local name, time = next_move(weapon, run, input, step > 0)
    if not name or step == MOST_STEPS then
      run.seen = input.time
      return nil, 0, false
    end
    state, restarts, run.since = settle(weapon, name, run, input), name ~= run.state, time
    if restarts then run.entries[state.name] = (run.entries[state.name] or 0) + 1 end
  end
  run.state = state.name
  if state.loaded ~= nil then run.loaded = state.loaded end
  local turn = (run.entries[state.name] or 0) + (state.event and input[state.event].count or 0)
  return state, turn, restarts
end

---Puts the weapon away, so that the next one starts in its first state.
---@param run Run
function machine.reset(run)
  run.state, run.loaded = false, run.told_loaded
end

return machine
