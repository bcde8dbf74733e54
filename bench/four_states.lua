-- The rule of rule.qc as a machine.
local md25 = require "md25"

local FADE = 0.1

---@param moving string|fun(input: md25.Input): boolean what makes it run
---@return table rules
return function(moving)
  return md25.rules {
    input = { forward = 0, left = 0, dead = false, fire = md25.event },
    machines = { {
      name = "body",
      states = {
        { name = "stand", scene = "stand", fade = FADE },
        { name = "run", scene = "run", fade = FADE },
        { name = "fire", scene = { "attack_a", "attack_b" }, fade = FADE, timeout = 0.8,
          after = "stand" },
        { name = "die", scene = { "death_a", "death_b", "death_c" }, fade = FADE },
      },
      transitions = {
        { to = "die", when = "dead" },
        { from = "die", to = "stand", unless = "dead" },
        { from = { "stand", "run", "fire" }, to = "fire", on = "fire" },
        { from = "stand", to = "run", when = moving },
        { from = "run", to = "stand", unless = moving },
      },
    } },
  }
end
