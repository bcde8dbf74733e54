// The limit on processor time, under a clock that the tests drive: time passes as rules allocate.
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>

// A table too large for Lua to use a spare block, so that the host is asked for it each time. Under
// ASan there are no spares, and it is asked twice.
#define LARGE_TABLE                                                                                \
  "{ nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil }"

static double seconds_an_allocation, seconds_elsewhere;
static int readings;

static double read_test_clock(void *user) {
  (void)user;
  readings++;
  return seconds_elsewhere + (double)allocations_made * seconds_an_allocation;
}

// An actor makes `a` tables in each tick, with four instructions or so for each.
static void load_crowd(int count, double tables, md25_actor *actors) {
  test_host.processor_time = read_test_clock;
  seconds_an_allocation = seconds_elsewhere = 0;
  load_sidecar(NULL);
  assert_true(
      load_update("rig.body.yaw = input.time for _ = 1, input.a do local _ = " LARGE_TABLE " end"));
  md25_actor_destroy(fixture.world, fixture.actor);
  for (int i = 0; i < count; i++) {
    fixture.actor = md25_actor_create(fixture.world, fixture.rules, 1);
    if (actors) actors[i] = fixture.actor;
    set_number("a", tables);
  }
}

static double seconds_for_step(double now) {
  double before = read_test_clock(NULL);
  try_step(now);
  return read_test_clock(NULL) - before;
}

static bool has_ticked_at(md25_actor actor, double now) {
  fixture.actor = actor;
  return yaw_of(posed("body")->matrix) > now - 0.5;
}

TEST(one_slow_actor_is_stopped_and_the_others_go_on) {
  enum { ACTORS = 50, SLOW = 20 };
  md25_actor actors[ACTORS];
  load_crowd(ACTORS, 10, actors);
  step(0);
  fixture.actor = actors[SLOW];
  set_number("a", 100000);
  seconds_an_allocation = 1e-5;
  assert_near(seconds_for_step(1), 0.3, 0.05);
  assert_message("r.lua:1: error: stopped at the limit of 250 ms of processor time");
  assert_true(seconds_for_step(2) < 0.01);
  for (int i = 0; i < ACTORS; i++) assert_int_equal(has_ticked_at(actors[i], 2), i != SLOW);
}

// In the first of these, a tick is too short for the hook to run; in the last, it has no end.
TEST(many_slow_actors_share_one_limit) {
  static const struct {
    int actors;
    double tables, seconds_an_allocation;
  } crowds[] = {{200, 100, 4e-5}, {32, 5000, 1e-5}, {32, 1e5, 1e-5}, {2000, 1e9, 4e-8}};
  for (int i = 0; i < COUNT(crowds); i++) {
    load_crowd(crowds[i].actors, crowds[i].tables, NULL);
    seconds_an_allocation = crowds[i].seconds_an_allocation;
    double seconds = seconds_for_step(1);
    if (seconds < 0.25 || seconds > 0.5) fail_msg("crowd %d took %.2f s", i, seconds);
    assert_non_null(strstr(messages, "ms of processor time"));
    clear_messages();
  }
}

TEST(a_crowd_of_quick_ticks_is_never_stopped) {
  load_crowd(5000, 50, NULL);
  seconds_an_allocation = 1e-5;
  for (int tick = 0; tick < 3; tick++) assert_true(seconds_for_step(tick) > 2);
  assert_silent();
}

TEST(neither_earlier_steps_nor_time_between_them_count) {
  load_crowd(1, 10000, NULL);
  seconds_an_allocation = 1e-5;
  for (int tick = 0; tick < 10; tick++) {
    step(0);
    seconds_elsewhere += 60;
  }
  assert_silent();
}

TEST(ordinary_ticks_seldom_read_the_clock) {
  load_crowd(1, 1, NULL);
  readings = 0;
  step_to(1);
  assert_int_equal(readings, MD25_OWN_LUA ? 0 : 100); // a stock Lua cannot say how short a tick is
  load_crowd(1000, 1, NULL);
  readings = 0;
  step(0);
  assert_in_range(readings, 0, MD25_OWN_LUA ? 10 : 250);
}

TEST(loading_is_timed) {
  load_crowd(0, 0, NULL);
  seconds_an_allocation = 1e-5;
  put_text("r.lua",
           "\nfor _ = 1, 100000 do local _ = " LARGE_TABLE " end return { update = print }");
  assert_false(load_rules("r.lua"));
  assert_message("r.lua:2: error: stopped at the limit of 250 ms");
  put_text("c/character.lua", "\nfor _ = 1, 100000 do local _ = " LARGE_TABLE " end return {}");
  assert_null(md25_character_load(&test_host, "c", NULL));
  assert_message("character.lua:2: error: stopped at the limit of 250 ms");
}

TEST(compiling_is_timed) {
  enum { NAMES = 20000 };
  static char text[NAMES * 12];
  char *end = text + sprintf(text, "local function unused() return {");
  for (int i = 0; i < NAMES; i++) end += sprintf(end, "'n%d',", i);
  sprintf(end, "} end return { update = print }");
  load_crowd(0, 0, NULL);
  seconds_an_allocation = 1e-4;
  put_text("r.lua", text);
  double before = read_test_clock(NULL);
  assert_false(load_rules("r.lua"));
  assert_true(read_test_clock(NULL) - before < 0.6);
  assert_message("stopped at the limit of 250 ms");
}

TEST(saving_is_not_timed) {
  static uint8_t saved[1 << 20];
  load_crowd(0, 0, NULL);
  load_update("local t = {} for i = 1, 5000 do t[i] = { i } end state.x = t");
  step(0);
  seconds_an_allocation = 1;
  int size = md25_actor_save(fixture.world, fixture.actor, saved, sizeof saved);
  assert_true(size > 0 && md25_actor_restore(fixture.world, fixture.actor, saved, size));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(one_slow_actor_is_stopped_and_the_others_go_on),
      FIXTURE_TEST(many_slow_actors_share_one_limit),
      FIXTURE_TEST(a_crowd_of_quick_ticks_is_never_stopped),
      FIXTURE_TEST(neither_earlier_steps_nor_time_between_them_count),
      FIXTURE_TEST(ordinary_ticks_seldom_read_the_clock),
      FIXTURE_TEST(loading_is_timed),
      FIXTURE_TEST(compiling_is_timed),
      FIXTURE_TEST(saving_is_not_timed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
