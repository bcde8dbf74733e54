// md25 trace, and through it how scenarios reach the rules.
#include "support/box.h"
#include "support/results.h"
#include "support/server.h"
#include "support/test.h"

static const char turning[] = "trace box.md2 --rules rules.lua --input in.txt --hz 10";

// Shows each kind of input in a column of the trace.
static void write_mirror(const char *scenario) {
  write_sliding_box();
  write_rules(
      "turn = 0, hide = false, scene = 'rest', fire = md25.event",
      "rig.body.yaw, rig.body.hidden, rig.body.frame = input.turn, input.hide, input.scene");
  write_text("in.txt", scenario);
}

static void prints_the_columns_of_the_contract(void **state) {
  (void)state;
  write_sliding_box();
  write_rules("", "local b = rig.body b.frame, b.frame2, b.lerpfrac, b.yaw = 0, 1, 0.25, 270");
  assert_string_equal(md25_ok("trace box.md2 --rules rules.lua --hz 8 --seconds 0.2"),
                      "time\tpart\tscene\tframe\tframe2\tlerpfrac\tx\ty\tz\tyaw\tposes\n"
                      "0.000000\tbody\tslide\t0\t1\t0.250000\t0.0000\t0.0000\t0.0000\t-90.0000\t"
                      "0:1.000000\n"
                      "0.125000\tbody\tslide\t0\t1\t0.250000\t0.0000\t0.0000\t0.0000\t-90.0000\t"
                      "0:0.250000 1:0.562500 2:0.187500\n");
}

static void runs_a_second_past_the_scenario_or_as_told(void **state) {
  (void)state;
  write_mirror("0.5..1.3 turn=0..1");
  assert_int_equal(count_of_text(md25_ok(turning), "body"), 24);
  assert_int_equal(count_of_text(md25_ok("trace box.md2"), "body"), 61);
  assert_int_equal(count_of_text(md25_ok("trace box.md2 --seconds 0"), "body"), 1);
  assert_int_equal(count_of_text(md25_ok("trace box.md2 --seconds 0.29 --hz 100"), "body"), 30);
}

static void values_hold_and_ramps_give_way(void **state) {
  (void)state;
  write_mirror("0.3 turn=5 scene=slide\n1..2 turn=-80..80\n3..5 turn=0..100\n4 turn=7\n"
               "4.5 hide=true\n4.7 hide=0\n");
  const char *trace = md25_ok(turning);
  static const double expected[][2] = {{0.2, 0}, {0.3, 5},  {0.9, 5},  {1, -80}, {1.2, -48},
                                       {2, 80},  {2.9, 80}, {3.9, 45}, {4, 7},   {5.5, 7}};
  for (int i = 0; i < COUNT_OF(expected); i++) {
    assert_near(trace_number(trace, expected[i][0], "body", YAW), expected[i][1], 1e-3);
  }
  assert_string_equal(trace_field(trace, 0.2, "body", SCENE), "rest");
  assert_string_equal(trace_field(trace, 0.3, "body", SCENE), "slide");
  assert_int_equal(count_of_text(trace, "body"), 61 - 2);
}

static void events_keep_their_times_between_ticks(void **state) {
  (void)state;
  write_mirror("0.137 fire\n0.112 fire\n");
  write_rules("fire = md25.event", "rig.body.yaw = input.fire.count > 0 and "
                                   "input.fire.count * 10 + input.fire.time or 0");
  const char *trace = md25_ok(turning);
  assert_near(trace_number(trace, 0.1, "body", YAW), 0, 1e-4);
  assert_near(trace_number(trace, 0.2, "body", YAW), 20.137, 1e-4);
}

static void never_prints_minus_zero(void **state) {
  (void)state;
  write_mirror("0 turn=-0.000001\n0.1 turn=360\n0.2 turn=-0");
  assert_null(strchr(md25_ok(turning), '-'));
}

static void lists_cues(void **state) {
  (void)state;
  write_sliding_box();
  write_text("box.md2.framegroups", "0 4 8 0 slide // @cue 1 bump\n");
  write_rules("", "if input.time == 0.5 then rig:cue('half') end");
  assert_string_equal(md25_ok("trace box.md2 --rules rules.lua --hz 10 --cues"),
                      "time\tpart\tcue\n0.125000\tbody\tbump\n0.500000\t-\thalf\n");
}

