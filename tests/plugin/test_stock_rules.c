// player.lua on the demo, classic.lua and minimal.lua on a real Quake 2 player, and what all the
// stock players have in common.
#include "support/play.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void start(const char *character, const char *rules) {
  start_character(character, rules);
  assert_silent();
}

TEST(the_legs_suit_the_movement) {
  static const struct {
    double forward, left, crouched, on_ground;
    const char *scene;
  } cases[] = {{0, 0, 0, 1, "stand"},
               {300, 0, 0, 1, "run"},
               {-300, 50, 0, 1, "run"},
               {0, 300, 0, 1, "strafe_left"},
               {50, -300, 0, 1, "strafe_right"},
               {0, 0, 1, 1, "crouch"},
               {100, 0, 1, 1, "crouch_walk"},
               {300, 0, 0, 0, "jump"},
               {0, 0, 0, 1, "land"}};
  start(DEMO_DIR, NULL);
  for (int i = 0; i < COUNT(cases); i++) {
    set_number("forward", cases[i].forward);
    set_number("left", cases[i].left);
    set_number("crouched", cases[i].crouched);
    set_number("on_ground", cases[i].on_ground);
    step_for(0.2);
    assert_scene("legs", cases[i].scene);
  }
  assert_scene("torso", "land");
  step_for(0.2);
  assert_scene("legs", "stand");
}

// The run is six poses at 12 a second, with footsteps at poses 1 and 4. The jog, at 150, is
// twelve at 18, with footsteps at 2 and 8.
TEST(the_run_keeps_pace_forwards_and_backwards) {
  static const struct {
    double forward;
    const char *cues;
  } cases[] = {{300, "footstep@0.083 footstep@0.333 footstep@0.583 "},
               {150, "footstep@0.111 footstep@0.444 "},
               {-300, "footstep@0.167 footstep@0.417 footstep@0.667 "}};
  for (int i = 0; i < COUNT(cases); i++) {
    start(DEMO_DIR, NULL);
    set_number("forward", cases[i].forward);
    step(0);
    step_for(0.7);
    assert_string_equal(fixture.cues, cases[i].cues);
  }
}

TEST(the_legs_trail_the_view_then_catch_up) {
  start(DEMO_DIR, NULL);
  set_number("yaw", 29);
  step_for(1);
  assert_near(yaw_of(posed("legs")->matrix), 0, 1e-4);
  set_number("yaw", 50);
  step_for(0.01);
  assert_near(yaw_of(posed("legs")->matrix), 20, 1e-4);
  step_for(1);
  assert_near(yaw_of(posed("legs")->matrix), 50, 1e-4);

  seed_random(9);
  double yaw = 50;
  for (int tick = 0; tick < 3000; tick++) {
    bool airborne = tick % 100 > 90;
    yaw = remainder(yaw + random_between(-20, 25), 360);
    set_number("yaw", yaw);
    set_number("on_ground", !airborne);
    step_for(0.01);
    assert_near(remainder(yaw_of(posed("legs")->matrix) - yaw, 360), 0, airborne ? 1e-3 : 30.001);
    if (tick % 100 > 45) assert_near(remainder(yaw_of(posed("torso")->matrix) - yaw, 360), 0, 1e-3);
  }
}

TEST(running_legs_follow_a_steady_turn_without_shaking) {
  start(DEMO_DIR, NULL);
  set_number("forward", 300);
  for (int degrees = 1; degrees < 50; degrees++) {
    set_number("yaw", degrees);
    step_for(0.01);
    if (degrees > 2) assert_near(yaw_of(posed("legs")->matrix), degrees, 1e-3);
  }
}

TEST(each_weapon_has_its_grip_and_model) {
  static const char *const cases[][3] = {{"pistol", "aimP", "x_pistol"},
                                         {"blaster", "aimP", "x_pistol"},
                                         {"grenades", "aimH", "x_grenade"},
                                         {"railgun", "aimW", "x_weapon"}};
  start(DEMO_DIR, NULL);
  for (int i = 0; i < COUNT(cases); i++) {
    set_text("weapon", cases[i][0]);
    step_for(0.1);
    assert_scene("head", cases[i][1]);
    assert_non_null(strstr(posed("weapon")->mesh->path, cases[i][2]));
  }
  set_text("weapon", "none");
  step_for(0.1);
  assert_null(posed("weapon"));
}

