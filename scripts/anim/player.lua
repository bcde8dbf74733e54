-- An MD2.5 player: legs that run and trail the view, and a torso that aims and acts. The head and
-- the weapon follow the torso. Of the calls that play a scene on a part, a tick's last one wins.
local md25 = require "md25"
local actions = require "common.actions"
local death = require "common.death"
local gait = require "common.gait"
local landing = require "common.landing"
local muzzle = require "common.muzzle"
local throwing = require "common.throwing"
local twist = require "common.twist"
local weapons = require "common.weapons"

-- Change these here, or give the same keys as `settings` in rules that extend this file.
local SETTINGS = {
  max_twist = 30,   -- degrees that the torso may turn from the legs
  turn_speed = 180, -- degrees a second at which the legs catch up with the view
  shot_fade = 0.05, -- seconds in which a shot fades in from the aim
  floor = -24,      -- the height of the soles in the model

  -- How each weapon is held. A blaster is held like the pistol, and any other like the rifle.
  -- Of a list of scenes, the torso plays the first that it has. With no `fire`, a grip cannot
  -- shoot. `model` shows if the character has none named for the weapon.
  grips = {
    rifle = { aim = "aimW", fire = "fire" },
    pistol = { aim = "aimP", fire = { "pistol_fire", "fire" }, model = "pistol" },
    grenade = { aim = "aimH", thrown = true, model = "grenade" },
    none = { aim = "aimH" },
  },

  -- Events, each of which plays the grip's scene or the one of its own name. A new action cuts the
  -- last one short. A reaction plays over an earlier action, unless that is a throw.
  actions = { "holster", "unholster", "reload", "throw", "fire" },
  reactions = { "wave", "pain_left", "pain_right" },

  -- Each death takes the next of these that the character has.
  deaths = { "death_a", "death_b", "death_c", "death_choke" },
  crouched_deaths = { "death_crouch" },

  -- What is in the hand, and what was last done. armed.lua replaces these to ask its weapons, which
  -- may also name a grip to be held with, and give scenes of their own for an action or a shot.
  weapon_in_hand = function(input) return input.weapon end,
  latest_action = function(input, _, settings) return actions.latest(input, settings.actions) end,
  latest_shot = function(input) return input.fire end,
}

---@class OwnScenes what a weapon plays for an action, in place of the grip's scenes
---@field scenes string[] variants
---@field options? md25.Options

---A crouching player tries "crouch_" before each name first: crouch_fire, and failing that, fire.
---@type fun(input: md25.Input): prefix: string|false
local function stance(input)
  return input.crouched and "crouch"
end

---Plays the scene for an action or a reaction once, on the torso alone: the legs go on running
---or crouching. A scene's variants, such as fire_a and fire_b, take turns. With none, none plays.
---@param torso md25.Part
---@param input md25.Input
---@param settings table
---@param grip table
---@param action string
---@param event md25.Event
---@param own? OwnScenes
---@return boolean running
local function act(torso, input, settings, grip, action, event, own)
  if own then return torso:oneshot(own.scenes, event, own.options) end
  if event.count <= 0 then return false end
  local scenes = torso:variants(grip[action] or action, stance(input))
  local options = action == "fire" and { fade = settings.shot_fade } or nil
  if action == "unholster" and not scenes[1] then
    scenes, options = torso:variants("holster", stance(input)), { rate = -1 }
  end
  return scenes[1] ~= nil and torso:oneshot(scenes, event, options)
end

---The latest action, as it applies to what is in the hand.
---@param torso md25.Part
---@param input md25.Input
---@param state table
---@param settings table
---@param grip table
---@return string action
---@return md25.Event event
---@return OwnScenes? own
local function choose_action(torso, input, state, settings, grip)
  local action, event, own = settings.latest_action(input, state, settings)

  -- A shot has its tick to itself, to go off on target. Whatever follows it waits for the next.
  local shot, own_shot = settings.latest_shot(input, state)
  if shot.fresh and event.fresh and (grip.fire or own_shot) then
    action, event, own = "fire", shot, own_shot
  end

  -- The weapon is put away only once: a second `holster` goes on with the first.
  if action == "holster" and event.time > state.death.start then
    state.holster = state.holster or { count = event.count, time = event.time }
    return "holster", state.holster --[[@as md25.Event]]
  end
  state.holster = false -- any other action draws it again, and so does a death
  if action == "holster" then return "holster", actions.NEVER end

  -- With no gun in the hand, firing throws the grenade, if there is one, and cuts no throw short.
  if action == "fire" and not (grip.fire or own) then
    return "throw", throwing.answer_fire(torso, input, state, grip.thrown)
  end
  return action, event, own
