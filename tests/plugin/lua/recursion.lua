-- Each case recurses through C until a limit stops it, which must be before the C stack runs out.
local function through(event, use)
  return function()
    local object = setmetatable({}, { [event] = function(self) return (use(self)) end })
    use(object)
  end
end

local text, pattern = ("a"):rep(190), ("a?"):rep(190)

local function substitute() ("a"):gsub(".", substitute) end
local function protect() assert(pcall(protect)) end
local function handle() assert(xpcall(error, handle)) end
local function sort() table.sort({ 1, 2 }, sort) end

-- The pattern recurses too, on top of all the rest.
local function match_deeply(depth)
  if depth == 0 then return text:match(pattern) end
  ("a"):gsub(".", function() match_deeply(depth - 1) end)
end

local cases = {
  substitute,
  protect,
  handle,
  sort,
  function() for depth = 180, 200 do match_deeply(depth) end end,
  through("__index", function(object) return object.key end),
  through("__index", function(object) return table.concat(object, "", 1, 1) end),
  through("__index", function(object) return (("a"):gsub(".", object)) end),
  through("__tostring", function(object) return ("%s"):format(object) end),
  through("__tostring", print),
  through("__concat", function(object) return object .. "" end),
  through("__pairs", pairs),
}

return {
  input = { case = #cases },
  update = function(_, input) print(input.case, (pcall(cases[input.case // 1 | 0]))) end,
}
