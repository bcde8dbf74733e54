-- What a player does once for each event: firing, reloading, flinching and the like.
local md25 = require "md25"

local actions = {}

---An event that has yet to happen.
---@type md25.Event
actions.NEVER = { count = 0, time = -math.huge }

local HANDLING = { "holster", "unholster", "reload", "throw", "fire" }

---Whichever of some events happened last. Of two at the same time, the later in the list.
---@param input md25.Input
---@param names string[]
---@return string name
---@return md25.Event event
function actions.latest(input, names)
  if #names == 0 then return "nothing", actions.NEVER end
  local name = md25.latest(input, names)
  return name, input[name]
end

---The variants of the first of some names that a part has, if it has any.
---@param part md25.Part
---@param names string|string[]
---@return string[]?
function actions.find(part, names)
  if type(names) == "string" then
    local variants = part:variants(names)
    return #variants > 0 and variants or nil
  end
  for _, name in ipairs(names) do
    local variants = actions.find(part, name)
    if variants then return variants end
  end
end

---Plays those variants in turn, one for each happening of an event.
---@param part md25.Part
---@param names string|string[]
---@param event md25.Event
---@param options? number|md25.Options
---@return boolean running
function actions.play(part, names, event, options)
  local variants = event.count > 0 and actions.find(part, names)
  return variants and part:oneshot(variants, event, options) or false
end

---The first of some scenes that a part has. With none it is the last, for `play` to complain of.
---@param part md25.Part
---@param names string|string[]
---@return string
function actions.first(part, names)
  if type(names) == "string" then return names end
  return part:first(names) or names[#names]
end

---Whether the weapon has been put away. Any use of it draws it again, and so does a death.
---@param input md25.Input
---@param death Death
---@return boolean
function actions.holstered(input, death)
  local name, event = actions.latest(input, HANDLING)
  return name == "holster" and event.time > death.start
end

return actions
