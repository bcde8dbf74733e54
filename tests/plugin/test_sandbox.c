// Rules from strangers: what they cannot reach, how they are stopped, and that runs repeat.
#include "support/stage.h"

#include <string.h>

static void assert_prints(const char *code, const char *expected) {
  assert_true(load_update(code));
  step(0);
  assert_said(text_of("print: %s\n", expected));
}

TEST(the_system_is_out_of_reach) {
  load_sidecar(NULL);
  assert_prints("print(io, os, debug, package, load, loadfile, dofile, collectgarbage, coroutine, "
                "rawset, (pcall(function() return string.dump end)))",
                "nil nil nil nil nil nil nil nil nil nil false");
  assert_prints("print(getmetatable(''), getmetatable(_G), getmetatable(rig), getmetatable(math))",
                "false false false false");
  assert_prints("print((pcall(function() math.pi = 3 end)), (pcall(require, 'os')))",
                "false false");
  put_text("r.lua", "\x1bLuaT");
  assert_false(load_rules("r.lua"));
  assert_said("error: this is compiled Lua");
}

TEST(runaways_are_stopped_and_the_others_go_on) {
  static const char *const cases[][2] = {
      {"while true do end", "limit of 1000000 instructions"},
      {"while true do pcall(function() while true do end end) end", "instructions"},
      {"xpcall(error, function() while true do end end)", "instructions"},
      {"local x <close> = setmetatable({}, { __close = function() while true do end end }) while "
       "true do end",
       "instructions"},
      {"setmetatable({}, { __gc = function() while true do end end })", "cannot use __gc"},
      {"local _ = ('a'):rep(60):find(('a*'):rep(20) .. 'b')", "pattern could take too long"},
      {"local _ = ('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40))",
       "pattern could take too long"},
      {"local _ = (''):rep(1 << 50)", "instructions"},
      {"local _ = ('x'):rep(1 << 30)", "4096 bytes in a string"},
      {"local s = 'x' while true do s = s .. s end", "4096 bytes in a string"},
      {"table.move({}, 1, 1 << 50, 2)", "instructions"},
      {"table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 1)", "__len"},
      {"table.concat(setmetatable({}, { __index = tostring }), '', 1, 1 << 50)", "instructions"},
      {"local function f() return 1 + f() end f()", "limit of 1000 nested calls"},
      {"local function f() pcall(f) f() end f()", "stopped at the limit"},
      {"local function f(...) while true do select(1, ...) end end f(table.unpack({}, 1, 9999))",
       "arguments"},
      {"while true do rig:cue('x') end", "instructions"},
  };
  load_sidecar(NULL);
  for (int i = 0; i < COUNT(cases); i++) {
    assert_true(load_update(
        text_of("rig.body.yaw = input.time if input.a == 1 then\n%s end", cases[i][0])));
    set_number("a", 1);
    stage.actor = md25_actor_create(stage.world, stage.rules, 2);
    assert_false(try_step(1));
    assert_false(try_step(2));
    assert_non_null(strstr(messages, "r.lua:2: error: "));
    assert_said(cases[i][1]);
    assert_near(yaw_of(posed("body")->matrix), 2, 1e-4);
  }
  put_text("r.lua", "while true do end");
  assert_false(load_rules("r.lua"));
  assert_said("r.lua:1: error: stopped at the limit of 10000000 instructions");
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
  assert_said("error: stopped at the limit of 64 MiB");
  md25_actor_destroy(stage.world, stage.actor);
  stage.actor = md25_actor_create(stage.world, stage.rules, 2);
  step(100);
  assert_near(yaw_of(posed("body")->matrix), 5, 1e-4);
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
  for (int i = 0; i < other_actors; i++) md25_actor_create(stage.world, stage.rules, 9);
  stage.actor = md25_actor_create(stage.world, stage.rules, seed);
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
    assert_said("r.lua:2: warning: the module-level variable \"shots\" changes");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(the_system_is_out_of_reach),
      STAGE_TEST(runaways_are_stopped_and_the_others_go_on),
      STAGE_TEST(a_state_that_only_grows_is_stopped_and_freed),
      STAGE_TEST(ordinary_lua_works),
      STAGE_TEST(nothing_depends_on_addresses),
      STAGE_TEST(sort_is_stable_and_agrees_with_brute_force),
      STAGE_TEST(random_numbers_depend_on_the_actors_seed_alone),
      STAGE_TEST(changing_a_module_level_variable_is_reported_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
