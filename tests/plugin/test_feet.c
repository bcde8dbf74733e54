// The demo's feet under the stock rules: how far they slide, by their vertices, and how the legs
// choose a gait.
#include "support/demo.h"

#include <math.h>
#include <string.h>

#define PLAYER SOURCE_DIR "/scripts/anim/player.lua"

static const double FLOOR = -24, TOUCHING = 0.3; // heights; an MD2 rounds them by up to 0.1

static void travel(double speed, double degrees) {
  set_number("forward", speed * cos(degrees * acos(-1) / 180));
  set_number("left", speed * sin(degrees * acos(-1) / 180));
}

// The mean speed over the ground of the vertices that touch it, as a share of the player's, who
// travels at these degrees from the world's +X. It is taken over a second: a cycle or more.
static double slide(double speed, double degrees) {
  enum { TICKS = 157 }; // a prime, so as not to keep in step with any gait
  static point before[MAX_VERTICES], after[MAX_VERTICES];
  double x = speed * cos(degrees * acos(-1) / 180), y = speed * sin(degrees * acos(-1) / 180);
  double sum = 0;
  int ticks_down = 0, count = place_vertices(posed("legs"), after);
  for (int tick = 0; tick < TICKS; tick++) {
    memcpy(before, after, (size_t)count * sizeof *before);
    step(fixture.now + 1.0 / TICKS);
    place_vertices(posed("legs"), after);
    double slid = 0;
    int touching = 0;
    for (int i = 0; i < count; i++) {
      if (fmin(before[i].z, after[i].z) < FLOOR - TOUCHING) fail_msg("a foot sinks");
      if (fmax(before[i].z, after[i].z) > FLOOR + TOUCHING) continue;
      slid += hypot((after[i].x - before[i].x) * TICKS + x, (after[i].y - before[i].y) * TICKS + y);
      touching++;
    }
    if (touching > 0) sum += slid / touching / speed;
    ticks_down += touching > 0;
  }
  assert_true(ticks_down > TICKS / 4); // feet that hover would not slide either
  return sum / ticks_down;
}

// Goes round the compass both ways, since the gait depends on the one before.
static double worst_slide(const double *speeds, int count, int degrees_apart) {
  const double yaw = 70;
  double worst = 0;
  set_number("yaw", yaw);
  for (int i = 0; i < 2 * count; i++) {
    set_number("crouched", i >= count);
    for (int turned = 0; turned < 360; turned += degrees_apart) {
      double degrees = i % 2 ? turned : -turned, speed = speeds[i % count];
      travel(speed, degrees);
      step_to(fixture.now + 1); // for a crawler to turn about
      double share = slide(speed, yaw + degrees);
      if (share > 0.1) {
        print_message("%.1f%% at %g, %g degrees, in %s\n", 100 * share, speed, degrees,
                      posed("legs")->scene->name);
      }
      worst = fmax(worst, share);
    }
  }
  print_message("a planted foot slides at %.1f%% of the ground speed at most\n", 100 * worst);
  return worst;
}

// Blends are at their worst just above a gait's own speed: 60 and 150, or 100 crouched.
TEST(a_planted_foot_does_not_slide) {
  static const double speeds[] = {60, 63, 67, 80, 100, 104, 112, 130, 150, 155, 165, 200, 250, 300};
  start_character(DEMO_DIR, PLAYER);
  assert_true(worst_slide(speeds, COUNT(speeds), 13) <= 0.1);
  assert_silent();

  set_number("crouched", false);
  travel(300, 0);
  step_to(fixture.now + 0.5);
  assert_true(slide(300, 70 + 45) > 0.7); // the measure can fail
}

TEST(nor_does_it_whatever_the_demo_holds) {
  static const char *const weapons[] = {"rifle", "rod", "none"}; // the last crawls
  static const double speeds[] = {60, 120, 200, 300};
  for (int i = 0; i < COUNT(weapons); i++) {
    start_character(DEMO_DIR, NULL);
    set_text("weapon", weapons[i]);
    assert_true(worst_slide(speeds, COUNT(speeds), 45) <= 0.1);
    assert_silent();
  }
}

