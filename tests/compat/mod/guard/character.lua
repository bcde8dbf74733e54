local square = { { -8, -8 }, { 8, -8 }, { 8, 8 }, { -8, 8 } }

return {
  parts = {
    { name = "body", model = "body.md2" },
    { name = "rider", model = "rider.md2", parent = "body", at = "back" },
    { name = "shadow", model = "rider.md2", follows = "rider", hidden = true },
  },
  attachments = { ["body.md2"] = { back = { 0, 100, 200 } } },
  shapes = { body = { prisms = { { outline = square, bottom = -24, top = 30 } } } },
}