TEST(firing_alternates_while_the_legs_run) {
  start(DEMO_DIR, NULL);
  set_number("forward", 300);
  for (int shot = 0; shot < 6; shot++) {
    step_for(shot < 4 ? 0.1 : 1); // the turn outlasts a pause
    happen("fire");
    assert_scene("torso", shot % 2 ? "fire_b" : "fire_a");
    assert_scene("legs", "run");
  }
}

TEST(actions_play_once_and_return_to_the_aim) {
  static const char *const actions[] = {"reload", "throw", "pain_left", "pain_right", "wave"};
  start(DEMO_DIR, NULL);
  for (int i = 0; i < COUNT(actions); i++) {
    happen(actions[i]);
    step_for(0.2);
    assert_scene("torso", actions[i]);
    step_for(1.2);
    assert_blend("torso", "8:1");
  }
}

TEST(the_thrown_item_goes_after_the_fourth_pose) {
  start(DEMO_DIR, NULL);
  step_for(0.5);
  happen("throw");
  step_for(0.3);
  assert_blend("weapon", "409:1");
  step_for(0.1);
  assert_blend("torso", "410:1");
  assert_null(posed("weapon"));
  assert_string_equal(fixture.cues, "release@0.900 ");
  step_for(0.5);
  assert_non_null(posed("weapon"));
}

TEST(the_holster_plays_backwards_to_draw) {
  start(DEMO_DIR, NULL);
  happen("holster");
  step_for(0.4);
  assert_blend("weapon", "85:1");
  step_for(1);
  assert_scene("torso", "aimH");
  assert_null(posed("weapon"));
  happen("unholster");
  step_for(0.4);
  assert_blend("weapon", "82:1");
  step_for(1);
  assert_blend("weapon", "8:1");
}

TEST(a_weapon_is_put_away_once_and_comes_back_after_a_death) {
  start(DEMO_DIR, NULL);
  happen("holster");
  step_for(1);
  happen("holster");
  assert_null(posed("weapon"));
  set_number("dead", 1);
  step_for(1);
  set_number("dead", 0);
  step_for(1);
  assert_blend("weapon", "8:1");
  happen("holster");
  assert_scene("torso", "holster");
}

TEST(the_trigger_does_not_cancel_a_throw) {
  start(DEMO_DIR, NULL);
  set_text("weapon", "grenades");
  happen("throw");
  step_for(0.1);
  happen("fire");
  step_for(1);
  assert_string_equal(fixture.cues, "release@0.400 ");
}

TEST(a_runner_lands_running) {
  for (int classic = 0; classic < 2; classic++) {
    start(classic ? SYDNEY : DEMO_DIR, NULL);
    set_number("forward", 300);
    set_number("on_ground", 0);
    step_for(0.5);
    set_number("on_ground", 1);
    step_for(0.05);
    assert_scene(classic ? "body" : "legs", "run");
  }
}

TEST(every_death_comes_in_turn_and_the_corpse_lies_still) {
  static const char *const ends[][2] = {{"42:1", "111:1"},
                                        {"51:1", "120:1"},
                                        {"59:1", "128:1"},
                                        {"75:1", "144:1"},
                                        {"35:1", "104:1"}};
  start(DEMO_DIR, NULL);
  for (int i = 0; i < COUNT(ends); i++) {
    set_number("crouched", i == 4);
    set_number("dead", 1);
    happen("die");
    double heading = yaw_of(posed("legs")->matrix);
    set_number("crouched", i != 4);
    set_number("yaw", 50.0 * i + 50);
    happen("fire");
    step_for(2);
    assert_blend("legs", ends[i][0]);
    assert_blend("torso", ends[i][1]);
    assert_near(yaw_of(posed("torso")->matrix), heading, 1e-4);
    set_number("dead", 0);
    step_for(0.5);
  }
}

static void assert_facing(double yaw) {
  const md25_part *root = posed(md25_character_part(fixture.character, 0)->name);
  assert_near(remainder(yaw_of(root->matrix) - yaw, 360), 0, 1e-3);
}

static void look(double yaw, bool dead) {
  set_number("yaw", yaw);
  set_number("dead", dead);
  step(fixture.now + 0.01);
}

static void restore_into_a_new_actor(void) {
  static uint8_t saved[8192];
  int size = md25_actor_save(fixture.world, fixture.actor, saved, sizeof saved);
  assert_in_range(size, 1, sizeof saved);
  fixture.actor = md25_actor_create(fixture.world, fixture.rules, 1);
  assert_true(md25_actor_restore(fixture.world, fixture.actor, saved, size));
}

