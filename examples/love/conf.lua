---@param settings table
function love.conf(settings)
  settings.window.title = "md25"
  settings.window.width, settings.window.height = 480, 600
  settings.window.depth = 24 -- bits
  settings.modules.audio, settings.modules.sound = false, false
end
