-- Encodes a canvas, in one team's colours, as an uncompressed 24-bit TGA.

local TRUE_COLOUR = 2

---@param colour integer 0xRRGGBB
---@param light number
---@return string
local function texel(colour, light)
  return string.char(
    math.min(255, (colour & 0xff) * light // 1),
    math.min(255, (colour >> 8 & 0xff) * light // 1),
    math.min(255, (colour >> 16) * light // 1)
  )
end

--- Rows go from the bottom up, the one order that every Quake engine reads.
---@param canvas Canvas
---@param team integer the colour of materials that have none of their own
---@return string
return function(canvas, team)
  local width, height = canvas.width, canvas.height
  local out = { string.pack("<xxBc9I2I2Bx", TRUE_COLOUR, "", width, height, 24) }
  local unpainted = texel(0x303030, 1)
  for t = height - 1, 0, -1 do
    for i = t * width + 1, (t + 1) * width do
      local material = canvas.material[i]
      out[#out + 1] = material and texel(material.colour or team, canvas.light[i]) or unpainted
    end
  end
  return table.concat(out)
end