TEST(a_corpse_faces_the_yaw_that_it_fell_with_and_a_new_life_its_own) {
  for (int i = 0; i < STOCK_PLAYER_COUNT; i++) {
    if (strcmp(stock_players[i].rules, "minimal") == 0) continue; // it has no yaw
    load_stock_player(i, "");
    look(90, true);
    assert_facing(90);
    assert_true(md25_world_reload(fixture.world, fixture.character, fixture.character));
    assert_facing(90);
    restore_into_a_new_actor();
    look(10, true);
    step_for(1);
    assert_facing(90);
    signal_at("die", fixture.now); // it falls again
    look(-45, true);
    assert_facing(-45);
    look(170, false);
    assert_facing(170);
    restore_into_a_new_actor();
    look(20, true); // turned and killed on one tick
    step_for(1);
    assert_facing(20);
    assert_silent();
  }
}

// The poses are those of Quake 2's frame table.
TEST(a_quake_2_player_stands_runs_fires_and_dies) {
  put_text("r.lua", "return require 'minimal'");
  for (int minimal = 0; minimal < 2; minimal++) {
    start(SYDNEY, minimal ? "r.lua" : NULL);
    step_for(0.5);
    assert_blend("body", "5:1");
    set_number("forward", 144); // the run's @speed
    step(1);
    step_for(0.05);
    assert_blend("body", "10:0.25 11:0.25 40:0.25 41:0.25");
    for (int shot = 0; shot < 2; shot++) {
      happen("fire");
      step_for(0.2);
      assert_scene("body", shot ? "attack_b" : "attack_a");
      assert_blend("body", "48:1");
    }
    set_number("dead", 1);
    happen("die");
    step_for(5);
    assert_blend("body", "183:1");
    assert_silent();
  }
}

TEST(a_quake_2_player_crouches_jumps_and_borrows_scenes) {
  static const char *const cases[][2] = {{"holster", "63:1"},
                                         {"unholster", "64:1"},
                                         {"throw", "117:1"},
                                         {"wave", "114:1"},
                                         {"pain_right", "60:1"}};
  start(SYDNEY, NULL);
  for (int i = 0; i < COUNT(cases); i++) {
    happen(cases[i][0]);
    step_for(0.2);
    assert_blend("body", cases[i][1]);
    step_for(1);
  }
  set_number("on_ground", 0);
  step_for(1);
  assert_blend("body", "67:1");
  set_number("on_ground", 1);
  step_for(0.11);
  assert_blend("body", "69:1");
  set_number("crouched", 1);
  happen("fire");
  step_for(0.2);
  assert_blend("body", "162:1");
}

TEST(the_rule_in_the_readme_runs) {
  blob readme = read_disk(SOURCE_DIR "/README.md");
  char *rule = strstr((char *)readme.bytes, "```lua\n") + strlen("```lua\n");
  put_bytes("r.lua", rule, (size_t)(strstr(rule, "```") - rule));
  free(readme.bytes);
  start(DEMO_DIR, "r.lua");
  set_number("forward", 300);
  for (int shot = 0; shot < 2; shot++) {
    happen("fire");
    step_for(0.1);
    assert_scene("torso", shot ? "fire_b" : "fire_a");
    assert_scene("legs", "run");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(the_legs_suit_the_movement),
      FIXTURE_TEST(the_run_keeps_pace_forwards_and_backwards),
      FIXTURE_TEST(the_legs_trail_the_view_then_catch_up),
      FIXTURE_TEST(running_legs_follow_a_steady_turn_without_shaking),
      FIXTURE_TEST(each_weapon_has_its_grip_and_model),
      FIXTURE_TEST(firing_alternates_while_the_legs_run),
      FIXTURE_TEST(actions_play_once_and_return_to_the_aim),
      FIXTURE_TEST(the_thrown_item_goes_after_the_fourth_pose),
      FIXTURE_TEST(the_holster_plays_backwards_to_draw),
      FIXTURE_TEST(a_weapon_is_put_away_once_and_comes_back_after_a_death),
      FIXTURE_TEST(the_trigger_does_not_cancel_a_throw),
      FIXTURE_TEST(a_runner_lands_running),
      FIXTURE_TEST(every_death_comes_in_turn_and_the_corpse_lies_still),
      FIXTURE_TEST(a_corpse_faces_the_yaw_that_it_fell_with_and_a_new_life_its_own),
      FIXTURE_TEST(a_quake_2_player_stands_runs_fires_and_dies),
      FIXTURE_TEST(a_quake_2_player_crouches_jumps_and_borrows_scenes),
      FIXTURE_TEST(the_rule_in_the_readme_runs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
