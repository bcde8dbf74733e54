-- Ordinary Lua, on strings of up to 256 bytes and tables of thousands. Each case is one tick in
-- md25, and must print what it does in a stock Lua. So none may show the order of `pairs`.

local function list(n, item)
  local t = {}
  for i = 1, n do t[i] = item and item(i) or i end
  return t
end

local function set(n, key)
  local t = {}
  for i = 1, n do t[key(i)] = i end
  return t
end

local function name(i) return "scene_" .. i * 7919 % 10007 end
local function object() return {} end
local function itself(i) return i end
local function shuffled(i) return i * 7919 % 10007 end

local function checksum(text)
  local sum = 0
  for i = 1, #text do sum = sum * 31 + text:byte(i) end
  return sum
end

local function total(...)
  local sum = 0
  for _, value in ... do sum = sum + value end
  return sum
end

local function drain(t)
  local sum = 0
  while next(t) do
    local key, value = next(t)
    sum, t[key] = sum + value, nil
  end
  return sum
end

local function generator(seed)
  return function(n)
    seed = seed * 6364136223846793005 + 1442695040888963407
    return (seed >> 33) % n + 1
  end
end

local LINE = ("fire_a 161 4 20 0 "):rep(14)
local WORDS = ("the big rocket launcher of doom "):rep(8)
local CSV = ("abc,12,"):rep(36)
local BYTES = string.char(table.unpack(list(255)))

