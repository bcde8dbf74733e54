return require("md25").rules {
  input = { forward = 0, crouched = false },
  needs = { body = { "stand", "run" } },
  update = function(rig, input)
    rig.body:play(input.crouched and "crouch" or "stand")
    if input.forward ~= 0 then
      rig.body:play(input.forward > 0 and "run" or "back", math.abs(input.forward) / 300)
    end
  end,
}
