// Actors whose rules could do nothing new are skipped, and nobody can tell.
#include "support/play.h"

#include <string.h>

enum { STEPS = 2500 };

#define STAY_AWAKE "local _ = input.time"

// Returns how many of the steps it slept through.
static int play(uint32_t seed, uint64_t digests[STEPS]) {
  int slept = 0;
  seed_random(seed);
  for (int i = 0; i < STEPS; i++) {
    digests[i] = play_a_step(i % 500 < 100 ? 2 : 25);
    slept += md25_world_awake(fixture.world) == 0;
  }
  return slept;
}

TEST(stock_rules_give_the_same_with_sleeping_and_without) {
  static uint64_t awake[STEPS], free_to_sleep[STEPS];
  for (int i = 0; i < STOCK_PLAYER_COUNT; i++) {
    load_stock_player(i, STAY_AWAKE);
    assert_int_equal(play((uint32_t)i + 1, awake), 0);
    load_stock_player(i, "");
    int slept = play((uint32_t)i + 1, free_to_sleep);
    print_message("%s.lua slept through %d of %d steps\n", stock_players[i].rules, slept, STEPS);
    assert_true(slept > STEPS / 3);
    assert_memory_equal(awake, free_to_sleep, sizeof awake);
  }
}

static const char *const statements[] = {
    "rig.body:play(input.a > 0 and 'run' or 'stand', input.b / 100)",
    "rig.body:play('stand', { fade = 0.9 })",
    "if input.a > 100 then rig.body:play('wave', { start = input.hit.time }) end",
    "if rig.body:oneshot({ 'shot', 'wave' }, input.fire, input.b / 200) then state.x = 3 end",
    "rig.body.yaw = rig.body:oneshot('shot', input.hit) and 10 or 0",
    "rig.body.pitch = rig.body.lerpfrac",
    "rig.body.roll = rig.body.frame + rig.body.frame2",
    "rig.body.frame3, rig.body.lerpfrac3 = 'run', input.a / 1000",
    "rig.body.yaw = math.min(rig.body.yaw + 1, 20)",
    "if state.x < 30 then state.x = state.x + 1 end",
    "if input.b < 0 then state.x = math.random(5) end",
    "if input.a < -200 then rig:cue('tick') end",
    "if input.name == 'rod' then rig.body.aim = input.time end",
    "if state.x > 5 then rig.body.hidden = input.a > 0 end",
    "rig.body.frame1rate = input.fire.count % 3",
    "rig.body.roll = select(2, md25.latest(input, { 'fire', 'hit' })) % 7",
    "rig.body:play(md25.cycle({ 'run', 'stand' }, input.hit))"};

TEST(so_do_random_rules) {
  static uint64_t awake[STEPS], free_to_sleep[STEPS];
  load_sidecar("0 8 10 1 stand\n8 6 12 1 run // @cue 0 step @cue 3 step\n"
               "14 4 20 0 shot // @cue 1 bang\n18 9 5 0 wave // @cue 8 done");
  int slept = 0;
  for (uint32_t seed = 1; seed <= 30; seed++) {
    char body[512] = "";
    seed_random(seed * 7919);
    for (int i = 0; i < 4; i++) {
      const char *longer = text_of("%s %s", body, statements[random_below(COUNT(statements))]);
      memcpy(body, longer, strlen(longer) + 1);
    }
    assert_true(load_update(text_of("%s " STAY_AWAKE, body)));
    play(seed, awake);
    assert_true(load_update(body));
    slept += play(seed, free_to_sleep);
    if (memcmp(awake, free_to_sleep, sizeof awake) != 0) fail_msg("sleep changes: %s", body);
  }
  assert_true(slept > 10 * STEPS);
}

TEST(the_player_sleeps_as_it_stands_or_runs_and_its_feet_still_sound) {
  load_stock_player(1, "");
  steps_awake_until(1);
  assert_int_equal(steps_awake_until(5), 0);
  set_number("forward", 300);
  assert_true(steps_awake_until(7) > 0);
  assert_scene("legs", "run");
  fixture.cues[0] = '\0';
  set_number("forward", 300);
  assert_int_equal(steps_awake_until(9), 0);
  assert_non_null(strstr(fixture.cues, "step@8."));
}

