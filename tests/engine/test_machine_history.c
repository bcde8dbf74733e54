// What the workbench says of a machine's transitions at past moments, without the window.
#include "session/live_session.h"
#include "support/box.h"
#include "support/test.h"
#include "workbench/graph/wording.h"

// The transitions of the door.
enum { LOCK, PUSH, SLAM, GUST, SWING_BACK };

static const char door[] =
    "local md25 = require 'md25'\n"
    "return md25.rules { input = { locked = false, wedge = 0, push = md25.event },\n"
    "machines = { { name = 'door', states = {\n"
    "  { name = 'shut', scene = 'rest' }, { name = 'locked', scene = 'rest' },\n"
    "  { name = 'open', scene = 'swing', timeout = 2, after = 'shut' },\n"
    "}, transitions = {\n"
    "  { to = 'locked', when = 'locked' },\n"
    "  { from = 'shut', to = 'open', on = 'push', unless = 'wedge' },\n"
    "  { from = 'open', to = 'shut', on = 'push', at = 'latch' },\n"
    "  { from = 'shut', to = 'open', when = function() return false end },\n"
    "} } } }";

static host owner;
static live_session live;

static void run_to(double time) {
  live.paused = false;
  live.clock = time;
  while (live_session_tick_is_due(&live)) assert_true(live_session_tick(&live));
}

static void run_door(double hz, const char *scenario_text) {
  write_sliding_box();
  write_text("box.md2.framegroups", "0 1 10 1 rest\n0 4 2 0 swing // @cue 2 latch\n");
  write_text("rules.lua", door);
  write_text("inputs.txt", scenario_text);
  assert_true(host_open(&owner, NULL, 0));
  simulation_setup setup = {
      .character = "box.md2", .rules = "rules.lua", .scenario = "inputs.txt", .hz = hz};
  assert_true(live_session_open(&live, &owner, &setup, &(net_setup){0}));
  run_to(10);
}

static void close_all(void) {
  live_session_close(&live);
  host_close(&owner);
}

static const machine_moment *door_at(double time) {
  live_session_seek(&live, time + 1e-6);
  return machine_list_find(&live_session_shown_tick(&live)->machines, "door");
}

static const char *reason(double time, int index) {
  return keep(transition_reason(door_at(time), index));
}

static const char *place(double time, int index) {
  return keep(transition_place(door_at(time)->chart, index));
}

static void each_past_moment_has_its_reasons(void **state) {
  (void)state;
  static const struct {
    double time;
    int transition;
    const char *reason;
  } expected[] = {
      {0.5, LOCK, "Not taken: its when, locked, was false."},
      {0.5, PUSH, "Not taken: push did not happen in this tick."},
      {0.5, GUST, "Not taken: its when function returned false."},
      {0.5, SLAM, "Not taken: the machine was in shut, and this leads only from open."},
      {1, PUSH, "Not taken: its unless, wedge, was 2.5. Nothing took push, so it was dropped."},
      {2, PUSH, "Taken at 2.00 s, from shut."},
      {2, GUST, "Not taken: shut \u2192 open (on push, rules.lua:8) came first, at 2.00 s."},
      {2.7, SLAM, "Not taken: push has happened, and waits for the cue latch, at 3.00 s."},
      {2.7, SWING_BACK, "Not taken: open times out at 4.00 s."},
      {3, SLAM, "Taken at 3.00 s, from open."},
      {7, SWING_BACK, "Taken at 7.00 s, from open."},
      {9, LOCK, "Not taken: the machine was in locked already."},
  };
  run_door(10, "1 wedge=2.5 push\n2 wedge=0 push\n2.5 push\n5 push\n8 locked=true\n");
  assert_int_equal(owner.api->world_awake(live.current->session.local->world), 0);
  for (int i = 0; i < COUNT_OF(expected); i++)
    assert_string_equal(reason(expected[i].time, expected[i].transition), expected[i].reason);
  assert_string_equal(place(2, SLAM), "rules.lua:9");
  assert_string_equal(place(2, SWING_BACK), "rules.lua:5");
  assert_int_equal(door_at(1.9)->last, -1);
  assert_int_equal(door_at(4.5)->last, SLAM);
  assert_int_equal(door_at(4.5)->taken, -1);
  close_all();
}

// The history keeps 120 ticks a second, and these fall between them.
static void no_change_or_drop_is_lost_at_a_high_tick_rate(void **state) {
  (void)state;
  run_door(1000, "1.001 wedge=1 push\n1.002 wedge=0 push\n1.003 locked=true\n");
  assert_string_equal(machine_dropped_event(door_at(1.001)), "push");
  assert_int_equal(door_at(1.002)->taken, PUSH);
  assert_int_equal(door_at(1.003)->taken, LOCK);
  assert_in_range(live.current->history.count, 1100, 1210);
  close_all();
}

static void the_past_keeps_the_rules_that_it_ran_until_it_is_run_again(void **state) {
  (void)state;
  run_door(10, "1 wedge=1 push\n");
  write_text("rules.lua", FORMAT("\n\n%s", replaced(door, ", unless = 'wedge'", "")));
  assert_true(live_session_reload(&live));
  run_to(11);
  assert_string_equal(place(11, PUSH), "rules.lua:10");
  assert_string_equal(place(1, PUSH), "rules.lua:8");
  assert_contains(reason(1, PUSH), "dropped");

  assert_true(live_session_reload(&live));
  assert_string_equal(place(1, PUSH), "rules.lua:10");
  assert_string_equal(reason(1, PUSH), "Taken at 1.00 s, from shut.");
  close_all();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(each_past_moment_has_its_reasons),
      TEST(no_change_or_drop_is_lost_at_a_high_tick_rate),
      TEST(the_past_keeps_the_rules_that_it_ran_until_it_is_run_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