local on_strings = {
  -- Patterns
  function() return ("fire_a 161 4 20 0"):match("^(%S+)%s+(%d+)%s+(%d+)%s+(%d+)%s+(%d+)$") end,
  function() return LINE:match("(%S+)%s+(%d+)%s+(%d+)%s+(%d+)%s+(%d+)$") end,
  function() return ("weapon = " .. WORDS:sub(10)):match("^%s*(.-)%s*=%s*(.-)%s*$") end,
  function() return WORDS:match("^%s*(.-)%s*=%s*(.-)%s*$"), WORDS:match("(.-)%s*=%s*(.*)") end,
  function() return #WORDS:match("^%s*(.-)%s*$"), (" "):rep(256):match("^%s*(.*%S)") end,
  function() return #(" "):rep(255):gsub("%s+$", ""), ((" "):rep(255) .. "x"):find("%s*$") end,
  function() return CSV:match("^(.-),(.-),(.-),(.-),(.-),(.-),") end,
  function() return CSV:match("(.*),(.*);"), CSV:match("^(.*),(.*),(.*),(.*);") end,
  function() return WORDS:match("(.*)/(.*)%.(.*)"), WORDS:match("(.-)([^/]-)%.?([^./]*)$") end,
  function() return WORDS:match("(.*)(.+)!") end,
  function() return WORDS:gsub("(%a)(%w*)", function(a, b) return a:upper() .. b end) end,
  function() return WORDS:gsub("%f[%w]%w+%f[%W]", { the = "a", big = false }) end,
  function() return ("f(a(b)c) "):rep(28):gsub("%b()", "%0%0", 3) end,
  function() return ([[say "it's" 'ok' ]]):rep(16):gsub("([\"'])(.-)%1", "<%2>") end,
  function() return ("-1.5e+10"):match("^([+-]?)(%d*)%.?(%d*)[eE]?([+-]?%d*)$") end,
  function() return ("$a and ${b}"):gsub("%${?(%w+)}?", { a = 1, b = 2.5 }) end,
  function() return WORDS:find("of doom", 200, true), WORDS:find("()ro()", -40) end,
  function()
    local count = 0
    for _ = 1, 100 do
      for _ in CSV:gmatch("([^,]*),?") do count = count + 1 end
    end
    return count
  end,
  function()
    local pick, results = generator(1), {}
    local items = { "a", "b", ".", "%a", "%d", "%s", "[ab]", "[^a]", "(.)", "%b()", "%f[%w]" }
    for i = 1, 300 do
      local pattern = table.concat(list(pick(5), function()
        local item = pick(#items)
        return items[item] .. (item <= 8 and ({ "", "*", "+", "-", "?" })[pick(5)] or "")
      end))
      local text = table.concat(list(pick(24),
        function() return ("ab1 ()"):sub(pick(6)):sub(1, 1) end))
      results[i] = checksum((text:gsub(pattern, "<%0>")))
    end
    return total(ipairs(results))
  end,

  -- Strings and numbers, where a locale would show
  function() return ("run").scene or "run", ("run")[1], ("run").len == string.len, #"run" end,
  function()
    return checksum(BYTES:upper()), checksum(BYTES:lower()), ("iI"):upper(), ("iI"):lower()
  end,
  function()
    return table.unpack(list(20, function(i)
      return checksum((BYTES:gsub("%" .. ("acdglpsuwxACDGLPSUWX"):sub(i, i), "")))
    end))
  end,
  function()
    return "Stand" < "run", "a" < "B", "a\0b" < "a\0c", "a" < "a\0", "z" < "\xE4", "" <= ""
  end,
  function() return 1.5, -0.0, 1e15, 1e100, 2^53, 1 / 3, 1 / 0, 3 // 2.0, 1.5 .. "", 10 // 3 end,
  function()
    return ("%5.2f|%-8.3f|%+e|%G|%#.0f|%010.4f"):format(1.5, 2.25, 1e10, 1e-10, 3, -3.14159)
  end,
  function()
    return ("%a|%A|%q|%q|%q"):format(1.5, 0.1, 0.1, math.mininteger, "a\1\0002\xE4"):gsub("\xE4",
      "")
  end,
  function()
    return ("%d %5s %-5s| %x %c %% %.3s %i"):format(3.0, "a", "b", 255, 65, "abcdef", 7)
  end,
  function()
    return ("%s %s %s"):format(nil, true,
      setmetatable({}, { __tostring = function() return "t" end }))
  end,
  function()
    local texts = { "1.5", "1,5", " .5 ", "5.", ".", "1e", "1e+2", "-0.0", "0x.8p1", "0x1,8",
      "1e999", "1e-999",
      "inf", "nan", "", "- 1", "1 2", "1.2.3", "00012.5000", "1e99999999999", "0e99999999999",
        "+.1E-1" }
    return table.unpack(list(#texts, function(i) return tostring(tonumber(texts[i])) end))
  end,
  function()
    return tonumber("ff", 16), tonumber("Ii", 36), "1.5" + 1, math.tointeger("8"), "0x10" * 1
  end,
  function()
    local wrong = 0
    for power = -22, 22 do wrong = wrong + (10 ^ power == tonumber("1e" .. power) and 0 or 1) end
    return wrong, ("%.17g "):rep(4):format(1.1 ^ 20, 0.9 ^ -7, math.log(2 ^ 29, 2), math.exp(5.3))
  end,
  function()
    return ("%a %.2A %g %e %.0f %.2f"):format(0.1, 3.3, 1e20, 1e-5, 2.5, 0.125), 1 / 0, -1 / 0
  end,
  function() return string.packsize("l"), string.packsize("T"), #string.pack("s", "") end,
  function()
    local halfway = "9007199254740993." .. ("0"):rep(900)
    return ("%.0f %.0f %.17g"):format(halfway + 0.0, (halfway .. "1") + 0.0,
      ("0." .. ("0"):rep(300) .. "25") + 0)
  end,
  function()
    local pick, sum = generator(2), 0
    for _ = 1, 2000 do
      local text = ("%d.%d%de%d"):format(pick(1000), pick(1 << 30), pick(1 << 30), pick(640) - 330)
      sum = sum * 31 + string.unpack("i8", string.pack("d", tonumber(text)))
    end
    return sum
  end,
  function()
    return ("ab"):rep(3, ","), ("x"):rep(-1), WORDS:reverse():sub(-5), WORDS:byte(-2, -1)
  end,
  function()
    return utf8.len("Jörg"), utf8.char(246), utf8.offset("Jörg", 3), total(utf8.codes("Jörg"))
  end,
  function()
    local sum = 0
    for _ = 1, 100 do sum = sum + checksum(WORDS) end
    return sum
  end,
  function()
    local text = ""
    for i = 1, 256 do text = text .. WORDS:sub(i, i) end
    return text == WORDS, string.unpack("<i2z", string.pack("<i2z", -2, "ab"))
  end,
}

local on_tables = {
  -- Traversal
  function()
    return total(pairs(list(5000))), total(ipairs(list(5000))), total(next, list(5000))
  end,
  function() return total(pairs(set(5000, name))), total(next, set(5000, name)) end,
  function() return total(pairs(set(5000, object))), total(next, set(5000, object)) end,
  function() return total(pairs(set(3000, function(i) return function() return i end end))) end,
  function()
    return total(pairs { [print] = 1, [math.sin] = 2, [ipairs {}] = 4, [true] = 8, [0.5] = 16 })
  end,
  function(rig) return total(pairs { [rig.body] = 1, [rig] = 2, [math] = 4 }) end,
  function() return drain(set(5000, itself)), drain(set(3000, name)), drain(set(3000, object)) end,
  function()
    local t, sum = set(3000, name), 0
    for _ = 1, 10 do sum = sum + total(pairs(t)) + total(next, t) end
    return sum
  end,
  function()
    local t, sum = set(200, name), 0
    for _, a in next, t do
      for _, b in next, t do sum = sum + a * b end
    end
    return sum
  end,
  function()
    local a, b = set(3000, name), set(3000, name)
    for key, value in pairs(a) do a[key] = value % 2 == 0 and value or nil end
    for key in next, b do b[key] = next(b) and nil end
    return total(pairs(a)), next(b)
  end,
  function()
    local open, seen, count = { [1] = true }, {}, 0
    while next(open) do
      local at = next(open)
      open[at], seen[at], count = nil, true, count + 1
      for to = 2 * at, math.min(2 * at + 1, 1500) do open[to] = not seen[to] or nil end
    end
    return count
  end,
  function()
    local t, count = {}, 0
    for i = 1, 2000 do
      if next(t) ~= nil then count = count + 1 end
      t[i] = i
    end
    return count
  end,
  function()
    local t = set(50, name)
    local before = total(next, t)
    t.late, t[1] = 1000, 2000
    return before, total(next, t), total(pairs(t)), select("#", pairs(t)), select("#", next({}))
  end,
  function()
    local step, t, key = pairs(list(100))
    return total(step, t, key),
      total(pairs(setmetatable({}, { __pairs = function() return ipairs { 4, 5 } end })))
  end,
  -- Keys that a stock Lua's hashes put in one chain
  function() return total(pairs(set(4000, function(i) return 1 + i * 2^-52 end))) end,
  function() return total(pairs(set(4000, function(i) return i * 4095 end))) end,
  function() return total(pairs(set(4000, function(i) return i << 40 end))) end,

  -- The table library
  function()
    local numbers, names = list(5000, shuffled), list(3000, name)
    table.sort(numbers, function(a, b) return a > b end)
    table.sort(names)
    return numbers[1], numbers[2500], names[1], names[3000]
  end,
  function()
    local t = list(4000, function(i) return { age = shuffled(i) } end)
    table.sort(t, function(a, b) return a.age < b.age end)
    return t[1].age, t[4000].age
  end,
  function()
    local queue, sum = list(4000), 0
    while #queue > 0 do sum = sum * 3 + table.remove(queue, 1) end
    return sum, table.remove(queue), table.remove(queue, 0), table.remove(queue, 1)
  end,
  function()
    local t = {}
    for i = 1, 4000 do table.insert(t, 1, i) end
    for i = 1, 1000 do table.insert(t, i) end
    return #t, t[1], t[4000], t[5000]
  end,
  function()
    local t = { 1, 2 }
    return (pcall(table.insert, t, 4, 0)), (pcall(table.insert, t, 0, 0)), (pcall(table.insert, t)),
      (pcall(table.insert, t, 1, 2, 3)), (pcall(table.remove, t, 4)), table.remove(t, 3),
        (pcall(table.concat))
  end,
  function()
    return checksum(table.concat(list(800), ",")), table.concat(list(9), 1.5, 3, 5), table.concat {}
  end,
  function()
    return math.max(table.unpack(list(5000))), table.pack(table.unpack(list(5000), 2)).n
  end,
  function() return #table.move(list(5000), 1, 5000, 3), table.unpack({ 1, nil, 3 }) end,
  function()
    local function sum(...)
      local result = 0
      for _, value in ipairs { ... } do result = result + value end
      return result + select("#", ...) + select(-1, ...)
    end
    return sum(table.unpack(list(5000)))
  end,
  function()
    local items = { 3, 1, 2 }
    local view = setmetatable({},
      { __index = items, __newindex = items, __len = function() return #items end })
    table.insert(view, 1, 4)
    table.sort(view)
    return table.remove(view, 2), table.concat(view, ","), table.unpack(view)
  end,
  function()
    return #{ 1, nil, 3 }, #{ nil, nil, 3 }, #{ 1, 2, nil }, #{ n = 1 }, rawlen { 1, 2 }
  end,

  -- Metatables, errors and the rest
  function()
    local Vector = {}
    Vector.__index = Vector
    local function new(x) return setmetatable({ x = x }, Vector) end
    local zero = new(0)
    function Vector.__add(a, b) return new(a.x + b.x) end
    function Vector.__eq(a, b) return a.x == b.x end
    function Vector.__lt(a, b) return a.x < b.x end
    function Vector.__concat(a, b) return a.x .. b end
    function Vector:__call(n) return self.x * n end
    for i = 1, 40 do Vector["method" .. i] = itself end
    local sum = zero
    for i = 1, 9000 do sum = sum + new(i) end
    return sum(2), zero + zero == zero, zero < sum, zero .. "m", getmetatable(zero) == Vector
  end,
  function()
    local fibonacci = setmetatable({ 1, 1 }, { __index = function(t, n)
      t[n] = t[n - 1] + t[n - 2]
      return t[n]
    end })
    local class = { depth = 0 }
    for _ = 1, 100 do class = setmetatable({}, { __index = class }) end
    return fibonacci[150], class.depth, class.missing
  end,
  function()
    local log = {}
    pcall(function()
      local _ <close> = setmetatable({},
        { __close = function(_, problem) log[1] = problem.code end })
      error { code = 7 }
    end)
    return log[1], select(2, xpcall(error, itself, "as given", 0)), select("#", pcall(error))
  end,
  function()
    local function count(n, sum) if n == 0 then return sum end return count(n - 1, sum + n) end
    local failures = 0
    for i = 1, 2000 do failures = failures + (pcall(assert, i % 2 == 0) and 0 or 1) end
    return count(50000, 0), failures
  end,
  function()
    math.randomseed()
    math.randomseed(1.0, 2)
    return math.random(5, 5), math.type(math.random(0)), math.random() < 1
  end,
  function()
    -- luacheck: ignore 113 143
    local spread = unpack or table.unpack
    return jit, setfenv, table.getn, (math.pow or itself)(2, 1) == 2, _VERSION, spread { 1, 2 }
  end,
}

local cases = table.move(on_tables, 1, #on_tables, #on_strings + 1, { table.unpack(on_strings) })

local function run(number, rig)
  local results = table.pack(cases[number](rig))
  for i = 1, results.n do results[i] = tostring(results[i]) end
  print(number .. ": " .. table.concat(results, " | "))
end

if io then
  for number = 1, #cases do run(number, { body = {} }) end
end
return { input = { case = #cases },
  update = function(rig, input) run(input.case // 1 | 0, rig) end }
