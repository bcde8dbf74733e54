-- What the demo trooper holds. Each answers the flag `trigger`, and the events `fire` and `reload`.
local armed = require "armed"

---The two guns differ only in where a shot leads.
---@param name string
---@param after_a_shot string
---@return Weapon
local function gun(name, after_a_shot)
  return armed.weapon {
    prefix = name, first_prefix = name, view = "view_" .. name,
    states = {
      { name = "Raise", timeout = 0.4, scene = "raise", after = "Ready" },
      { name = "Ready", waits = false, scene = "idle",
        unless = { ammo = "Empty" }, when = { motion = "Moving", trigger = "Fire" } },
      { name = "Moving", waits = false, scene = "run",
        unless = { ammo = "Empty", motion = "Ready" }, when = { trigger = "Fire" } },
      { name = "Fire", event = "fire", timeout = 0.2, scene = "fire", body = "fire", fade = 0.05,
        after = after_a_shot },
      { name = "Release", waits = false, unless = { trigger = "Ready" } },
      { name = "Empty", waits = false, scene = "idle",
        when = { ammo = "Reload", trigger = "Click" } },
      { name = "Click", timeout = 0.3, scene = "dry", cue = "click", after = "Release" },
      { name = "Reload", event = "reload", timeout = 1.2, scene = "reload", body = "reload",
        may_change = false, after = "Ready" },
    },
  }
end

local rifle, pistol = gun("rifle", "Ready"), gun("pistol", "Release")

local rod = armed.weapon {
  prefix = "rod", first_prefix = "rod", view = "view_rod",
  states = {
    { name = "Raise", timeout = 0.4, scene = "raise", after = "Ready" },
    { name = "Ready", waits = false, scene = "idle",
      when = { motion = "Moving", trigger = "Cast" } },
    { name = "Moving", waits = false, scene = "run", unless = { motion = "Ready" } },
    { name = "Cast", event = "fire", timeout = 0.8, scene = "cast", body = "cast",
      stretch_body = true, may_change = false, after = "Splash" },
    { name = "Splash", cue = "splash", after = "Wait" },
    { name = "Wait", waits = false, scene = "wait",
      when = { motion = "Reel", alt_trigger = "Reel" } },
    { name = "Reel", event = "reload", timeout = 0.8, scene = "reel", body = "reload",
      stretch_body = true, after = "Ready" },
  },
}

return armed.rules {
  arms = "arms",
  default = "rifle",
  weapons = {
    rifle = rifle, pistol = pistol, blaster = pistol, rod = rod,
    grenade = false, grenades = false, none = false,
  },
}
