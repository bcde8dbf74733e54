-- Each odd case keeps one kind of object until memory runs out, and the next case prints how many.
local text, steps = ("x"):rep(200), 0

local cases = {
  function() return { 1, 2, 3, a = 1 } end,
  function(n) return text .. n end,
  function(n) return function() return n end end,
}

local kept
return {
  input = { case = 2 * #cases },
  update = function(_, input)
    kept = kept or {}
    for _ = 1, input.case % 2 * 10000 do
      steps = steps + 1
      kept[steps] = cases[(input.case + 1) // 2](steps)
    end
    if input.case % 2 == 1 or steps == 0 then return end
    print("steps", steps)
    kept, steps = nil, 0
  end,
}
