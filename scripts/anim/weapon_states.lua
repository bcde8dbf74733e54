-- Checks a weapon's description when it loads, and fills in the defaults.
local prefixes = require "prefixes"

local states = {}

---@class WeaponState
---@field name string
---@field timeout? number seconds. Default 0
---@field waits? boolean whether `when` and `unless` wait for the timeout. Default true
---@field when? table<string, string> the next state, by the condition that is true
---@field unless? table<string, string> the next state, by the condition that is false
---@field after? string the next state, once the timeout has passed
---@field event? string an event of the host's that forces this state
---@field scene? string|string[] for the weapon and the arms; a name stands for all its variants
---@field body? string|string[] played once on the torso
---@field stretch? boolean whether `scene` fills the timeout. Default true
---@field stretch_body? boolean the same for `body`. Default false
---@field reverse? boolean
---@field fade? number seconds. Default 0.1
---@field may_change? boolean whether another weapon may be taken out. Default true
---@field loaded? boolean sets that condition
---@field cue? string raised on entry
---@field links? { condition: string, value: boolean, next: string }[] worked out here
---@field shot? boolean worked out here: whether `body` has "fire" in its name

---@class Weapon
---@field states WeaponState[] it starts in the first
---@field prefix? string for the body's scenes
---@field first_prefix? string for the arms'
---@field view? string the part that shows it in the first person
---@field grip? string the weapon of player.lua that it is held like
---@field named? table<string, WeaponState> worked out here
---@field forcible? WeaponState[] worked out here: those that have an `event`
---@field body_prefixes? string[] worked out here, for `part:prefix`

-- In the order that they are tried, which is Torque's.
states.CONDITIONS = {
  "loaded", "generic0", "generic1", "generic2", "generic3",
  "ammo", "target", "wet", "motion", "trigger", "alt_trigger",
}

local WEAPON_KEYS = {
  states = "table", prefix = "string", first_prefix = "string", view = "string", grip = "string",
}
local STATE_KEYS = {
  name = "string", timeout = "number", waits = "boolean", when = "table", unless = "table",
  after = "string", event = "string", scene = "string or table", body = "string or table",
  stretch = "boolean", stretch_body = "boolean", reverse = "boolean", fade = "number",
  may_change = "boolean", loaded = "boolean", cue = "string",
}
local ARMOURY_KEYS = {
  weapons = "table", default = "string", arms = "string",
  prefix = "string", first_prefix = "string",
}
local DEFAULTS = { timeout = 0, waits = true, stretch = true, fade = 0.1, may_change = true }
local CONDITION_KEYS = {}
for _, condition in ipairs(states.CONDITIONS) do CONDITION_KEYS[condition] = "string" end

---The error is a table, so that it gains no line of this file on its way out.
---@param format string
---@param ... any
local function fail(format, ...)
  error { fault = format:format(...) }
end

