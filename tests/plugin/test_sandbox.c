// Rules from strangers: what they cannot reach, how they are stopped, and that runs repeat.
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_prints(const char *code, const char *expected) {
  assert_true(load_update(code));
  step(0);
  assert_message(text_of("print: %s\n", expected));
}

TEST(the_system_is_out_of_reach) {
  load_sidecar(NULL);
  assert_prints("print(io, os, debug, package, load, loadfile, dofile, collectgarbage, coroutine, "
                "rawset, string.dump, ('').dump)",
                "nil nil nil nil nil nil nil nil nil nil nil nil");
  assert_prints("print(getmetatable(''), getmetatable(_G), getmetatable(rig), getmetatable(math))",
                "false false false false");
  assert_prints("print((pcall(function() math.pi = 3 end)), (pcall(require, 'os')))",
                "false false");
  put_text("r.lua", "\x1bLuaT");
  assert_false(load_rules("r.lua"));
  assert_message("error: this is compiled Lua");
}

// Each is some code, and a part of the message that stops it.
static const char *const runaways[][2] = {
    {"while true do end", "instructions; look for an endless loop"},
    {"local f = ('a'):rep(900):gmatch('a*b') while true do f() end", "instructions"},
    {"while true do pcall(function() while true do end end) end", "instructions"},
    {"xpcall(error, function() while true do end end)", "instructions"},
    {"local x <close> = setmetatable({}, { __close = function() while true do end end }) while "
     "true do end",
     "instructions"},
    {"setmetatable({}, { __gc = function() while true do end end })", "cannot use __gc"},
    {"local _ = ('a'):rep(60):find(('a*'):rep(20) .. 'b')", "pattern"},
    {"while true do local _ = ('('):rep(4000):find('%b()') end", "pattern"},
    {"while true do local _ = ('a'):rep(4000):find('%f[' .. ('b'):rep(4000) .. ']') end",
     "pattern"},
    {"while true do local _ = ('a'):rep(4000):find('(a*)%1b') end", "pattern"},
    {"local _ = ('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40))", "pattern"},
    {"local _ = (''):rep(1 << 50)", "instructions"},
    {"local _ = ('x'):rep(1 << 30)", "4096 bytes in a string"},
    {"local s = 'x' while true do s = s .. s end", "4096 bytes in a string"},
    {"table.move({}, 1, 1 << 50, 2)", "instructions"},
    {"table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 1)",
     "instructions"},
    {"table.remove(setmetatable({}, { __len = function() return 1 << 50 end }), 1)",
     "instructions"},
    {"local n = 0 table.concat(setmetatable({}, { __index = tostring, __len = function() "
     "n = n + 1 return n == 1 and 1 or 1 << 50 end })) while true do end",
     "instructions"},
    {"table.concat(setmetatable({}, { __index = tostring }), '', 1, 1 << 50)", "instructions"},
    {"local function f() return 1 + f() end f()", "limit of 1000 nested calls"},
    {"local function f() pcall(f) f() end f()", "stopped at the limit"},
    {"local function f(...) while true do select(1, ...) end end f(table.unpack({}, 1, 9999))",
     "arguments"},

    {"local a, b = ('x'):rep(4096), ('x'):rep(4096) while a <= b do end", "instructions"},
    {"local t = {} setmetatable(t, { __call = t })", "__call must be a function"},
    {"local t, m = {}, {} setmetatable(t, m) m.__call = t t()", "attempt to call a table"},
    {"local t = {} for _ = 1, 900 do t = setmetatable({}, { __index = t }) end local _ = t.a",
     MD25_OWN_LUA ? "chain too long" : "stack overflow"},
    {"local t = {} for _ = 1, 900 do t = setmetatable({}, { __newindex = t }) end t.a = 1",
     MD25_OWN_LUA ? "chain too long" : "stack overflow"},
    {"local function f() ('a'):gsub('.', f) end f()", "stack overflow"},
};

// The first actor runs the code, and a second one does not.
static void assert_stopped(const char *code, const char *message) {
  assert_true(load_update(text_of("rig.body.yaw = input.time if input.a == 1 then\n%s end", code)));
  set_number("a", 1);
  fixture.actor = md25_actor_create(fixture.world, fixture.rules, 2);
  assert_false(try_step(1));
  assert_false(try_step(2));
  assert_non_null(strstr(messages, "r.lua:2: error: "));
  assert_message(message);
  assert_near(yaw_of(posed("body")->matrix), 2, 1e-4);
}

