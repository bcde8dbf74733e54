-- Quake's player, by Quake's names for its poses. It has a set of scenes for the axe and one for
-- guns, and none for crouching or jumping.
local md25 = require "md25"
local actions = require "common.actions"
local death = require "common.death"
local gait = require "common.gait"

local PAINS = { "pain_left", "pain_right" }

local model = md25.character:root()

---Those of some scenes that the model has, or else `fallback`.
---@param names string[]
---@param fallback string
---@return string[]
local function present(names, fallback)
  local found = {}
  for _, name in ipairs(names) do
    if model:has(name) then table.insert(found, name) end
  end
  return #found > 0 and found or { fallback }
end

local DEATHS = present({ "deatha", "deathb", "deathc", "deathd", "deathe" }, "stand")
local CHOPS = present({ "axatt", "axattb", "axattc", "axattd" }, "shotatt")

---@type md25.Update
local function live(rig, input, _, settings)
  local body = rig:root()
  local has_axe = input.weapon == "axe" and body:has("axstnd") and body:has("axrun")
  local speed = gait.signed_speed(input)
  if speed == 0 then
    body:play(has_axe and "axstnd" or "stand")
  else
    local options = { speed = settings.run_speed, max_rate = settings.max_rate }
    gait.stride(body, has_axe and "axrun" or "rockrun", speed, options)
  end

  local _, pain = actions.latest(input, PAINS)
  actions.play(body, has_axe and "axpain" or "pain", pain)
  if has_axe then
    body:oneshot(CHOPS, input.fire)
  else
    actions.play(body, { settings.shots[input.weapon] or "shotatt", "shotatt" }, input.fire)
  end
end

---Follows the view while alive, and lies on the slope while dead.
---@type md25.Update
local function place(rig, input, state, settings)
  local body = rig:root()
  local fall, change = death.update(input, state.death, DEATHS)
  if change == "falls" then body.yaw = input.yaw end
  if change == "rises" then death.stand(body) end
  if fall then return death.lie(body, input, state.death, settings.floor) end
  body.yaw, body.pitch = input.yaw, input.pitch * settings.pitch_share
end

return md25.rules {
  input = require("player_common").input,
  needs = { body = { "stand", "rockrun", "shotatt" } },

  settings = {
    pitch_share = 1 / 3, -- how much of the view's pitch the body shows
    run_speed = 300,     -- units a second at which a run with no @speed plays at its own rate
    max_rate = 4,        -- the most that it is sped up
    floor = -24,         -- the height of the soles in the model

    -- The scene that each weapon fires with. Any other but the axe has shotatt.
    shots = {
      nailgun = "nailatt", supernailgun = "nailatt", lightning = "light",
      glauncher = "rockatt", rlauncher = "rockatt",
    },
  },

  state = { death = death.state },

  -- Scenes that come from the names of poses all loop. A machine can stop one at its end.
  machines = { {
    name = "player",
    states = { { name = "alive", update = live }, { name = "dead", scene = DEATHS, loop = false } },
    transitions = {
      { to = "dead", when = "dead" },
      { from = "dead", to = "alive", unless = "dead" },
    },
  } },
  update = place,
}
