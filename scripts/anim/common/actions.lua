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
  if not names[1] then return "nothing", actions.NEVER end
  local name = md25.latest(input, names)
  return name, input[name]
end

---Plays a scene's variants in turn, one for each happening of an event. With none, none plays.
---@param part md25.Part
---@param names string|string[] of a list, the first that the part has
---@param event md25.Event
---@param options? number|md25.Options
---@return boolean running
function actions.play(part, names, event, options)
  if event.count <= 0 then return false end
  local variants = part:variants(names)
  return variants[1] ~= nil and part:oneshot(variants, event, options)
end

---The first of some scenes that a part has. With none it is the last, for `play` to complain of.
---@param part md25.Part
---@param names string|string[]
---@param prefix? string|false as for `part:first`
---@return string
function actions.first(part, names, prefix)
  return part:first(names, prefix) or type(names) == "string" and names or names[#names]
end

---Whether the weapon has been put away. Any use of it draws it again, and so does a death.
---@param input md25.Input
---@param death Death
---@return boolean
function actions.holstered(input, death)
  local holster = input.holster
  if holster.count == 0 or holster.time <= death.start then return false end
  return md25.latest(input, HANDLING) == "holster"
end

return actions