TEST(runaways_are_stopped_and_the_others_go_on) {
  load_sidecar(NULL);
  for (int i = 0; i < COUNT(runaways); i++) assert_stopped(runaways[i][0], runaways[i][1]);
  assert_stopped("while true do rig:cue('x') end", "limit of 1000000 instructions");
  put_text("r.lua", "while true do end");
  assert_false(load_rules("r.lua"));
  assert_message("r.lua:1: error: stopped at the limit of 10000000 instructions");
}

static void assert_description_stopped(const char *code, const char *message) {
  put_text("c/character.lua", text_of("\n%s return {}", code));
  assert_null(md25_character_load(&test_host, "c", NULL));
  assert_non_null(strstr(messages, "c/character.lua:2: error: "));
  assert_message(message);
}

TEST(runaways_are_stopped_in_character_lua_too) {
  // This uses up most of the larger budget in no time.
  const char *head_start = "pcall(table.unpack, {}, 1, 9800000)";
  for (int i = 0; i < COUNT(runaways); i++) {
    assert_description_stopped(text_of("%s %s", head_start, runaways[i][0]), runaways[i][1]);
  }
  assert_description_stopped("local s, t = ('x'):rep(4000) for i = 1, 1e9 do t = { t, s .. i } end",
                             "limit of 64 MiB");
}

// The registry's table of states is huge, and so is the table that the first actor keeps.
TEST(a_budget_is_the_actors_own) {
  load_sidecar(NULL);
  load_update("if input.a == 1 then state.x = table.pack(table.unpack({}, 1, 50000)) end\n"
              "for _ = 1, input.b do end");
  set_number("a", 1);
  for (int i = 0; i < 20000; i++)
    fixture.actor = md25_actor_create(fixture.world, fixture.rules, 2);
  set_number("b", 990000);
  step(0);
  set_number("b", 1010000);
  assert_false(try_step(1));
  assert_message("limit of 1000000 instructions");
}

TEST(a_string_may_have_4096_bytes_and_no_more) {
  load_sidecar(NULL);
  assert_prints("print(#(('x'):rep(4095) .. 'y'))", "4096");
  assert_stopped("state.x = #(('x'):rep(4096) .. 'y')", "limit of 4096 bytes in a string");
}

TEST(a_state_that_only_grows_is_stopped_and_freed) {
  load_sidecar(NULL);
  load_update(
      "rig.body.yaw = 5 if input.a == 0 then return end if state.x == 0 then state.x = {} end\n"
      "local x, s = state.x, ('x'):rep(4000) for i = 1, 2000 do x[#x + 1] = s .. i end");
  set_number("a", 1);
  int ticks = 0;
  while (try_step(ticks)) ticks++;
  assert_in_range(ticks, 6, 9);
  assert_message("error: stopped at the limit of 64 MiB");
  md25_actor_destroy(fixture.world, fixture.actor);
  fixture.actor = md25_actor_create(fixture.world, fixture.rules, 2);
  step(100);
  assert_near(yaw_of(posed("body")->matrix), 5, 1e-4);
}

TEST(the_host_gets_back_the_small_tables_of_an_actor_that_is_stopped) {
  load_sidecar(NULL);
  load_update("if state.x == 0 then state.x = {} end\n"
              "for _ = 1, 20000 do state.x[#state.x + 1] = { 1, 2, 3, 4, 5, 6, 7, 8 } end");
  size_t before = bytes_allocated;
  for (int tick = 0; try_step(tick);) tick++;
  assert_message("error: stopped at the limit of 64 MiB");
  assert_true(bytes_allocated < before + 1000000);
}

// The garbage that each makes is what passes the limit, in whichever happens to be running.
TEST(of_many_actors_only_the_one_that_grows_is_stopped) {
  enum { ACTORS = 20, GROWER = 7 };
  load_sidecar(NULL);
  load_update(
      "rig.body.yaw = input.time local s = ('x'):rep(4000)\n"
      "for i = 1, 50 do local _ = s .. i end if state.x == 0 then state.x = {} end\n"
      "local x = state.x for i = 1, #x < 15000 and 500 * input.a or 0 do x[#x + 1] = s .. i end");
  md25_actor actors[ACTORS];
  for (int i = 0; i < ACTORS; i++) {
    fixture.actor = actors[i] = md25_actor_create(fixture.world, fixture.rules, 1);
    set_number("a", i == GROWER);
  }
  for (int tick = 0; tick <= 40; tick++) try_step(tick);
  assert_message("error: stopped at the limit of 64 MiB");
  for (int i = 0; i < ACTORS; i++) {
    fixture.actor = actors[i];
    assert_int_equal(yaw_of(posed("body")->matrix) > 39.5, i != GROWER);
  }
}