TEST(what_could_change_keeps_an_actor_awake) {
  static const char *const never_idle[] = {
      "rig.body.yaw = input.time",
      "math.random()",
      "rig:cue('a')",
      "state.x = state.x + 1",
      "state.x = state.x == 0 and { n = 0 } or state.x state.x.n = state.x.n + 1",
      "if state.x == 0 then state.x = {} state.x.kept = input.fire end",
      ("if state.x == 0 then state.x = {} setmetatable(state.x, { n = 0 }) end "
       "getmetatable(state.x).n = getmetatable(state.x).n + 1"),
      "state.x = require('counter')() > 100"};
  put_text("counter.lua", "local n = 0 return function() n = n + 1 return n end");
  load_sidecar("0 8");
  for (int i = 0; i < COUNT(never_idle); i++) {
    load_update(never_idle[i]);
    assert_int_equal(steps_awake_until(1), 64);
  }
}

TEST(only_an_input_that_was_read_wakes_it) {
  load_sidecar("0 8");
  load_update("rig.body.yaw = input.a");
  steps_awake_until(1);
  set_number("b", 5);
  signal_at("fire", 1);
  assert_int_equal(steps_awake_until(2), 0);
  set_number("a", 5);
  step(2.01);
  assert_near(yaw_of(posed("body")->matrix), 5, 1e-4);
}

TEST(a_local_name_for_a_library_function_does_not_keep_it_awake) {
  static const char *const functions[] = {"math.floor", "pairs", "string.format", "require"};
  assert_true(load_sidecar("0 8"));
  for (int i = 0; i < COUNT(functions); i++) {
    put_text("r.lua",
             text_of("local f = %s return { update = function() return f end }", functions[i]));
    assert_true(load_rules("r.lua"));
    steps_awake_until(1);
    assert_int_equal(steps_awake_until(2), 0);
  }
}

enum { CROWD = 6, CROWD_STEPS = 60 };

// Actors whose `a` is set write a module's variables, and all show what they read as their yaw.
static void play_crowd(const char *variables, const char *write, const char *read, bool stay_awake,
                       float yaws[CROWD_STEPS][CROWD]) {
  static md25_pose pose = {.size = sizeof pose};
  put_text("crowd.lua", text_of("%s return { input = { a = 0 }, update = function(rig, input) %s "
                                "if input.a > 0 then %s end rig.body.yaw = %s end }",
                                variables, stay_awake ? STAY_AWAKE : "", write, read));
  if (!load_rules("crowd.lua")) fail_msg("%s", messages);
  md25_actor actors[CROWD];
  for (int i = 0; i < CROWD; i++) actors[i] = md25_actor_create(fixture.world, fixture.rules, 1);
  md25_input a = md25_world_input(fixture.world, "a");
  for (int k = 0; k < CROWD_STEPS; k++) {
    if (k == 10) md25_actor_set_number(fixture.world, actors[2], a, 1);
    if (k == 10) md25_actor_set_number(fixture.world, actors[3], a, 2);
    if (k == 55) md25_actor_set_number(fixture.world, actors[3], a, 0);
    step(k / 20.0);
    for (int i = 0; i < CROWD; i++) {
      assert_true(md25_actor_pose(fixture.world, actors[i], fixture.now, MD25_THIRD_PERSON, &pose));
      yaws[k][i] = (float)yaw_of(pose.parts[0].matrix);
    }
  }
  clear_messages();
}

