-- Tilts a part about a point that the rules choose, such as a body's middle or the ground under it.
local pivot = {}

---Offsets a part so that its pitch and roll leave a point where it is. Set its angles first.
---@param part md25.Part
---@param ahead number the point's x in the model
---@param up number and its z
function pivot.about(part, ahead, up)
  local yaw, pitch, roll = math.rad(part.yaw), math.rad(part.pitch), math.rad(part.roll)
  local rolled_up = up * math.cos(roll)
  local forward = ahead - ahead * math.cos(pitch) - rolled_up * math.sin(pitch)
  local left = up * math.sin(roll)
  part.x = forward * math.cos(yaw) - left * math.sin(yaw)
  part.y = forward * math.sin(yaw) + left * math.cos(yaw)
  part.z = up + ahead * math.sin(pitch) - rolled_up * math.cos(pitch)
end

return pivot