TEST(memory_that_no_actor_owns_stops_them_all) {
  load_sidecar(NULL);
  put_text("r.lua", "local all, s = {}, ('x'):rep(4000) return { update = function()\n"
                    "for i = 1, 2000 do all[#all + 1] = s .. i end end }");
  load_rules("r.lua");
  for (int i = 0; i < 20; i++) md25_actor_create(fixture.world, fixture.rules, 1);
  assert_false(try_step(0));
  assert_non_null(strstr(messages, "r.lua:2: error: stopped at the limit of 64 MiB"));
  clear_messages();
  long before = allocations_made;
  assert_false(try_step(1));
  assert_int_equal(allocations_made, before);
}

TEST(small_tables_soon_need_no_memory_from_the_host) {
  load_sidecar(NULL);
  load_update("local t = { input.time, fade = 1 } t[2], t.rate = t[1], 2 rig.body.yaw = t[2]");
  for (int i = 0; i < 100; i++) md25_actor_create(fixture.world, fixture.rules, 1);
  step_to(2);
  long before = allocations_made;
  for (int tick = 1; tick <= 100; tick++) step(2 + tick);
#ifdef MD25_SANITIZE
  assert_true(allocations_made - before >= 30000); // ASan must see each one
#else
  assert_in_range(allocations_made - before, 0, MD25_OWN_LUA ? 100 : 5000); // Lua makes 50,000
#endif
}

// A tick's tables are freed as it ends, unless one is kept. Each case keeps `new` in some way that
// `old` finds, on one tick in three, while the other tables would take its memory if it were free.
TEST(what_a_tick_keeps_outlasts_it) {
  static const char *const ways[][2] = {
      {"state.x = new", "state.x"},
      {"state.list[1] = new", "state.list[1]"},
      {"table.insert(state.list, 1, { new })", "state.list[1][1]"},
      {"table.move({ new }, 1, 1, 1, state.list)", "state.list[1]"},
      {"kept = new", "kept"},
      {"kept = function() return new end", "kept()"},
      {"for key in pairs(shared) do shared[key] = nil end shared[new] = true", "next(shared)"},
      {"setmetatable(shared, new)", "getmetatable(shared)"},
      {"kept = setmetatable({}, { __index = new })", "kept"},
      {"pcall(function() kept = new error() end)", "kept"},
  };
  load_sidecar(NULL);
  for (int i = 0; i < COUNT(ways); i++) {
    put_text("r.lua", text_of("local shared, kept = {}\n"
                              "return { state = { n = 0, x = false, list = {} },\n"
                              "update = function(rig, _, state) local n = state.n\n"
                              "  local new, other = { n = n }, { n = -1, { n = -1 } }\n"
                              "  if n %% 3 == 0 then %s end\n"
                              "  assert((%s).n == n - n %% 3) state.n = n + 1 end }",
                              ways[i][0], ways[i][1]));
    assert_true(load_rules("r.lua"));
    for (int tick = 0; tick < 600; tick++) assert_true(try_step(tick));
    clear_messages();
  }
}

// Each line is a case that the interpreter handles apart from the rest.
TEST(fast_paths_give_what_lua_gives) {
  static const char *const cases[][2] = {
    {"local s = '' for i, v, more in ipairs { 5, 6, nil, 8 } do s = s .. i .. v .. "
     "tostring(more) "
     "end for i in ipairs { 7 } do s = s .. i end print(s)",
     "15nil26nil1"},
    {"local n, t = 0, { 1 } for i in ipairs(t) do n = i t[i + 1] = i < 9 or nil end print(n)", "9"},
    {"local s, inner = '', setmetatable({ 1, 2 }, { __index = function(_, i) return i < 5 and i "
     "or nil end }) for _, v in ipairs(setmetatable({ 9 }, { __index = inner })) do s = s .. v "
     "end print(s)",
     "9234"},
    {"local s = '' for _, v in ipairs(setmetatable({ 9 }, { __index = { 1, false } })) do "
     "s = s .. tostring(v) end print(s)",
     "9false"},
    {"local t = setmetatable({ a = false }, { __index = { a = 1, b = false } }) "
     "print(t.a, t.b, t.c, t['b' .. ''])",
     "false false nil false"},
    {"local t = { a_method_whose_name_is_longer_than_forty_bytes = type } "
     "print(t:a_method_whose_name_is_longer_than_forty_bytes())",
     "table"},
    {"state.x = nil local gone = state.x state.x = 'a' state.x = state.x .. 1 "
     "print(gone, state.x, (pcall(function() state.x = 0 / 0 end)), state.x)",
     "nil a1 false a1"},
#if MD25_OWN_LUA
    {"print(0 / 0, -(0 / 0), ('%.1f'):format(math.sqrt(-1)))", "nan nan nan"},
#endif
    {"print((pcall(function() input.a = 1 end)), (pcall(function() rig.body = 1 end)), input.a)",
     "false false 0.0"},
    {"local a, b, none = 'x', 1 print(a == b, b == a, a == 'x', b == none, none == nil, b == "
     "1.0)",
     "false false true false true true"},
  };
  load_sidecar(NULL);
  for (int i = 0; i < COUNT(cases); i++) assert_prints(cases[i][0], cases[i][1]);
}