end

---The torso aims up and down, acts and reacts, and holds the weapon.
---@type fun(rig: md25.Rig, input: md25.Input, state: table, settings: table): busy: boolean
local function use_arms(rig, input, state, settings)
  local torso, grips = rig.torso, settings.grips
  local weapon, grip_name = settings.weapon_in_hand(input, state)
  local grip = weapons.find(grips, grip_name or weapon) or grips.rifle
  local action, event, own = choose_action(torso, input, state, settings, grip)
  local aim = state.holster and grips.none.aim or grip.aim or grips.rifle.aim

  torso.aim = input.pitch -- every scene that has aim rows follows it
  torso:play(actions.first(torso, aim, stance(input)))
  local acting = act(torso, input, settings, grip, action, event, own)

  if acting and action == "throw" then
    weapons.show(rig.weapon, "grenade")
    rig.weapon.hidden = throwing.has_released(torso, event)
    return true
  end
  weapons.show(rig.weapon, weapon, grip.model)
  if state.holster and not acting then rig.weapon.hidden = true end

  -- A reaction plays over an earlier action, but it too leaves a shot its tick.
  local shooting = acting and action == "fire"
  local reaction, cause = actions.latest(input, settings.reactions)
  if cause.time > event.time and not (shooting and event.fresh) then
    if act(torso, input, settings, grip, reaction, cause) then return true end
  end

  -- A shot fades in from the aim, but cuts in from any other scene.
  if shooting then
    muzzle.cut_if_off_target(rig, state)
  elseif grip.fire and not acting and not state.holster then
    muzzle.note_on_target(rig, state)
  end
  return acting
end

---@type md25.Update
local function live(rig, input, state, settings)
  local legs = rig.legs

  -- The legs stand, crouch, walk or run, and turn toward the way of travel.
  local turn, moving = gait.move(legs, input, state.legs_gait, settings.max_twist)
  if not input.on_ground then legs:play("jump") end

  local busy = use_arms(rig, input, state, settings)

  -- Landing and crawling take the whole body, so they give way to whatever the arms are doing.
  local landed = landing.update(input, state, busy or moving or input.crouched)
  if landed.count > 0 then rig:oneshot("land", landed) end
  local creeping = input.crouched and moving and input.on_ground and not busy
  if creeping and rig:has("crawl") and (rig.weapon.hidden or not legs:has("crouch_walk")) then
    twist.turn_whole_body(rig, input, state, settings, gait.crawl(rig, input, state.legs_gait))
  else
    twist.trail_view(rig, input, state, settings, turn, moving)
  end
end

---@type md25.Update
local function update(rig, input, state, settings)
  muzzle.watch(rig, state)
  local deaths = input.crouched and settings.crouched_deaths or settings.deaths
  local fall, change = death.update(input, state.death, deaths, rig)
  if change == "rises" then
    death.stand(rig.legs)
    twist.reset(state)
  end
  if not fall then return live(rig, input, state, settings) end

  -- A corpse faces the view that it fell with, keeps its twist, and lies on the slope.
  local facing = change == "falls" and input.yaw - rig.torso.yaw or rig.legs.yaw
  rig.legs.yaw = facing -- on every tick, as reloading the rules clears a field that they do not set
  death.play(rig, state.death, fall)
  death.lie(rig.legs, input, state.death, settings.floor)
  landing.update(input, state, true) -- it skips any landing
end

return md25.rules {
  settings = SETTINGS,
  input = require("player_common").input,
  update = update,

  state = {
    holster = false, -- the event that put the weapon away, while it is away
    death = death.state,
    legs_gait = gait.state,
    airborne = false, landed = landing.state,
    heading = false, catching_up = false, -- for common.twist
    aimed_scene = false, unaimed = false, -- for common.muzzle
    fire_throw = actions.NEVER,           -- for common.throwing
  },

  needs = {
    legs = { "stand", "jump", "land", "run", "crouch",
             "death_a", "death_b", "death_c", "death_crouch" },
    torso = { "aimW", "aimP", "aimH", "pain_left", "pain_right", "throw", "holster" },
  },
}
