-- A monster. It idles and fidgets, walks and runs, strings attacks together, flinches, dies and
-- rises again, on whichever scenes its model has.
local md25 = require "md25"
local death = require "common.death"
local gait = require "common.gait"
local find_scenes = require "monster_scenes"

local FIDGET_DELAY = { 3, 6 } -- the least and the most seconds of idling
local FREE = { "idle", "fidget", "move" }

local model = md25.character:root()
local scenes = find_scenes(model)
local walk = scenes.walks and scenes.walks[1]
local run = scenes.runs and scenes.runs[1]
local stand = scenes.stands and scenes.stands[1] or walk or run or model.first_scene or 0

-- Unless both have been measured, the walk's feet and the run's may be out of step.
local blends = walk and model:speed(walk) and model:loops(walk)
  and run and model:speed(run) and model:loops(run)

---Blends the walk and the run, or else takes whichever is nearer in speed.
---@type md25.Update
local function move(rig, input, _, settings)
  local body, options = rig:root(), { max_rate = settings.max_rate }
  if blends then return body:move({ walk, run }, input.forward, options) end
  local hurries = math.abs(input.forward) > (settings.walk_speed + settings.run_speed) / 2
  local scene = hurries and run or walk or run
  if not scene then return body:play(stand) end
  options.speed = scene == run and settings.run_speed or settings.walk_speed
  gait.stride(body, scene, input.forward, options)
end

---A state that plays a scene once, and then idles. With no scene, it takes no time.
---@param name string
---@param scene? string|string[]
---@param rate? number
---@return md25.State
local function once(name, scene, rate)
  if not scene then return { name = name, timeout = 0, after = "idle" } end
  return { name = name, scene = scene, rate = rate, loop = false, after = "idle" }
end

local idle = { name = "idle", scene = stand }
if scenes.fidgets then
  idle.timeout, idle.after = FIDGET_DELAY, "fidget"
elseif not model:loops(stand) then
  idle.after = "idle"
end

local states = {
  idle,
  once("fidget", scenes.fidgets),
  { name = "move", update = move },
  once("pain", scenes.pains),
  { name = "dead", scene = scenes.deaths or stand, loop = false },
  once("rise", scenes.deaths, -1),
}

local transitions = {
  { to = "dead", when = "dead" },
  { from = "dead", to = "rise", unless = "dead" },
  { from = { "idle", "fidget", "move", "attack1" }, to = "pain", on = "pain" },
  { from = FREE, to = "attack1", on = "attack" },
  { from = FREE, to = "attack1", on = "fire" },
  { from = { "idle", "fidget" }, to = "move", when = "forward" },
  { from = "move", to = "idle", unless = "forward" },
}

-- The combination: attack1, attack2 and so on, and round again. An `attack` during one waits for
-- the scene's cue `cancel`, or else for its end, and then starts the next.
local attacks = scenes.attacks or {}
states[#states + 1] = once("attack1", attacks[1])
for n, scene in ipairs(attacks) do
  if n > 1 then states[#states + 1] = once("attack" .. n, scene) end
  transitions[#transitions + 1] = {
    from = "attack" .. n, to = "attack" .. n % #attacks + 1, on = "attack",
    at = model:cue_time(scene, "cancel") and "cancel" or model:duration(scene),
  }
end

---Turns toward `yaw` while on its feet, and lies on the slope while dead.
---@type md25.Update
local function place(rig, input, state, settings)
  local body, now = rig:root(), state.monster.state
  state.heading = state.heading or input.yaw
  if now ~= "dead" and now ~= "rise" then
    local behind = md25.wrap(input.yaw - state.heading)
    state.heading = input.yaw - md25.approach(behind, 0, settings.turn_speed)
  end
  body.yaw = state.heading
  if now == "dead" or state.tilt > 0 then
    state.tilt = md25.approach(state.tilt, now == "dead" and 1 or 0, 1 / settings.settle_time)
    death.tilt(body, input, state.tilt, settings.floor)
  end
end

return md25.rules {
  input = {
    yaw = 0,     -- degrees; positive turns left
    forward = 0, -- units a second; below 0 backs away
    ground_pitch = 0, ground_roll = 0, -- the slope underfoot, as for a player
    dead = false,
    attack = md25.event, pain = md25.event,
    fire = md25.event, -- a player's word for it: starts the first attack
  },

  settings = {
    -- Units a second at which a scene with no @speed plays at its own rate.
    walk_speed = 50, run_speed = 150,
    max_rate = 3,      -- the most that either is sped up
    turn_speed = 360,  -- degrees a second
    settle_time = 0.3, -- seconds in which a falling body tilts to the slope
    floor = -24,       -- the height of the soles in the model
  },

  state = {
    heading = false, -- degrees, once the first tick has set it
    tilt = 0,        -- how much of the slope the body has taken, from 0 to 1
  },

  machines = { { name = "monster", states = states, transitions = transitions } },
  update = place,
}