TEST(a_division_by_zero_names_its_own_line) {
  static const char *const sums[] = {"1 // zero", "1 % zero", "zero // 0", "zero % 0"};
  load_sidecar(NULL);
  for (int i = 0; i < COUNT(sums); i++) {
    load_update(text_of("local zero = math.floor(0)\nzero = zero + 0\nzero = %s", sums[i]));
    assert_false(try_step(0));
    assert_message("r.lua:3: error: attempt to ");
  }
}

TEST(a_module_is_given_its_name) {
  load_sidecar(NULL);
  put_text("lib/named.lua", "return ...");
  assert_prints("print(require 'lib.named')", "lib.named");
}

TEST(ordinary_lua_works) {
  static const char *const cases[][2] = {
      {"print(('%s=%5.2f%%'):format('a', 1), ('a_b'):match('^(%w+)_(%w+)$'))", "a= 1.00% a b"},
      {"local t = {} for w in ('x yy z'):gmatch('%S+') do table.insert(t, 1, w) end "
       "print(table.concat(t, ','))",
       "z,yy,x"},
      {"print(('a.b'):find('.', 1, true), ('a b'):gsub('%s', '_'))", "2 a_b 1"},
      {"print(xpcall(error, function(e) return 'saw ' .. e.n end, { n = 1 }))", "false saw 1"},
      {"print(xpcall(math.max, print, 1, 2))", "true 2"},
      {"print(select('#', pcall(function() end)), pcall(math.min, 3, 4))", "1 true 3"},
      {"print(table.remove({ 1, 2 }), table.unpack(table.move({ 1, 2 }, 1, 2, 2)))", "2 1 1 2"},
      {"local t = { a = 1, b = 2, c = 3 } for k in pairs(t) do t.b = nil t[k] = nil end "
       "print(next(t))",
       "nil"},
      {"print(setmetatable({}, { __tostring = function() return 'mine' end }))", "mine"},
      {"local base = { n = 1 } base.__index = base local class = setmetatable({}, base) "
       "class.__index = class local t = setmetatable({}, class) base.late = 2 "
       "print(t.n, t.late, t.none, getmetatable(t) == class, getmetatable({}))",
       "1 2 nil true nil"},
      {"local m = {} local t = setmetatable({ {} }, m) m.__mode = 'v' "
       "for _ = 1, 100000 do local _ = {} end print(#t)",
       "1"},
      {"local to = {} local t = setmetatable({}, { __newindex = to, __call = function(_, n) return "
       "n end }) "
       "t.a = t(3) print(to.a, rawget(t, 'a'), getmetatable(setmetatable(t, nil)))",
       "3 nil nil"},
      {"local t = setmetatable({}, { __metatable = { 'mask' } }) "
       "print(getmetatable(t)[1], (pcall(setmetatable, t, {})))",
       "mask false"},
      {"local class = { n = 1 } local t = setmetatable({}, class) local before = t.n class.__index "
       "= class "
       "local after = t.n class.__index = function(_, k) return k end print(before, after, t.n)",
       "nil 1 n"},
      {"print(select(2, pcall(function() error('stop', 0) end)), select(2, pcall(assert, false, "
       "'no')))",
       "stop no"},
      {"local n = 0 for _ in ('stand=a run=b '):rep(80):gmatch('(%w+)=(%w+)') do n = n + 1 end "
       "print(n)",
       "160"},
      {"print(('run_whole, 17, 6, 12, 1, footstep, footstep'):match('(%S+), (%d+), (%d+), (%d+), "
       "(%d+), (%w+)'))",
       "run_whole 17 6 12 1 footstep"},
      {"--[==[ it's ]] ]==] print(\xC2\xA0#'\\'\xC2\xA0', #[[\xE3\x80\x80]],\xC2\xA0#\"\xC2\xA0\") "
       "-- it's\n\xC2\xA0",
       "3 3 2"},
      {"rig.body:play(0, setmetatable({ fade = 0 }, { __index = { rate = 3 } })) "
       "print(rig.body.frame1rate)",
       "3.0"},
  };
  load_sidecar(NULL);
  for (int i = 0; i < COUNT(cases); i++) assert_prints(cases[i][0], cases[i][1]);
}

