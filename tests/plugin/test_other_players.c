// What the stock rules for other games' characters have in common: they sleep, take settings and
// variants, lie on slopes, and carry on from the first release's saves.
#include "support/play.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MINIMAL = 2, CLASSIC, QUAKE2, QUAKE3, SKELETAL, UFOAI }; // in stock_players

static void start(int player) {
  put_text("rig.iqm.framegroups", "0 1 10 1 idle\n2 4 10 1 run\n6 2 10 1 shoot\n"
                                  "2 4 10 1 die1\n1 1 10 1 dead1\n");
  load_stock_player(player, "");
}

static void signal_and_tick(const char *event) {
  signal_at(event, fixture.now);
  step_for(0.01);
}

static const md25_part *root(void) {
  return posed(md25_character_part(fixture.character, 0)->name);
}

static int steps_awake_in(double seconds) {
  return steps_awake_until(fixture.now + seconds);
}

TEST(each_falls_asleep_after_any_change) {
  for (int player = MINIMAL; player <= UFOAI; player++) {
    start(player);
    seed_random((uint32_t)player);
    for (int round = 0; round < 150; round++) {
      change_any_input();
      change_any_input();
      steps_awake_in(3);
      if (steps_awake_in(0.5) > 0) fail_msg("%s, round %d", stock_players[player].rules, round);
    }
    assert_silent();
  }
}

TEST(loop_wakes_only_to_repeat_a_scene_that_plays_once) {
  for (int loops = 0; loops < 2; loops++) {
    load_sidecar(text_of("3 10 10 %d spin", loops));
    assert_true(load_rules(NULL));
    steps_awake_in(0.5);
    assert_in_range(steps_awake_in(5), loops ? 0 : 5, loops ? 0 : 15);
    step(7.2);
    assert_blend("body", "5:1");
  }
}

TEST(browse_sleeps_on_the_pose_that_it_holds) {
  load_sidecar("0 3 10 1 stand\n3 10 10 1 spin");
  put_text("r.lua", "return require 'browse'");
  assert_true(load_rules("r.lua"));
  set_text("part", "body");
  set_number("scene", 1);
  set_number("position", 4);
  steps_awake_in(0.5);
  assert_int_equal(steps_awake_in(2), 0);
  assert_blend("body", "7:1");
}

// The slope falls by 20 degrees toward +X, so its normal is (sin 20, 0, cos 20).
TEST(a_corpse_lies_on_the_slope_and_a_new_life_stands_upright) {
  const double slope = 20 * acos(-1) / 180;
  for (int player = CLASSIC; player <= UFOAI; player++) {
    start(player);
    set_number("ground_pitch", 20);
    set_number("yaw", 130);
    step_for(1);
    assert_near(root()->matrix[10], 1, 1e-6);
    set_number("dead", 1);
    step_for(1);
    const float *m = root()->matrix;
    assert_near(m[8], sin(slope), 1e-5);
    assert_near(m[9], 0, 1e-5);
    double floor = player == UFOAI ? -32 : -24; // the soles' middle has not moved
    for (int axis = 0; axis < 3; axis++)
      assert_near(m[12 + axis] + floor * m[8 + axis], axis == 2 ? floor : 0, 1e-4);
    set_number("dead", 0);
    step_for(0.01);
    assert_near(root()->matrix[10], 1, 1e-6);
    assert_near(root()->matrix[12], 0, 0);
  }
}

static const char *shots_of(int count) {
  const char *shots = "";
  for (int i = 0; i < count; i++) {
    signal_and_tick("fire");
    shots = text_of("%s%s ", shots, root()->scene->name);
  }
  return shots;
}

TEST(shots_take_every_variant) {
  load_sidecar("0 4 10 1 stand\n4 4 10 1 run\n8 4 10 0 attack_a\n8 4 10 0 attack_b\n"
               "8 4 10 0 attack_c");
  put_text("r.lua", "return require 'classic'");
  assert_true(load_rules("r.lua"));
  assert_string_equal(shots_of(4), "attack_a attack_b attack_c attack_a ");
}

TEST(ufo_does_not_take_two_pistols_for_a_variant_of_one) {
  start(UFOAI);
  put_text("ufo/body.anm", "stand0 0 3 10\nshoot_pistol 4 7 10\nshoot_pistol_d 8 11 10\n"
                           "shoot_pistol_b 4 7 10\n");
  start(UFOAI);
  set_text("weapon", "pistol");
  assert_string_equal(shots_of(3), "shoot_pistol shoot_pistol_b shoot_pistol ");
}

TEST(a_measured_run_keeps_its_own_pace) {
  load_sidecar("0 4 10 1 idle\n4 8 10 1 run // @speed 100");
  put_text("r.lua", "return require 'skeletal'");
  assert_true(load_rules("r.lua"));
  set_number("forward", 200);
  step(0);
  step(0.3);
  assert_blend("body", "10:1");
}