---@param set table<string, any>
---@return string[]
local function keys_of(set)
  local keys = {}
  for key in pairs(set) do keys[#keys + 1] = key end
  return keys
end

---@param set table<string, any>
---@return string
local function list_keys(set)
  return table.concat(keys_of(set), ", ")
end

---Raises an error unless a table has only known keys, of the right types.
---@param given any
---@param types table<string, string>
---@param owner string
---@return table copy
local function checked_copy(given, types, owner)
  if type(given) ~= "table" then fail("%s must be a table", owner) end
  local copy = {}
  for key, value in pairs(given) do
    if not types[key] then
      fail('%s has an unknown key "%s"; use one of %s', owner, key, list_keys(types))
    elseif not types[key]:find(type(value), 1, true) then
      fail("in %s, %s must be a %s", owner, key, types[key])
    end
    copy[key] = value
  end
  return copy
end

---@param given WeaponState
---@param number integer
---@return WeaponState
local function read_state(given, number)
  local owner = "the state " .. (type(given) == "table" and given.name or number)
  local state = checked_copy(given, STATE_KEYS, owner)
  if not state.name then fail("%s has no name; give it one", owner) end
  for key, value in pairs(DEFAULTS) do
    if state[key] == nil then state[key] = value end
  end
  if state.timeout < 0 or state.timeout ~= state.timeout then
    fail("%s has a negative timeout, or one that is no number; give seconds", owner)
  end
  if CONDITION_KEYS[state.event] then
    fail("in %s, %s is no event; test it with `when`", owner, state.event)
  end
  for _, key in ipairs { "scene", "body" } do
    if type(state[key]) == "table" and type(state[key][1]) ~= "string" then
      fail("in %s, %s must be a scene's name, or a list of them", owner, key)
    end
  end
  local body = type(state.body) == "table" and state.body[1] or state.body or ""
  state.shot = body:lower():find("fire", 1, true) ~= nil
  local when = checked_copy(state.when or {}, CONDITION_KEYS, "`when` of " .. owner)
  local unless = checked_copy(state.unless or {}, CONDITION_KEYS, "`unless` of " .. owner)
  state.links = {}
  for _, condition in ipairs(states.CONDITIONS) do
    for value, target in pairs { [true] = when[condition], [false] = unless[condition] } do
      table.insert(state.links, { condition = condition, value = value, next = target })
    end
  end
  return state
end

---@param weapon Weapon
---@param from WeaponState
---@param name string?
local function check_target(weapon, from, name)
  if not name or weapon.named[name] then return end
  fail('the state %s leads to an unknown state "%s"; use one of %s',
    from.name, name, list_keys(weapon.named))
end

---Follows every way out of a state that takes no time. A way counts only if its condition agrees
---with those that the path has assumed, so states that swap on one condition are no cycle.
---@param weapon Weapon
---@param name string
---@param path string[]
---@param before table<string, boolean>
local function refuse_cycles(weapon, name, path, before)
  local state, assumed = weapon.named[name], {}
  for condition, value in pairs(before) do assumed[condition] = value end
  local mark = name .. " " .. tostring(assumed.loaded)
  table.insert(path, name)
  if assumed[mark] then
    fail("the states %s go round with no time passing; give one a timeout that it waits for",
      table.concat(path, " > "))
  end
  assumed[mark] = true

  local leaves = false
  local function follow_links()
    for _, link in ipairs(state.links) do
      local known = assumed[link.condition]
      if not leaves and known ~= not link.value then
        assumed[link.condition] = link.value
        refuse_cycles(weapon, link.next, path, assumed)
        assumed[link.condition], leaves = not link.value, known ~= nil
      end
    end
  end
  if not state.waits then follow_links() end
  if state.timeout == 0 and not leaves then
    if state.loaded ~= nil then assumed.loaded = state.loaded end
    follow_links()
    if state.after and not leaves then refuse_cycles(weapon, state.after, path, assumed) end
  end
  table.remove(path)
end

---Raises a table with a `fault` if the description has one.
---@param given Weapon
---@return Weapon
function states.read(given)
  local weapon = checked_copy(given, WEAPON_KEYS, "a weapon")
  if not weapon.states or not weapon.states[1] then fail("a weapon needs a list of states") end
  weapon.states, weapon.named, weapon.forcible = {}, {}, {}
  weapon.body_prefixes = prefixes.chained { weapon.prefix }
  for number, described in ipairs(given.states) do
    local state = read_state(described, number)
    if weapon.named[state.name] then fail("two states are named %s", state.name) end
    weapon.states[number], weapon.named[state.name] = state, state
    if state.event then table.insert(weapon.forcible, state) end
  end
  for _, state in ipairs(weapon.states) do
    check_target(weapon, state, state.after)
    for _, link in ipairs(state.links) do check_target(weapon, state, link.next) end
  end
  for _, state in ipairs(weapon.states) do refuse_cycles(weapon, state.name, {}, {}) end
  return weapon
end

---Lists the parts, events and flags that an armoury's weapons use.
---@param armoury Armoury
local function list_names(armoury)
  local views, events, flags = {}, {}, {}
  for _, weapon in pairs(armoury.weapons) do
    if weapon and weapon.view then views[weapon.view] = true end
    for _, state in ipairs(weapon and weapon.states or {}) do
      if state.event then events[state.event] = true end
      for _, link in ipairs(state.links) do flags[link.condition] = true end
    end
  end
  flags.loaded, flags.motion = nil, nil -- the machine works these out
  armoury.views, armoury.events, armoury.flags = keys_of(views), keys_of(events), keys_of(flags)
end

---Raises a table with a `fault` if the argument of armed.rules has one.
---@param given Armoury
---@return Armoury
function states.read_armoury(given)
  local armoury = checked_copy(given, ARMOURY_KEYS, "the table for armed.rules")
  if not given.weapons then fail("armed.rules needs `weapons`, by name") end
  for name, weapon in pairs(given.weapons) do
    local unread = weapon and not (type(weapon) == "table" and weapon.named)
    if unread then fail("pass %s through armed.weapon", name) end
  end
  if given.default and given.weapons[given.default] == nil then
    fail('the default "%s" is no weapon; use one of %s', given.default, list_keys(given.weapons))
  end
  list_names(armoury)
  return armoury
end

return states
