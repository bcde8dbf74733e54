-- The inputs that a game gives to any of the stock players.
local md25 = require "md25"

local input = {
  yaw = 0, pitch = 0,    -- the view, in degrees; positive turns left and looks down
  forward = 0, left = 0, -- speed relative to the view, in units a second
  on_ground = true,
  ground_pitch = 0,      -- the slope underfoot, in degrees: positive falls toward the world's +X
  ground_roll = 0,       -- and positive rises toward its +Y
  crouched = false,
  dead = false,          -- says whether; the event `die` says when, and which death
  weapon = "rifle",
  fire = md25.event, reload = md25.event, throw = md25.event,
  holster = md25.event, unholster = md25.event,
  pain_left = md25.event, pain_right = md25.event,
  wave = md25.event, die = md25.event,
}

return { input = input }
