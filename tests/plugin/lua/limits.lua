-- Each odd case counts its steps until a limit stops it, and the next case prints the count.
local text, steps = ("x"):rep(200), 0

local cases = {
  function() end,
  function() return text .. steps end,
  function() return "short" .. steps % 100 end,
  function() return text:match("(.-)y") end,
  function() return next { a = 1, b = 2, [{}] = 3, 4 }, pairs { a = 1, b = 2, [{}] = 3, 4 } end,
  function() return ("x"):rep(steps) .. "y" end,
  function() return ("x"):rep(4000 + steps) .. "y" end,
}

return {
  input = { case = 2 * #cases },
  update = function(_, input)
    while input.case % 2 == 1 do
      cases[(input.case + 1) // 2]()
      steps = steps + 1
    end
    print("steps", steps)
    steps = 0
  end,
}
