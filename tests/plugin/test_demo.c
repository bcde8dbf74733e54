// The demo character's geometry, as a host sees it: the muzzle, the waist and the feet.
#include "support/demo.h"

#include <math.h>
#include <string.h>

// ---- The muzzle --------------------------------------------------------------------------------

// In degrees.
static double muzzle_error(const md25_part *gun, double yaw, double pitch) {
  float muzzle[16];
  assert_non_null(gun);
  assert_true(md25_part_attachment(gun, "muzzle", muzzle));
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
        if (tick == 1) signal_at("fire", fixture.now + 1.0 / 60);
        step(fixture.now + 1.0 / 60);
        worst = fmax(worst, muzzle_error(posed("weapon"), pitch * 7, pitch));
      }
    }
  }
  print_message("the muzzle is at most %.2f degrees off the view\n", worst);
  assert_true(worst < 5);
  assert_true(muzzle_error(posed("weapon"), 560, 70) > 5); // the measure can fail
}

static void start_action(const char *event, const char *weapon, bool crouched, double pitch) {
  start_demo();
  set_text("weapon", weapon);
  set_number("crouched", crouched);
  set_number("pitch", pitch);
  step_to(1);
  signal_at(event, 1);
}

TEST(the_muzzle_stays_near_the_view_through_flinches_and_reloads) {
  static const char *const events[] = {"pain_left", "pain_right", "reload"};
  double worst = 0;
  for (int i = 0; i < 4 * COUNT(events); i++) {
    for (int pitch = -80; pitch <= 80; pitch += 32) {
      start_action(events[i / 4], i & 1 ? "pistol" : "rifle", i & 2, pitch);
      for (int tick = 1; tick <= 30; tick++) {
        step(1 + tick * 0.05);
        if (tick == 3) assert_scene("torso", events[i / 4]);
        worst = fmax(worst, muzzle_error(posed("weapon"), 0, pitch));
      }
    }
  }
  print_message("the muzzle is at most %.2f degrees off the view\n", worst);
  assert_true(worst < 10);
}

static point middle_of(const char *part) {
  static point vertices[MAX_VERTICES];
  point sum = {0};
  int count = place_vertices(posed(part), vertices);
  for (int i = 0; i < count; i++)
    sum = (point){sum.x + vertices[i].x, sum.y + vertices[i].y, sum.z + vertices[i].z};
  return (point){sum.x / count, sum.y / count, sum.z / count};
}

// The way that the grenade travels just before its release, in degrees downwards.
static double pitch_of_throw(bool crouched, double pitch) {
  start_action("throw", "grenade", crouched, pitch);
  step_to(1.2);
  point from = middle_of("weapon");
  step(1.39);
  point to = middle_of("weapon");
  return atan2(from.z - to.z, to.x - from.x) * 180 / acos(-1);
}

TEST(a_throw_goes_along_the_view) {
  double worst = 0;
  for (int crouched = 0; crouched < 2; crouched++) {
    for (int pitch = -80; pitch <= 80; pitch += 16)
      worst = fmax(worst, fabs(pitch_of_throw(crouched, pitch) - pitch));
  }
  print_message("a throw is at most %.2f degrees off the view\n", worst);
  assert_true(worst < 10);
}

// Changes one input that may take the muzzle off the view, or fires.
static void disturb_aim(double tick) {
  static const char *const events[] = {"fire",    "fire",      "fire",      "reload",     "throw",
                                       "holster", "unholster", "pain_left", "pain_right", "wave"};
  static const char *const flags[] = {"crouched", "dead", "climbing", "swimming", "sitting"};
  static const char *const weapons[] = {"rifle", "rifle", "pistol",  "pistol",
                                        "rod",   "none",  "grenades"};
  int kind = random_below(9);
  if (kind < 4)
    signal_at(events[random_below(COUNT(events))], fixture.now + random_between(0, tick));
  if (kind == 4) set_text("weapon", weapons[random_below(COUNT(weapons))]);
  if (kind == 5) set_number("trigger", random_below(3) == 0);
  if (kind == 6) set_number("on_ground", random_below(3) > 0);
  if (kind == 7) set_number("forward", random_below(2) * 300);
  int raised = random_below(3 * COUNT(flags));
  for (int i = 0; kind == 8 && i < COUNT(flags); i++) set_number(flags[i], i == raised);
}