TEST(short_legs_cycle_at_most_four_times_a_second) {
  load_sidecar("0 4 10 1 idle\n4 5 10 1 run // @speed 50");
  put_text("r.lua", "return require 'skeletal'");
  assert_true(load_rules("r.lua"));
  set_number("forward", 300);
  step(0);
  step(0.1);
  assert_blend("body", "6:1");
}

// IQM files often leave the flag unset.
TEST(a_run_that_does_not_loop_plays_once) {
  static const char *const rules[] = {"classic", "skeletal", "monster"};
  for (int i = 0; i < COUNT(rules); i++) {
    load_sidecar("0 2 10 1 idle\n2 2 10 1 stand\n4 8 10 0 run // @speed 100");
    put_text("r.lua", text_of("return require '%s'", rules[i]));
    assert_true(load_rules("r.lua"));
    set_number("forward", 200);
    step(0);
    step(0.3);
    assert_blend("body", "10:1");
    step(2);
    assert_blend("body", "11:1");
  }
}

static void start_with(int player, const char *settings) {
  start(player);
  put_text("r.lua", text_of("return require 'md25'.rules { extends = require '%s', settings = %s }",
                            stock_players[player].rules, settings));
  assert_true(load_rules("r.lua"));
  step(0);
}

TEST(settings_change_one_number_and_leave_the_rest) {
  start_with(QUAKE3, "{ walk_below = 250, angles = { legs_yaw = { tolerance = 80 } } }");
  set_number("yaw", 70);
  step_for(1);
  assert_near(yaw_of(posed("legs")->matrix), 0, 1e-4);
  assert_near(yaw_of(posed("torso")->matrix), 70, 1e-4);
  set_number("forward", 200);
  step_for(0.2);
  assert_scene("legs", "LEGS_WALK");

  start_with(CLASSIC, "{ standing = { throw = { scene = 'point' } } }");
  signal_and_tick("throw");
  assert_scene("body", "point");
  assert_string_equal(shots_of(1), "attack_a ");
}

// The files in released/ are what the first release saved at the end of these two stories.
static void play_until_saved(int player, bool dies) {
  start(player);
  if (player != MINIMAL) set_number("yaw", 70);
  if (player != MINIMAL) set_text("weapon", "pistol");
  set_number("forward", 300);
  step(0);
  step_to(1.8);
  set_number("dead", dies);
  signal_at(dies ? "die" : "fire", 1.8);
  step_to(1.9);
}

// Appends where each part is and what it plays. A corpse's poses count too.
static void describe(char *text, size_t size, bool with_poses) {
  const md25_part_info *info;
  for (int i = 0; (info = md25_character_part(fixture.character, i)); i++) {
    const md25_part *part = posed(info->name);
    size_t used = strlen(text);
    if (!part) continue;
    snprintf(text + used, size - used, "%s %s %ld %s\n", part->mesh->path, part->scene->name,
             lround(yaw_of(part->matrix)), with_poses ? blend_of(part) : "");
  }
}

static void play_on(int player, bool dead, char *text, size_t size) {
  if (player != MINIMAL) set_number("yaw", -40);
  step_for(0.05);
  snprintf(text, size, "%s\n", root()->scene->name);
  step_for(2);
  describe(text, size, dead);
  set_number("dead", 0);
  set_number("forward", 0);
  step_for(1);
  signal_and_tick("fire");
  describe(text, size, false);
  set_number("dead", 1);
  signal_and_tick("die");
  step_for(2);
  describe(text, size, true);
  assert_silent();
}

TEST(an_actor_saved_by_the_first_release_plays_on_as_a_new_one_does) {
  for (int player = MINIMAL; player <= UFOAI; player++) {
    for (int dead = 0; dead < 2; dead++) {
      char expected[2048], restored[2048];
      play_until_saved(player, dead);
      play_on(player, dead, expected, sizeof expected);

      start(player);
      step(1.9);
      blob saved = read_disk(text_of(SOURCE_DIR "/tests/plugin/released/%s-%s.bin",
                                     stock_players[player].rules, dead ? "dead" : "alive"));
      assert_true(md25_actor_restore(fixture.world, fixture.actor, saved.bytes, (int)saved.size));
      free(saved.bytes);
      play_on(player, dead, restored, sizeof restored);
      assert_string_equal(restored, expected);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(each_falls_asleep_after_any_change),
      FIXTURE_TEST(loop_wakes_only_to_repeat_a_scene_that_plays_once),
      FIXTURE_TEST(browse_sleeps_on_the_pose_that_it_holds),
      FIXTURE_TEST(a_corpse_lies_on_the_slope_and_a_new_life_stands_upright),
      FIXTURE_TEST(shots_take_every_variant),
      FIXTURE_TEST(ufo_does_not_take_two_pistols_for_a_variant_of_one),
      FIXTURE_TEST(a_measured_run_keeps_its_own_pace),
      FIXTURE_TEST(short_legs_cycle_at_most_four_times_a_second),
      FIXTURE_TEST(a_run_that_does_not_loop_plays_once),
      FIXTURE_TEST(settings_change_one_number_and_leave_the_rest),
      FIXTURE_TEST(an_actor_saved_by_the_first_release_plays_on_as_a_new_one_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
