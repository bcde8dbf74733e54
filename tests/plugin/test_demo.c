// The demo character's geometry, as a host sees it: the muzzle, the waist and the feet.
#include "support/demo.h"

#include <math.h>
#include <string.h>

// ---- The muzzle --------------------------------------------------------------------------------

static double muzzle_error(double yaw, double pitch) {
  float muzzle[16];
  assert_true(md25_part_attachment(posed("weapon"), "muzzle", muzzle));
  double radian = acos(-1) / 180;
  double along =
      cos(pitch * radian) * (muzzle[0] * cos(yaw * radian) + muzzle[1] * sin(yaw * radian)) -
      muzzle[2] * sin(pitch * radian);
  return acos(fmin(along, 1)) / radian;
}

TEST(the_muzzle_follows_the_view_through_every_shot) {
  double worst = 0;
  for (int stance = 0; stance < 6; stance++) {
    start_demo();
    set_text("weapon", stance % 2 ? "pistol" : "rifle");
    set_number("crouched", stance / 2 == 1);
    set_number("forward", stance / 2 == 2 ? 300 : 0);
    step_to(0.5);
    for (int pitch = -80; pitch <= 80; pitch++) {
      set_number("pitch", pitch);
      set_number("yaw", pitch * 7);
      for (int tick = 0; tick < 22; tick++) {
        if (tick == 1) signal_at("fire", stage.now + 1.0 / 60);
        step(stage.now + 1.0 / 60);
        worst = fmax(worst, muzzle_error(pitch * 7, pitch));
      }
    }
  }
  print_message("the muzzle is at most %.2f degrees off the view\n", worst);
  assert_true(worst < 5);
  assert_true(muzzle_error(560, 70) > 5); // the measure can fail
}

// ---- The waist ---------------------------------------------------------------------------------

static const md25_scene *scene_of(int part, int number) {
  return md25_character_scene(stage.character, part, number);
}

static double worst_gap_in_change(const char *part, int from, int to) {
  double worst = 0;
  set_text("name", part);
  set_number("a", from);
  step(stage.now + 0.2);
  set_number("a", to);
  step(stage.now + 0.23);
  for (int i = 0; i <= 5; i++)
    worst = fmax(worst, waist_gap(posed_at, stage.now + i * 0.021, false));
  return worst;
}

TEST(the_waist_holds_through_every_change_of_scene) {
  start_demo();
  find_ring();
  load_update("rig.torso.aim = 33 rig[input.name]:play(input.a)");
  double worst = 0;
  for (int part = 0; part < 2; part++) {
    for (int from = 0; scene_of(part, from); from++) {
      for (int to = 0; scene_of(part, to); to++) {
        worst = fmax(worst, worst_gap_in_change(part ? "torso" : "legs", from, to));
      }
    }
  }
  print_message("the waist opens by at most %.3f units\n", worst);
  assert_true(worst < 0.25);

  load_update("rig.legs.frame, rig.torso.frame, rig.torso.frame1time = 'death_a', 'death_a', -0.3");
  step(0);
  assert_true(waist_gap(posed_at, 0, false) > 1); // the measure can fail
}

// Changes come far faster than fades end, so the slots keep running out.
TEST(the_waist_holds_under_frantic_play) {
  seed_random(10);
  for (int twisted = 0; twisted < 2; twisted++) {
    start_demo();
    find_ring();
    double worst = 0;
    for (int tick = 0; tick < 10000; tick++) {
      for (int i = random_below(4); i > 0; i--) act_at_random(twisted);
      step(stage.now + random_between(0.005, 0.03));
      worst = fmax(worst, waist_gap(posed_at, stage.now + random_between(0, 0.03), twisted));
    }
    print_message("the waist opens by at most %.3f units, %s\n", worst,
                  twisted ? "twisting" : "straight");
    assert_true(worst < 0.25);
    assert_silent();
  }
}

// ---- The feet ----------------------------------------------------------------------------------

TEST(the_feet_stand_on_the_floor_and_never_sink) {
  start_demo();
  load_update("rig.legs:play(input.a, { fade = 0, start = 0 })");
  for (int number = 0; scene_of(0, number); number++) {
    set_number("a", number);
    step(0);
    for (int pose = 0; pose < scene_of(0, number)->count; pose++) {
      static point legs[MAX_VERTICES];
      double lowest = INFINITY;
      int count = place_vertices(posed_at("legs", pose / (double)scene_of(0, number)->fps), legs);
      for (int i = 0; i < count; i++) lowest = fmin(lowest, legs[i].z);
      assert_true(lowest > -24.25);
      if (number == 0) assert_near(lowest, -24, 0.1);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(the_muzzle_follows_the_view_through_every_shot),
      STAGE_TEST(the_waist_holds_through_every_change_of_scene),
      STAGE_TEST(the_waist_holds_under_frantic_play),
      STAGE_TEST(the_feet_stand_on_the_floor_and_never_sink),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