static bool is_gun(const md25_part *part) {
  float muzzle[16];
  return part && md25_part_attachment(part, "muzzle", muzzle);
}

// Degrees beyond what is allowed, for the worst gun in either view. First-person guns point
// inwards, at the crosshair, and kick.
static double error_at_shot(double yaw, double pitch) {
  static const struct {
    const char *part;
    md25_view view;
    double allowed;
  } guns[] = {{"weapon", MD25_THIRD_PERSON, 3},
              {"view_rifle", MD25_FIRST_PERSON, 11},
              {"view_pistol", MD25_FIRST_PERSON, 16}};
  double worst = 0;
  for (int i = 0; i < COUNT(guns); i++) {
    fixture.view = guns[i].view;
    const md25_part *gun = posed(guns[i].part);
    if (is_gun(gun)) worst = fmax(worst, muzzle_error(gun, yaw, pitch) - guns[i].allowed);
  }
  return worst;
}

// A wave or a flinch may follow a shot within one tick, and then the tick's pose is not the shot's.
static bool has_reacted_since(const md25_cue *shot) {
  fixture.view = MD25_THIRD_PERSON;
  const char *scene = posed("torso")->scene->name;
  return shot->time < fixture.now && (strstr(scene, "wave") || strstr(scene, "pain"));
}

TEST(a_shot_finds_the_muzzle_on_target_whatever_was_playing) {
  static const int rates[] = {7, 10, 24, 60, 144};
  int shots = 0;
  seed_random(13);
  for (int i = 0; i < COUNT(rates); i++) {
    start_demo();
    double tick = 1.0 / rates[i];
    for (int k = 1; k < 200 * rates[i]; k++) {
      double yaw = random_between(-180, 180), pitch = random_between(-80, 80);
      set_number("yaw", yaw);
      set_number("pitch", pitch);
      for (int n = 0; n < 2; n++) {
        if (random_between(0, 1) < 4 * tick) disturb_aim(tick);
      }
      step(k * tick);
      const md25_cue *cue;
      for (int c = 0; (cue = md25_world_cue(fixture.world, c)); c++) {
        if (strcmp(cue->name, "shot") != 0 || has_reacted_since(cue)) continue;
        double error = error_at_shot(yaw, pitch);
        if (error > 0) fail_msg("%g degrees too far at %g s, at %d Hz", error, cue->time, rates[i]);
        shots++;
      }
    }
  }
  assert_true(shots > 500);
}

// ---- The waist ---------------------------------------------------------------------------------

static const md25_scene *scene_of(int part, int number) {
  return md25_character_scene(fixture.character, part, number);
}

static double worst_gap_in_change(const char *part, int from, int to) {
  double worst = 0;
  set_text("name", part);
  set_number("a", from);
  step(fixture.now + 0.2);
  set_number("a", to);
  step(fixture.now + 0.23);
  for (int i = 0; i <= 5; i++)
    worst = fmax(worst, waist_gap(posed_at, fixture.now + i * 0.021, false));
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
      step(fixture.now + random_between(0.005, 0.03));
      worst = fmax(worst, waist_gap(posed_at, fixture.now + random_between(0, 0.03), twisted));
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
      FIXTURE_TEST(the_muzzle_follows_the_view_through_every_shot),
      FIXTURE_TEST(the_muzzle_stays_near_the_view_through_flinches_and_reloads),
      FIXTURE_TEST(a_throw_goes_along_the_view),
      FIXTURE_TEST(a_shot_finds_the_muzzle_on_target_whatever_was_playing),
      FIXTURE_TEST(the_waist_holds_through_every_change_of_scene),
      FIXTURE_TEST(the_waist_holds_under_frantic_play),
      FIXTURE_TEST(the_feet_stand_on_the_floor_and_never_sink),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