static void an_undeclared_input_warns_once_with_the_nearest(void **state) {
  (void)state;
  write_mirror("0 turn=9\n0.5 fier\n0.6 fier\n");
  result ran = md25(turning);
  assert_int_equal(ran.status, 0);
  assert_string_equal(ran.err, "in.txt:2: warning: the rules have no input \"fier\", so it is "
                               "ignored; the nearest is \"fire\"\n");
  assert_near(trace_number(ran.out, 1, "body", YAW), 9, 1e-3);
}

static void a_value_of_the_wrong_type_is_an_error(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"0 turn=left", "\"turn\" takes a number, not \"left\""},
      {"0 turn=1,5", "\"turn\" takes a number, not \"1,5\"; write decimals with a point"},
      {"0 hide=maybe", "\"hide\" takes true or false"},
      {"0 hide", "\"hide\" is not an event"},
      {"0 fire=1", "\"fire\" is an event"},
      {"0..1 scene=0..1", "\"scene\" takes a word, so it cannot ramp"},
  };
  for (int i = 0; i < COUNT_OF(cases); i++) {
    write_mirror(FORMAT("\n%s", cases[i][0]));
    md25_fails(turning, 1, FORMAT("in.txt:2: error: %s", cases[i][1]));
  }
}

static void failing_rules_are_reported_once(void **state) {
  (void)state;
  write_mirror("0.5 scene=slid");
  md25_fails(turning, 1, "rules.lua:3: error: ");
  assert_string_equal(trace_field(md25(turning).out, 1.5, "body", SCENE), "rest");
  write_rules("", "if then");
  md25_fails(turning, 1, "rules.lua:3: error: ");
}

static void the_tour_plays_cleanly_and_repeats_exactly(void **state) {
  (void)state;
  static const char tour[] = "trace --input source/data/scenarios/tour.txt --hz 20";
  static const char *const scenes[] = {"fire_a", "fire_b", "reload", "crouch", "wave", "death_a"};
  const char *trace = md25_ok(tour);
  for (int i = 0; i < COUNT_OF(scenes); i++) assert_contains(trace, FORMAT("\t%s\t", scenes[i]));
  assert_true(strcmp(trace, md25_ok(tour)) == 0);
}

static void a_trace_that_is_stopped_fails(void **state) {
  (void)state;
  static const char *const signals[] = {"INT", "TERM"};
  write_sliding_box();
  test_server server = start_server("box.md2 --bots 0");
  for (int i = 0; i < COUNT_OF(signals); i++) {
    int client = start_client(&server, signals[i], "box.md2");
    await_output(client, FORMAT("%s.log", signals[i]), "\tbody\t");
    send_signal(client, signals[i]);
    assert_int_equal(finish(client), 1);
    assert_contains(read_text(FORMAT("%s.err", signals[i])),
                    "600 seconds, so the trace is not whole");

    int local = start("build/md25 trace box.md2 --seconds 100000", "local.log", "local.err");
    await_output(local, "local.log", "\tbody\t");
    send_signal(local, signals[i]);
    assert_int_not_equal(finish(local), 0);
  }
  md25_fails(FORMAT("trace box.md2 --connect %s --seconds 1e9", server.address), 1, "the limit");
  assert_int_equal(count_of_text(read_text("server.log"), "joined"), COUNT_OF(signals));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(prints_the_columns_of_the_contract),
      TEST(runs_a_second_past_the_scenario_or_as_told),
      TEST(values_hold_and_ramps_give_way),
      TEST(events_keep_their_times_between_ticks),
      TEST(never_prints_minus_zero),
      TEST(lists_cues),
      TEST(an_undeclared_input_warns_once_with_the_nearest),
      TEST(a_value_of_the_wrong_type_is_an_error),
      TEST(failing_rules_are_reported_once),
      TEST(a_trace_that_is_stopped_fails),
      TEST(the_tour_plays_cleanly_and_repeats_exactly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
