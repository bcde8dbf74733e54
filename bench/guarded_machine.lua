-- A machine with rule.qc's own test for moving, which takes a function.
return require("four_states")(function(input)
  return math.abs(input.forward) + math.abs(input.left) > 10
end)
