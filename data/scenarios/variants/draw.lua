-- Prints docs/variants.png as SVG, from what `md25 trace` prints. In the repository's root:
--   lua5.4 data/scenarios/variants/draw.lua build/md25 | rsvg-convert -o docs/variants.png
local program = assert(arg[1], "usage: draw.lua PROGRAM")
local FOLDER = "data/scenarios/variants/"

local HZ, SNAPSHOTS, SECONDS = 200, 20, 0.85
local SHOTS = { 0.1, 0.3, 0.5 }  -- as in the scenarios
local FIRST_POSE, POSES = 161, 4 -- of the level row of fire_a and fire_b

local WIDTH, LEFT, RIGHT, TOP = 1000, 190, 970, 104 -- pixels
local PANEL_HEIGHT, ROW_HEIGHT = 206, 12
local INK, FAINT, GOOD, BAD = "#1c2430", "#5d6878", "#17794a", "#c0392b"
local SCENE_COLOURS = { fire_a = "#ffd591", fire_b = "#a9d3ff" }

local CASES = {
  { wire = "classic", scenario = "without.txt", colour = BAD, title = "classic, one scene",
    verdict = "The number never changes, so shots 2 and 3 restart nothing." },
  { wire = "classic", scenario = "with.txt", colour = GOOD, title = "classic, two variants",
    verdict = "Each shot changes the number, so each restarts the scene." },
  { wire = "full", scenario = "without.txt", colour = GOOD, title = "full, one scene",
    verdict = "The start time travels too, so no variants are needed." },
}

-- The torso's rows, one for each tick.
local function trace(scenario, options)
  local command = ("'%s' trace --rules %srules.lua --input %s%s --hz %d --seconds %g %s")
    :format(program, FOLDER, FOLDER, scenario, HZ, SECONDS, options)
  local output, rows = assert(io.popen(command)), {}
  for line in output:lines() do
    local time, scene, frame, poses = line:match("^(%S+)\ttorso\t(%S+)\t(%d+)\t.*\t(.*)$")
    if time then
      rows[#rows + 1] = { time = tonumber(time), scene = scene, frame = frame, poses = poses }
    end
  end
  assert(output:close(), "md25 trace failed")
  return rows
end

local function x_of(time)
  return LEFT + (RIGHT - LEFT) * time / SECONDS
end

local function box(x, y, width, height, colour, opacity)
  print(('<rect x="%g" y="%g" width="%g" height="%g" fill="%s" opacity="%g"/>')
    :format(x, y, width, height, colour, opacity or 1))
end

local function text(x, y, words, size, colour, attributes)
  print(('<text x="%g" y="%g" font-size="%d" fill="%s" %s>%s</text>')
    :format(x, y, size, colour, attributes or "", words))
end

local function centred(x, y, words, size, colour)
  text(x, y, words, size, colour, 'text-anchor="middle"')
end

-- A row for each pose of the shot, the first on top, as dark as its weight in the blend.
local function draw_blend(y, name, rows, colour)
  text(24, y + 29, name, 15, INK)
  box(LEFT, y, RIGHT - LEFT, POSES * ROW_HEIGHT, "#f1f3f6")
  for pose = 0, POSES - 1 do
    text(LEFT - 46, y + ROW_HEIGHT * pose + 10, "pose " .. pose, 11, FAINT)
  end
  for tick = 1, #rows - 1 do
    local left, right = math.floor(x_of(rows[tick].time)), math.floor(x_of(rows[tick + 1].time))
    for pose, weight in rows[tick].poses:gmatch("(%d+):(%S+)") do
      local row = tonumber(pose) - FIRST_POSE
      if row >= 0 and row < POSES then
        box(left, y + ROW_HEIGHT * row, right - left, ROW_HEIGHT, colour, tonumber(weight))
      end
    end
  end
end

local function draw_snapshots(y, rows, wire)
  text(24, y + 23, wire == "full" and "Sent: frame, start" or "Sent: frame", 15, INK)
  for tick = 1, #rows - 1, HZ // SNAPSHOTS do
    local row = rows[tick]
    local left, width = x_of(row.time), x_of(1 / SNAPSHOTS) - LEFT - 3
    local start
    for _, shot in ipairs(SHOTS) do
      if wire == "full" and SCENE_COLOURS[row.scene] and shot <= row.time then start = shot end
    end
    box(left, y, width, 36, SCENE_COLOURS[row.scene] or "#e3e7ec")
    centred(left + width / 2, y + 16, row.frame, 14, INK)
    centred(left + width / 2, y + 30, start and start .. " s" or row.scene, 11, INK)
  end
end

local function draw_case(y, case)
  local sent = trace(case.scenario, "")
  local seen = trace(case.scenario, ("--wire %s --snapshots %d"):format(case.wire, SNAPSHOTS))
  text(24, y + 18, case.title, 17, INK, 'font-weight="bold"')
  text(x_of(SHOTS[1]), y + 18, case.verdict, 16, case.colour)
  draw_blend(y + 32, "Sender", sent, "#39465a")
  draw_snapshots(y + 88, sent, case.wire)
  draw_blend(y + 132, "Receiver", seen, case.colour)
  for _, shot in ipairs(SHOTS) do box(math.floor(x_of(shot)) - 1, y + 27, 2, 53, INK) end
end

local bottom = TOP + #CASES * PANEL_HEIGHT
print(('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="DejaVu Sans">')
  :format(WIDTH, bottom + 20))
box(0, 0, WIDTH, bottom + 20, "white")
text(24, 34, "Why a shot has variants", 22, INK, 'font-weight="bold"')
text(24, 58, "A shot plays four poses, top to bottom; darker is more weight. " ..
  "The receiver plays one snapshot (50 ms) behind.", 15, FAINT)
for number, shot in ipairs(SHOTS) do
  centred(x_of(shot), TOP - 12, ("shot %d"):format(number), 15, INK)
end
for index, case in ipairs(CASES) do draw_case(TOP + (index - 1) * PANEL_HEIGHT, case) end
for tenth = 0, math.floor(SECONDS * 10) do
  centred(x_of(tenth / 10), bottom - 4, ("%.1f s"):format(tenth / 10), 13, FAINT)
end
print("</svg>")
