// --wire: the simulated link, and what a receiver shows across it.
#include "net/lossy_link.h"
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

static const char firefight[] = "trace --input source/data/scenarios/firefight.txt";
static const char rough[] = "--wire full --latency 100 --jitter 30 --loss 0.2";

static result traced(const char *command, const char *more) {
  result ran = md25(FORMAT("%s %s", command, more));
  if (ran.status != 0) fail_msg("%s %s: %s", command, more, ran.err);
  return ran;
}

static void the_link_delays_reorders_and_loses(void **state) {
  (void)state;
  lossy_link link = {.random = 1};
  link_quality quality = {.latency = 0.1, .jitter = 0.03, .loss = 0.2};
  for (int i = 0; i < 5000; i++)
    lossy_link_send(&link, &quality, i / 100.0, &(snapshot){.time = i / 100.0});
  assert_null(lossy_link_receive(&link, 0.099));

  int arrived = 0, overtaken = 0;
  delayed_snapshot before = {0};
  for (const delayed_snapshot *delayed; (delayed = lossy_link_receive(&link, 100)); arrived++) {
    assert_near(delayed->due - delayed->contents.time, 0.115, 0.01501);
    assert_true(delayed->due >= before.due);
    overtaken += delayed->contents.time < before.contents.time;
    before = *delayed;
  }
  lossy_link_clear(&link);
  assert_in_range(arrived, 3900, 4100);
  assert_true(overtaken > 100);
}

// The mean of a blend's pose numbers: how far the box has slid.
static double progress(const char *trace, double time, const char *part) {
  double mean = 0;
  for (char *at = (char *)trace_field(trace, time, part, POSES); *at;) {
    double pose = strtod(at, &at);
    mean += pose * strtod(at + 1, &at);
  }
  return mean;
}

static void full_shows_the_sender_one_delay_later(void **state) {
  (void)state;
  const char *sent = traced(firefight, "--hz 20 --seconds 3").out;
  const char *seen =
      traced(firefight, "--hz 20 --seconds 4 --wire full --latency 100 --jitter 50").out;
  for (int tick = 0; tick <= 60; tick++) {
    double time = tick / 20.0, later = time + 0.1 + 0.05 + 0.05;
    assert_string_equal(trace_field(seen, later, "torso", SCENE),
                        trace_field(sent, time, "torso", SCENE));
    assert_near(progress(seen, later, "legs"), progress(sent, time, "legs"), 0.05);
    double turn = trace_number(seen, later, "torso", YAW) - trace_number(sent, time, "torso", YAW);
    assert_near(remainder(turn, 360), 0, 0.5);
  }
}

static void there_are_no_rows_before_the_first_record(void **state) {
  (void)state;
  assert_contains(traced("trace", "--wire full").out, "poses\n0.000000\tlegs\t");
  assert_contains(traced("trace", "--wire classic --latency 250").out, "poses\n0.250000\tlegs\t");
  assert_int_equal(count_of_text(traced("trace", "--wire full --loss 1").out, "\n"), 1);
}

static void the_seed_decides_what_is_lost(void **state) {
  (void)state;
  const char *command = FORMAT("%s --seconds 3 %s", firefight, rough);
  const char *first = traced(command, "--seed 7").out;
  assert_true(strcmp(first, traced(command, "--seed 7").out) == 0);
  assert_true(strcmp(first, traced(command, "--seed 8").out) != 0);
}

// Whether the box slides again for shots at 2 seconds, long after it came to rest from its first.
static bool restarts(const char *mode, const char *variants, const char *shots) {
  write_sliding_box();
  write_text("box.md2.framegroups", "0 4 10 0 a\n0 4 10 0 b\n0 4 10 0 c\n");
  write_rules("fire = md25.event", FORMAT("rig.body.frame = md25.cycle({ %s }, input.fire) "
                                          "rig.body.frame1time = math.max(input.fire.time, 0)",
                                          variants));
  write_text("in.txt", FORMAT("1 fire\n%s", shots));
  const char *seen =
      traced("trace box.md2 --rules rules.lua --input in.txt --hz 100 --wire", mode).out;
  assert_near(progress(seen, 2, "body"), 3, 1e-3);
  return progress(seen, 2.2, "body") < 2;
}

