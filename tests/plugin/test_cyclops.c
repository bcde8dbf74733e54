// The manual's example of a machine, examples/cyclops, on a model with as many poses.
#include "support/fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER SOURCE_DIR "/examples/cyclops/"

static void start(void) {
  put_blob("tris.md2", make_md2(141, NULL));
  put_blob("tris.md2.framegroups", read_disk(FOLDER "tris.md2.framegroups"));
  start_character("tris.md2", FOLDER "cyclops.lua");
}

static void assert_plays_at(double time, const char *scene) {
  step_to(time);
  assert_scene("body", scene);
}

TEST(it_is_35_lines) {
  blob rules = read_disk(FOLDER "cyclops.lua");
  int lines = 0;
  for (size_t i = 0; i < rules.size; i++) lines += rules.bytes[i] == '\n';
  assert_in_range(lines, 1, 35);
  free(rules.bytes);
}

TEST(it_fidgets_at_random_and_sleeps_between) {
  start();
  int seen[3] = {0}, awake = 0;
  double idle_since = 0;
  bool was_idle = true;
  for (int tick = 1; tick <= 4000; tick++) {
    step(tick / 20.0);
    awake += md25_world_awake(fixture.world);
    const char *scene = posed("body")->scene->name;
    bool is_idle = strcmp(scene, "idle") == 0;
    if (is_idle && !was_idle) idle_since = fixture.now;
    if (was_idle && !is_idle) {
      assert_near(fixture.now - idle_since, 3.5, 1.55);
      assert_memory_equal(scene, "fidget", 6);
      seen[scene[6] - '1']++;
    }
    was_idle = is_idle;
  }
  assert_true(seen[0] > 4 && seen[1] > 4 && seen[2] > 4);
  assert_true(awake < 400);
}

TEST(it_strikes_three_times_if_asked_in_time) {
  start();
  static const double presses[] = {0.5, 0.6, 1.3, 1.5};
  for (int i = 0; i < COUNT(presses); i++) {
    step_to(presses[i]);
    signal_at("attack", presses[i]);
  }
  assert_plays_at(2.09, "hit3");
  assert_plays_at(2.11, "idle");
  assert_string_equal(fixture.cues, "strike@0.786 cancel_open@0.857 strike@1.143 "
                                    "cancel_open@1.214 strike@1.800 ");
}

TEST(it_flinches_unless_it_is_committed) {
  start();
  signal_at("alert", 0.1);
  assert_plays_at(0.2, "alert");
  signal_at("pain", 0.2);
  assert_plays_at(0.59, "pain");
  assert_plays_at(0.7, "idle");
  signal_at("attack", 0.7);
  signal_at("attack", 0.7);
  assert_plays_at(1.1, "hit2");
  signal_at("pain", 1.1);
  assert_plays_at(1.2, "hit2");
}

TEST(it_dies_and_rises) {
  start();
  set_number("dead", 1);
  signal_at("attack", 0.01);
  step_to(3);
  assert_blend("body", "140:1");
  set_number("dead", 0);
  assert_plays_at(4.5, "rise");
  assert_plays_at(4.52, "idle");
}

TEST(it_turns_on_the_spot_once_it_is_well_off) {
  start();
  set_number("yaw", -39);
  assert_plays_at(0.5, "idle");
  assert_near(yaw_of(posed("body")->matrix), 0, 1e-3);
  set_number("yaw", 270);
  assert_plays_at(0.9, "turn");
  assert_near(yaw_of(posed("body")->matrix), -60, 1e-3);
  assert_plays_at(1.2, "idle");
  assert_near(yaw_of(posed("body")->matrix), -90, 1);
}

static int footsteps_in_ten_seconds(double speed) {
  start();
  set_number("forward", speed);
  set_number("yaw", 20);
  step_to(1);
  fixture.cues[0] = '\0';
  step_to(11);
  assert_near(yaw_of(posed("body")->matrix), 20, 1e-3);
  int count = 0;
  for (const char *at = fixture.cues; (at = strstr(at, "footstep")); at++) count++;
  return count;
}

// A stride is two steps: 11 units at a walk, and 16 at a run.
TEST(its_steps_match_its_speed) {
  assert_near(footsteps_in_ten_seconds(11), 20, 1);
  assert_near(footsteps_in_ten_seconds(-5.5), 10, 1);
  assert_near(footsteps_in_ten_seconds(32), 40, 1);
  assert_near(footsteps_in_ten_seconds(21.5), 2 * 215 / 13.5, 1);
  assert_near(posed("body")->slot_weights[1], 0.5, 0.01);
  set_number("forward", 0);
  assert_plays_at(11.1, "idle");
}

int main(void) {
  const struct CMUnitTest tests[] = {FIXTURE_TEST(it_is_35_lines),
                                     FIXTURE_TEST(it_fidgets_at_random_and_sleeps_between),
                                     FIXTURE_TEST(it_strikes_three_times_if_asked_in_time),
                                     FIXTURE_TEST(it_flinches_unless_it_is_committed),
                                     FIXTURE_TEST(it_dies_and_rises),
                                     FIXTURE_TEST(it_turns_on_the_spot_once_it_is_well_off),
                                     FIXTURE_TEST(its_steps_match_its_speed)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