TEST(nothing_depends_on_addresses) {
  load_sidecar(NULL);
  assert_prints("print({}, print, rig, ('%s'):format({}), (pcall(string.format, '%p', {})))",
                "table function userdata table false");
  assert_prints("local t, s = { 'x', 'y', b = 1, a = 1, B = 1, [true] = 1, [-2.5] = 1 }, '' "
                "for k in pairs(t) do s = s .. tostring(k) .. ' ' end for k in next, t do s = s .. "
                "tostring(k) end print(s)",
                "-2.5 1 2 B a b true -2.512Babtrue");
}

#if MD25_OWN_LUA
TEST(objects_as_keys_come_in_the_order_that_they_were_made) {
  load_sidecar(NULL);
  assert_prints("local made, t, seen = {}, {}, 0 "
                "for i = 1, 300 do made[i] = i % 2 == 0 and {} or function() return i end "
                "  for _ = 1, math.random(9) do local _ = { ('x'):rep(math.random(99)) } end end "
                "for i = 300, 1, -1 do t[made[i]] = i end "
                "for _, i in pairs(t) do assert(i == seen + 1) seen = i end "
                "for _, i in next, t do assert(i == seen - 299) seen = seen + 1 end print(seen)",
                "600");
}

// With holes, `#` depends on when the table was last rehashed, and so on which keys collided.
TEST(the_length_of_a_list_with_holes_is_the_same_in_every_state) {
  const char *code = "local s = '' for n = 1, 60 do local a, b, c, d = {}, {}, {}, {} "
                     "local t = { 1, 2, 3, 4, [a] = 1, [b] = 1, ['x' .. n] = 1, [print] = 1 } "
                     "t[2], t[3], t[a], t[b], t['x' .. n] = nil t[c], t[d] = 1, n % 2 == 0 or nil "
                     "s = s .. #t end print(s)";
  char first[256] = "";
  load_sidecar(NULL);
  for (int run = 0; run < 8; run++) {
    void *shift = test_malloc((size_t)run * 1000 + 1); // so that Lua's addresses differ
    load_update(code);
    step(0);
    if (run == 0) snprintf(first, sizeof first, "%s", messages);
    assert_message(first);
    test_free(shift);
  }
  assert_true(strstr(first, "14") && strstr(first, "41"));
}

// This undoes the scrambling in the hash of an integer, to give keys whose hashes end alike.
TEST(keys_that_are_made_to_collide_are_refused) {
  load_sidecar(NULL);
  assert_stopped("local t = {} for i = 1, 1000 do local k = i << 32 "
                 "k = (k ~ k >> 31 ~ k >> 62) * 0x319642B2D24D8EC3 "
                 "k = (k ~ k >> 27 ~ k >> 54) * 0x96DE1B173F119089 "
                 "t[k ~ k >> 30 ~ k >> 60] = true end",
                 "limit of 100 keys or strings with one hash");
}
#endif

// The reference is a search of every key. The table changes between traversals and during them.
TEST(next_agrees_with_brute_force) {
  load_sidecar(NULL);
  assert_prints("local t, checked = {}, 0 "
                "local function after(k) for i = (k or 0) + 1, 40 do if t[i] then return i end end "
                "end "
                "for _ = 1, 300 do "
                "  for _ = 1, math.random(0, 8) do t[math.random(40)] = true end "
                "  local k for _ = 1, math.random(20) do "
                "    assert(next(t, k) == after(k)) checked = checked + 1 "
                "    k = math.random(4) > 1 and after(k) or nil "
                "    if math.random(3) == 1 then t[math.random(40)] = nil end "
                "  end end print(checked > 2000)",
                "true");
}