TEST(the_gait_does_not_flicker_between_two_headings) {
  seed_random(15);
  start_character(DEMO_DIR, PLAYER);
  for (int boundary = 0; boundary < 16; boundary++) {
    double degrees = 22.5 + 45 * boundary;
    set_number("crouched", boundary >= 8);
    travel(300, degrees);
    step_to(fixture.now + 0.5);
    const md25_scene *scene = posed("legs")->scene;
    for (int tick = 0; tick < 100; tick++) {
      travel(300, degrees + random_between(-4, 4));
      step(fixture.now + 0.02);
      assert_ptr_equal(posed("legs")->scene, scene);
      assert_near(yaw_of(posed("legs")->matrix), 0, 30.001);
      assert_near(yaw_of(posed("torso")->matrix), 0, 0.001);
    }
  }
}

TEST(sideways_takes_that_sides_strafe_and_not_the_others_in_reverse) {
  seed_random(16);
  start_character(DEMO_DIR, PLAYER);
  for (int i = 0; i < 100; i++) {
    travel(300, (i % 2 ? 90 : -90) + random_between(-20, 20));
    step(fixture.now + 0.1);
    assert_scene("legs", i % 2 ? "strafe_left" : "strafe_right");
  }
}

TEST(a_crawler_does_not_flicker_between_forwards_and_backwards) {
  start_character(DEMO_DIR, NULL);
  set_text("weapon", "none");
  set_number("crouched", true);
  set_number("left", 100);
  set_number("forward", -12);
  step_to(1);
  for (int tick = 0; tick < 50; tick++) {
    set_number("forward", tick % 2 ? -12 : -8);
    step(fixture.now + 0.1);
    assert_scene("legs", "crawl");
    assert_near(yaw_of(posed("legs")->matrix), -84, 2);
  }
}

// A lone model with these scenes besides `stand` and `crouch`, whose yaw shows the turn.
static void start_gaits(const char *scenes) {
  assert_true(load_sidecar(text_of("0 1 10 1 stand\n0 1 10 1 crouch\n%s", scenes)));
  put_text("r.lua", "local gait = require 'common.gait'\n"
                    "return { input = require('player_common').input,\n"
                    "  state = { gait = gait.state },\n"
                    "  update = function(rig, input, state)\n"
                    "    rig.body.yaw = gait.move(rig.body, input, state.gait, 30)\n"
                    "  end }");
  assert_true(load_rules("r.lua"));
}

TEST(a_sidecar_with_no_speeds_plays_at_its_own_rate_at_300_or_100_crouched) {
  static const struct {
    double speed, crouched;
    const char *cues;
  } cases[] = {{300, 0, "run@0.200 run@0.800 "},
               {150, 0, "run@0.400 "},
               {100, 1, "creep@0.200 creep@0.800 "}};
  for (int i = 0; i < COUNT(cases); i++) {
    start_gaits("1 6 10 1 run // @cue 2 run\n7 6 10 1 walk\n13 6 10 1 crouch_walk // @cue 2 creep");
    travel(cases[i].speed, 0);
    set_number("crouched", cases[i].crouched);
    step(0);
    step_to(1);
    assert_string_equal(fixture.cues, cases[i].cues);
  }
}

TEST(legs_with_only_a_run_turn_as_far_as_they_may) {
  static const double cases[][2] = {{20, 20},  {45, 30},   {90, 30},   {94, 30},  {96, -30},
                                    {86, -30}, {170, -10}, {-160, 20}, {-60, -30}};
  start_gaits("1 6 10 1 run // @speed 144");
  for (int i = 0; i < COUNT(cases); i++) {
    travel(200, cases[i][0]);
    step(i);
    assert_scene("body", "run");
    assert_near(yaw_of(posed("body")->matrix), cases[i][1], 0.001);
  }
}

TEST(a_run_that_does_not_loop_plays_once) {
  start_gaits("1 6 10 0 run // @cue 2 step");
  travel(150, 0);
  step(0);
  step_to(3);
  assert_string_equal(fixture.cues, "step@0.400 ");
  assert_silent();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_planted_foot_does_not_slide),
      FIXTURE_TEST(nor_does_it_whatever_the_demo_holds),
      FIXTURE_TEST(the_gait_does_not_flicker_between_two_headings),
      FIXTURE_TEST(sideways_takes_that_sides_strafe_and_not_the_others_in_reverse),
      FIXTURE_TEST(a_crawler_does_not_flicker_between_forwards_and_backwards),
      FIXTURE_TEST(a_sidecar_with_no_speeds_plays_at_its_own_rate_at_300_or_100_crouched),
      FIXTURE_TEST(legs_with_only_a_run_turn_as_far_as_they_may),
      FIXTURE_TEST(a_run_that_does_not_loop_plays_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
