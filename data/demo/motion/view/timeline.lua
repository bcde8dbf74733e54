-- The order of the poses in the first-person models, which their sidecars count on. Each item has
-- its own poses, and the arms have every item's in turn.
local fishing = require "motion.view.fishing"
local guns = require "motion.view.guns"
local solve = require "motion.view.skeleton"

--- A name and its poses. With the item's name, it fits an MD2's 15 letters.
---@alias ViewScene [string, table[]]

-- A new item goes last, so that no pose of the arms changes its number.
local ITEMS = { { "rifle", guns.rifle }, { "pistol", guns.pistol }, { "rod", fishing } }

---@param item string
---@param scenes ViewScene[]
---@return Keyframe[]
local function keyframes(item, scenes)
  local keys = {}
  for _, scene in ipairs(scenes) do
    for i, held in ipairs(scene[2]) do
      keys[#keys + 1] = { name = ("%s_%s%02d"):format(item, scene[1], i), bones = solve(held) }
    end
  end
  return keys
end

---@type table<string, Keyframe[]>
local timeline = { arms = {} }

for _, item in ipairs(ITEMS) do
  local keys = keyframes(item[1], item[2])
  timeline[item[1]] = keys
  table.move(keys, 1, #keys, #timeline.arms + 1, timeline.arms)
end

return timeline
