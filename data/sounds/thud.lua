-- Writes a short thud as a WAV file, to try a cue with:  lua5.4 thud.lua FILE
local RATE, SECONDS = 22050, 0.15

local samples = {}
for i = 1, RATE * SECONDS // 1 do
  local time = i / RATE
  local knock = math.sin(2 * math.pi * (190 - 400 * time) * time) * math.exp(-35 * time)
  local scuff = math.sin(i * i) * math.exp(-120 * time) -- as good as noise, and the same every run
  samples[i] = string.pack("<i2", math.floor(20000 * knock + 8000 * scuff))
end

local format = string.pack("<I2I2I4I4I2I2", 1, 1, RATE, 2 * RATE, 2, 16) -- PCM, mono, 16 bits
local chunks = string.pack("<c4s4c4s4", "fmt ", format, "data", table.concat(samples))
local file = assert(io.open(assert(arg[1], "usage: lua5.4 thud.lua FILE"), "wb"))
assert(file:write(string.pack("<c4s4", "RIFF", "WAVE" .. chunks)))
assert(file:close())
