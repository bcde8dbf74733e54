-- The demo's table. Its clip shape is five prisms: a top, and four legs.

---@param x number the middle
---@param y number
---@param along_x number half the size
---@param along_y number
---@param bottom number
---@param top number
---@return table prism
local function box(x, y, along_x, along_y, bottom, top)
  local back, front, right, left = x - along_x, x + along_x, y - along_y, y + along_y
  return {
    outline = { { back, right }, { front, right }, { front, left }, { back, left } },
    bottom = bottom, top = top,
  }
end

return {
  parts = { { name = "body", model = "table.md2" } },
  shapes = {
    body = {
      prisms = {
        box(0, 0, 36, 48, 41, 44),
        box(31, 43, 3, 3, 0, 41), box(31, -43, 3, 3, 0, 41),
        box(-31, 43, 3, 3, 0, 41), box(-31, -43, 3, 3, 0, 41),
      },
    },
  },
}