TEST(a_variable_that_actors_share_gives_the_same_with_sleeping_and_without) {
  static const char *const cases[][3] = {
      {"local n = 0", "n = n + 1", "n"},
      {"local n = 0", "n = 2 - input.a", "n"}, // one actor undoes what the other does
      {"local n = 1", "n = 1.0", "#tostring(n)"},
      {"local t = {} for i = 1, 300 do t[i] = { 0 } end", "t[300][1] = 7", "t[300][1]"},
      {"local t = {} for i = 1, 3000 do t[i] = { 0 } end", "t[3000][1] = 7", "t[3000][1]"},
      {"local t = { [{ 0 }] = true }", "next(t)[1] = 7", "next(t)[1]"},
      {"local t = {}", "setmetatable(t, { __index = { 7 } })", "t[1] or 0"},
      {"local take = ('1 2 3'):gmatch '%d'", "rig.body.roll = #(take() or '')", "rig.body.roll"},
      {"local take = pairs { 5, 6, 7 }", "rig.body.roll = take() or 0", "rig.body.roll"},
      {"require 'shared'", "require('shared').n = 7", "require('shared').n"},
      {"local t = { 1, 2 }", "t[2] = nil", "#t"},
      {"local t = {}", "t.new = 7", "t.new or 0"},
      {"local t = {}", "table.insert(t, 1)", "#t"},
      {"local t = { 3, 1 }", "table.sort(t)", "t[1]"},
      {"local t = { 3, 1 }", "table.move(t, 2, 2, 1)", "t[1]"},
      {"local t = setmetatable({}, { __index = { 7 } })", "setmetatable(t, nil)", "t[1] or 0"},
      {"local t = { 0 } local to = setmetatable({}, { __newindex = t })", "to[1] = 7", "t[1]"},
  };
  static float awake[CROWD_STEPS][CROWD], free_to_sleep[CROWD_STEPS][CROWD];
  put_text("shared.lua", "return { n = 0 }");
  assert_true(load_sidecar("0 8"));
  for (int i = 0; i < COUNT(cases); i++) {
    play_crowd(cases[i][0], cases[i][1], cases[i][2], true, awake);
    play_crowd(cases[i][0], cases[i][1], cases[i][2], false, free_to_sleep);
    for (int k = 0; k < CROWD_STEPS * CROWD; k++) {
      if (awake[k / CROWD][k % CROWD] != free_to_sleep[k / CROWD][k % CROWD])
        fail_msg("sleep changes step %d: %s", k / CROWD, cases[i][1]);
    }
  }
}

TEST(the_warning_gives_the_line_of_the_variable_and_not_of_text_that_mentions_it) {
  assert_true(load_sidecar("0 8"));
  put_text("r.lua", "--[[ Counts\nthe shots ]]\nlocal title = 'no shots -- yet'; local\nshots = 0\n"
                    "return { update = function() shots = #title end }");
  assert_true(load_rules("r.lua"));
  step(0);
  assert_message("r.lua:4: warning: the module-level variable \"shots\"");
}

TEST(a_change_behind_a_large_table_is_warned_of_within_a_few_steps) {
  assert_true(load_sidecar("0 8"));
  put_text("r.lua", "local rows = {} for i = 1, 2000 do rows[i] = { uses = 0 } end\n"
                    "return { update = function() rows[2000].uses = 1 end }");
  assert_true(load_rules("r.lua"));
  for (int i = 0; i < 3; i++) step(i);
  assert_message("r.lua:1: warning: the module-level variable \"rows\"");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(stock_rules_give_the_same_with_sleeping_and_without),
      FIXTURE_TEST(so_do_random_rules),
      FIXTURE_TEST(the_player_sleeps_as_it_stands_or_runs_and_its_feet_still_sound),
      FIXTURE_TEST(what_could_change_keeps_an_actor_awake),
      FIXTURE_TEST(only_an_input_that_was_read_wakes_it),
      FIXTURE_TEST(a_local_name_for_a_library_function_does_not_keep_it_awake),
      FIXTURE_TEST(a_variable_that_actors_share_gives_the_same_with_sleeping_and_without),
      FIXTURE_TEST(the_warning_gives_the_line_of_the_variable_and_not_of_text_that_mentions_it),
      FIXTURE_TEST(a_change_behind_a_large_table_is_warned_of_within_a_few_steps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