// The example is the manual's own.
TEST(a_name_can_be_made_of_a_number_input) {
  blob manual = read_disk(SOURCE_DIR "/docs/rules.md");
  char *example = strstr((char *)manual.bytes, "local gun = ");
  assert_non_null(example);
  example[strcspn(example, "\n")] = '\0';
  put_text("r.lua", text_of("return { input = { slot = 1 }, update = function(_, input)\n%s\n"
                            "print(gun, 'gun' .. input.slot) end }",
                            example));
  free(manual.bytes);
  load_sidecar(NULL);
  load_rules("r.lua");
  step(0);
  assert_message("print: gun1 gun1.0\n");
}

TEST(sort_is_stable_and_agrees_with_brute_force) {
  load_sidecar(NULL);
  assert_prints("local checked = 0 for n = 0, 40 do local t = {} "
                "for i = 1, n do t[i] = { key = math.random(5), was = i } end "
                "table.sort(t, function(a, b) return a.key < b.key end) assert(#t == n) "
                "for i = 2, n do local a, b = t[i - 1], t[i] "
                "assert(a.key < b.key or (a.key == b.key and a.was < b.was)) checked = checked + 1 "
                "end end print(checked)",
                "780");
}

static double first_random_yaw(uint64_t seed, int other_actors) {
  load_update("rig.body.yaw = math.random() * 90 + math.random(10, 20)");
  for (int i = 0; i < other_actors; i++) md25_actor_create(fixture.world, fixture.rules, 9);
  fixture.actor = md25_actor_create(fixture.world, fixture.rules, seed);
  step(0);
  return yaw_of(posed("body")->matrix);
}

TEST(random_numbers_depend_on_the_actors_seed_alone) {
  load_sidecar(NULL);
  double yaw = first_random_yaw(7, 0);
  assert_true(yaw >= 10 && yaw < 110);
  assert_true(first_random_yaw(7, 3) == yaw);
  assert_true(first_random_yaw(8, 0) != yaw);
}

TEST(changing_a_module_level_variable_is_reported_once) {
  static const char *const cases[][2] = {
      {"local shots = 0", "shots = shots + 1"},
      {"local shots = { a = { n = 0 } }", "shots.a.n = shots.a.n + 1"},
      {"local shots = {} local function f() shots[1] = true end", "f()"}};
  load_sidecar(NULL);
  for (int i = 0; i < COUNT(cases); i++) {
    put_text("r.lua",
             text_of("\n%s\nreturn { update = function() %s end }", cases[i][0], cases[i][1]));
    load_rules("r.lua");
    step_to(0.1);
    assert_message("r.lua:2: warning: the module-level variable \"shots\" changes");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
    FIXTURE_TEST(the_system_is_out_of_reach),
    FIXTURE_TEST(runaways_are_stopped_and_the_others_go_on),
    FIXTURE_TEST(runaways_are_stopped_in_character_lua_too),
    FIXTURE_TEST(a_budget_is_the_actors_own),
    FIXTURE_TEST(a_string_may_have_4096_bytes_and_no_more),
    FIXTURE_TEST(a_state_that_only_grows_is_stopped_and_freed),
    FIXTURE_TEST(the_host_gets_back_the_small_tables_of_an_actor_that_is_stopped),
    FIXTURE_TEST(of_many_actors_only_the_one_that_grows_is_stopped),
    FIXTURE_TEST(memory_that_no_actor_owns_stops_them_all),
    FIXTURE_TEST(small_tables_soon_need_no_memory_from_the_host),
    FIXTURE_TEST(what_a_tick_keeps_outlasts_it),
    FIXTURE_TEST(fast_paths_give_what_lua_gives),
    FIXTURE_TEST(a_division_by_zero_names_its_own_line),
    FIXTURE_TEST(a_module_is_given_its_name),
    FIXTURE_TEST(ordinary_lua_works),
    FIXTURE_TEST(nothing_depends_on_addresses),
#if MD25_OWN_LUA
    FIXTURE_TEST(objects_as_keys_come_in_the_order_that_they_were_made),
    FIXTURE_TEST(the_length_of_a_list_with_holes_is_the_same_in_every_state),
    FIXTURE_TEST(keys_that_are_made_to_collide_are_refused),
#endif
    FIXTURE_TEST(next_agrees_with_brute_force),
    FIXTURE_TEST(a_name_can_be_made_of_a_number_input),
    FIXTURE_TEST(sort_is_stable_and_agrees_with_brute_force),
    FIXTURE_TEST(random_numbers_depend_on_the_actors_seed_alone),
    FIXTURE_TEST(changing_a_module_level_variable_is_reported_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
