-- What the stock players share: the inputs that a game gives, and how a death is chosen.
local md25 = require "md25"

local common = {}

common.input = {
  yaw = 0, pitch = 0,    -- the view, in degrees; positive turns left and looks down
  forward = 0, left = 0, -- speed relative to the view, in units a second
  on_ground = true,
  crouched = false,
  dead = false,          -- says whether; the event `die` says when, and which death
  weapon = "rifle",
  fire = md25.event, reload = md25.event, throw = md25.event,
  holster = md25.event, unholster = md25.event,
  pain_left = md25.event, pain_right = md25.event,
  wave = md25.event, die = md25.event,
}

local STILL_SPEED, RUN_SPEED, CROUCH_SPEED = 10, 300, 100
local TOP_RATE = 4

---How fast to play a run so that its feet plant: 0 if standing still, negative if backing.
---@param input md25.Input
---@return number
function common.stride_rate(input)
  local forward, left = input.forward, input.left
  local speed = (forward * forward + left * left) ^ 0.5
  if speed <= STILL_SPEED then return 0 end
  local rate = speed / (input.crouched and CROUCH_SPEED or RUN_SPEED)
  if rate > TOP_RATE then rate = TOP_RATE end
  return forward < -STILL_SPEED and -rate or rate
end

---A one-shot that a character may lack.
---@param part md25.Part
---@param scenes string|string[]
---@param event md25.Event
---@param options? number|table
---@return boolean running
function common.try(part, scenes, event, options)
  local first = type(scenes) == "table" and scenes[1] or scenes
  return part:has(first --[[@as string]]) and part:oneshot(scenes, event, options)
end

---Keeps `state.landed`, an event of the rules' own, up to date. It needs `state.airborne` too.
---A landing plants both feet, so running or jumping calls it off.
---@param input md25.Input
---@param state table
function common.notice_landing(input, state)
  local landed, airborne = state.landed, not input.on_ground
  if airborne ~= state.airborne then
    landed.count, landed.time = airborne and 0 or landed.count + 1, input.time
    state.airborne = airborne
  end
  if landed.count > 0 and common.stride_rate(input) ~= 0 then landed.count = 0 end
end

---@class Death
---@field scene string|false false while alive
---@field start number
---@field count integer how many `die` events have been used

---Picks a death as it begins, so that a corpse does not change its mind. Each takes the next.
---@param input md25.Input
---@param death Death part of the state
---@param scenes string[]
---@param crouched? string the one for dying crouched, if there is one
---@return string|false scene
---@return boolean begins whether the fall begins on this tick
function common.choose_death(input, death, scenes, crouched)
  local announced = input.die.count ~= death.count
  local begins = input.dead and (announced or not death.scene)
  if not input.dead then
    death.scene = false
  elseif begins then
    death.scene = input.crouched and crouched or md25.cycle(scenes, input.die)
    death.start = announced and input.die.time or input.time
    death.count = input.die.count
  end
  return death.scene, begins
end

return common