static void classic_restarts_only_on_a_new_number(void **state) {
  (void)state;
  static const char one[] = "2 fire", two_in_a_snapshot[] = "2.01 fire\n2.03 fire";
  assert_true(restarts("classic", "'a', 'b'", one));
  assert_false(restarts("classic", "'a'", one));
  assert_false(restarts("classic", "'a', 'b'", two_in_a_snapshot));
  assert_true(restarts("classic", "'a', 'b', 'c'", two_in_a_snapshot));
  assert_true(restarts("full", "'a'", one));
  assert_true(restarts("full", "'a', 'b'", two_in_a_snapshot));
}

static void cues_are_listed_at_the_receivers_time(void **state) {
  (void)state;
  write_sliding_box();
  write_text("box.md2.framegroups", "0 4 8 0 slide // @cue 1 bump\n");
  write_rules("", "if input.time == 0.5 then rig:cue('half') end");
  const char *heard =
      traced("trace box.md2 --rules rules.lua --cues", "--wire full --latency 200").out;
  assert_int_equal(count_of_text(heard, "\n"), 3);
  assert_near(strtod(strchr(heard, '\n'), NULL), 0.375, 0.002);
  assert_contains(heard, "\tbody\tbump\n0.75");
}

static void a_rough_link_loses_no_cue_and_repeats_none(void **state) {
  (void)state;
  const char *heard = traced(FORMAT("%s --cues", firefight), rough).out;
  assert_int_equal(count_of_text(heard, "\tshot\n"), 120);
}

static double payload_of(const char *report) {
  assert_memory_equal(report, "payload: ", strlen("payload: "));
  return strtod(report + strlen("payload: "), NULL);
}

static void a_firefight_costs_at_most_12_bytes_a_snapshot(void **state) {
  (void)state;
  result ran = traced(firefight, "--wire full --snapshots 20 --latency 100 --seconds 24");
  assert_true(payload_of(ran.err) > 0 && payload_of(ran.err) <= 12);
  assert_contains(ran.err, " in 477 snapshots");
}

static void standing_still_costs_nothing(void **state) {
  (void)state;
  write_text("idle.txt", "");
  static const char *const modes[] = {"full", "classic"};
  for (int i = 0; i < COUNT_OF(modes); i++) {
    result ran = traced("trace --input idle.txt --seconds 10 --latency 100 --wire", modes[i]);
    assert_contains(ran.err,
                    "payload: 0.00 bytes a snapshot (0 bytes in 197 snapshots, largest 0)");
    assert_contains(ran.err, " in 4 whole records before the first acknowledgement\n");
  }
}

static void render_draws_the_receiver(void **state) {
  (void)state;
  static const char render[] = "render box.md2 --size 96x96 --camera 90,0,60";
  write_sliding_box();
  write_rules("", "rig.body.frame, rig.body.roll = 'rest', input.time >= 1 and 45 or 0");
  md25_ok(FORMAT("%s --rules rules.lua --at 0.9 -o before.png", render));
  md25_ok(FORMAT("%s --rules rules.lua --at 1.4 -o after.png", render));
  md25_ok(FORMAT("%s --rules rules.lua --at 1.4 -o seen.png --wire full --latency 500", render));
  assert_int_equal(count_differences(read_png("seen.png"), read_png("before.png")), 0);
  assert_true(count_differences(read_png("seen.png"), read_png("after.png")) > 100);

  md25_fails(FORMAT("%s -o none.png --wire full --latency 500", render), 0,
             "warning: nothing has reached the receiver by 0 seconds");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(the_link_delays_reorders_and_loses),
      TEST(full_shows_the_sender_one_delay_later),
      TEST(there_are_no_rows_before_the_first_record),
      TEST(the_seed_decides_what_is_lost),
      TEST(classic_restarts_only_on_a_new_number),
      TEST(cues_are_listed_at_the_receivers_time),
      TEST(a_rough_link_loses_no_cue_and_repeats_none),
      TEST(a_firefight_costs_at_most_12_bytes_a_snapshot),
      TEST(standing_still_costs_nothing),
      TEST(render_draws_the_receiver),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
