
-- Appended to the LÖVE example's main.lua, this saves the picture at $MOMENT as $PICTURE.
local example_update = love.update

function love.update()
  example_update(tonumber(os.getenv "MOMENT"))
  love.graphics.captureScreenshot(function(picture)
    local file = assert(io.open(os.getenv "PICTURE", "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
    love.event.quit()
  end)
end

-- LÖVE's own handler would show the error, and wait.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end
