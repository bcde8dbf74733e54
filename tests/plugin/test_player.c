// player.lua and armed.lua on the demo: settings, sleep, shots, throws, slopes, and rules on top.
#include "support/demo.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double radian = 3.14159265358979323846 / 180;
static const char *const bases[] = {"player", "demo"};

// `keys` are more keys for the rules' table.
static void extend(const char *character, const char *base, const char *keys) {
  put_text("r.lua", text_of("local md25 = require 'md25' "
                            "return md25.rules { extends = require '%s', %s }",
                            base, keys));
  start_character(character, "r.lua");
  assert_silent();
}

static bool sleeps(void) {
  for (int i = 0; i < 100; i++) {
    step(fixture.now + 0.01);
    if (md25_world_awake(fixture.world) > 0) return false;
  }
  return true;
}

// A split character "p", whose torso has MD2.5's scenes, with these in place of its throw.
static void put_torso_scenes(const char *scenes) {
  blob stock = read_disk(SOURCE_DIR "/data/framegroups/players/md25/u_tris.md2.framegroups");
  char *throw_line = strstr((char *)stock.bytes, "\n73 ");
  const char *rest = strchr(throw_line + 1, '\n');
  *throw_line = '\0';
  static char text[4096];
  snprintf(text, sizeof text, "%s%s%s", (char *)stock.bytes, rest, scenes);
  free(stock.bytes);
  put_split_character("p");
  put_text("p/u_tris.md2.framegroups", text);
}

// ---- Settings ----------------------------------------------------------------------------------

TEST(rules_on_top_change_the_twist_the_grips_and_the_deaths) {
  for (int i = 0; i < COUNT(bases); i++) {
    extend(DEMO_DIR, bases[i],
           "settings = { max_twist = 60, deaths = { 'missing', 'death_c' }, grips = { "
           "none = { aim = { 'missing', 'aimP' } }, wand = { aim = { 'aimH' } } } }");
    set_number("yaw", 59);
    step_for(1);
    assert_near(yaw_of(posed("legs")->matrix), 0, 1e-4);
    assert_scene("torso", "aimW");
    set_number("yaw", 100);
    set_text("weapon", "wand");
    step_for(0.01);
    assert_near(yaw_of(posed("legs")->matrix), 40, 1e-4);
    assert_scene("torso", "aimH");
    set_text("weapon", "none");
    step_for(0.01);
    assert_scene("torso", "aimP");
    set_number("dead", 1);
    step_for(0.01);
    assert_scene("legs", "death_c");
  }
}

TEST(a_grip_takes_lone_names_and_needs_no_aim) {
  static const char *const cases[][2] = {{"aim = 'aimP', ", "aimP"}, {"", "aimW"}};
  for (int i = 0; i < 2 * COUNT(cases); i++) {
    extend(DEMO_DIR, "player",
           text_of("settings = { grips = { bow = { %s fire = 'wave' } } }", cases[i / 2][0]));
    set_text("weapon", "bow");
    set_number("crouched", i % 2);
    step_for(0.1);
    assert_scene("torso", cases[i / 2][1]);
    happen("fire");
    assert_scene("torso", "wave");
    assert_silent();
  }
}

TEST(a_player_may_have_no_actions_or_reactions) {
  for (int i = 0; i < COUNT(bases); i++) {
    extend(DEMO_DIR, bases[i], "settings = { actions = {}, reactions = {} }");
    happen("throw");
    happen("pain_left");
    assert_scene("torso", "aimW");
    assert_silent();
  }
}

TEST(a_crouched_player_fires_with_its_torso_and_stays_down) {
  static const char *const cases[][2] = {{"", "fire_a"}, {"0 4 10 0 crouch_fire\n", "crouch_fire"}};
  for (int i = 0; i < COUNT(cases); i++) {
    put_torso_scenes(text_of("0 8 10 0 throw\n0 4 10 0 fire_a\n%s", cases[i][0]));
    extend("p", "player", "");
    set_number("crouched", 1);
    happen("fire");
    assert_scene("torso", cases[i][1]);
    assert_scene("legs", "crouch");
  }
}

// ---- Sleep -------------------------------------------------------------------------------------

TEST(the_demo_sleeps_once_whatever_it_did_is_over) {
  static const char *const weapons[] = {"rifle", "pistol", "rod", "grenades", "none"};
  static const char *const events[] = {"fire", "reload", "throw", "holster", "pain_left"};
  static const struct {
    const char *input;
    double value;
  } changes[] = {{"yaw", 123.4},   {"forward", 217}, {"left", -91},       {"crouched", 1},
                 {"on_ground", 0}, {"on_ground", 1}, {"forward", 0},      {"left", 0},
                 {"sitting", 1},   {"sitting", 0},   {"ground_pitch", 9}, {"dead", 1},
                 {"dead", 0}};
  for (int w = 0; w < COUNT(weapons); w++) {
    start_demo();
    set_text("weapon", weapons[w]);
    for (int i = 0; i < COUNT(events) + COUNT(changes); i++) {
      int change = i - COUNT(events);
      if (change < 0) signal_at(events[i], fixture.now);
      if (change >= 0) set_number(changes[change].input, changes[change].value);
      step_for(2);
      if (!sleeps()) fail_msg("it stays awake with the %s, after step %d", weapons[w], i);
    }
  }
}

TEST(a_weapon_sleeps_through_a_timeout_and_wakes_as_it_ends) {
  put_text("r.lua", "local armed = require 'armed' return armed.rules { weapons = { rifle = "
                    "armed.weapon { states = { { name = 'Warm', timeout = 3.005, after = 'Hot' }, "
                    "{ name = 'Hot', cue = 'ping' } } } } }");
  start_character(DEMO_DIR, "r.lua");
  step_for(1);
  assert_true(sleeps());
  step_to(3.01);
  assert_string_equal(fixture.cues, "ping@3.005 ");
}

// ---- Shots and throws --------------------------------------------------------------------------

TEST(two_shots_in_a_tick_give_two_cues) {
  for (int i = 0; i < 2 * COUNT(bases); i++) {
    bool together = i % 2;
    extend(DEMO_DIR, bases[i / 2], "");
    step(1);
    signal_at("fire", together ? 1.07 : 1.02);
    signal_at("fire", 1.07);
    step(1.1);
    assert_scene("torso", "fire_b");
    step_for(1);
    assert_string_equal(fixture.cues,
                        together ? "shot@1.070 shot@1.070 " : "shot@1.020 shot@1.070 ");
  }
  start_demo();
  set_number("trigger", 1);
  step(1);
  fixture.cues[0] = '\0';
  step(1.45);
  assert_string_equal(fixture.cues, "shot@1.200 shot@1.400 ");
}

TEST(a_shot_keeps_its_cue_when_another_action_follows_in_the_tick) {
  static const char *const next[] = {"reload", "throw", "holster"};
  for (int i = 0; i < COUNT(bases) * COUNT(next); i++) {
    extend(DEMO_DIR, bases[i / COUNT(next)], "");
    step(1);
    signal_at("fire", 1.02);
    signal_at(next[i % COUNT(next)], 1.07);
    step(1.1);
    assert_scene("torso", "fire_a");
    step(1.15);
    assert_scene("torso", next[i % COUNT(next)]);
    assert_string_equal(fixture.cues, "shot@1.020 ");
  }
}

TEST(a_name_takes_every_variant_that_the_sidecar_has) {
  put_torso_scenes("0 8 10 0 throw\n0 4 10 0 fire_a\n0 4 10 0 fire_b\n0 4 10 0 fire_c\n");
  put_blob("p/gun.md2", make_md2(64, "grunt_l.tga"));
  put_text("p/gun.md2.framegroups", "0 1 10 1 idle\n0 4 10 0 kick_a\n0 4 10 0 kick_b\n"
                                    "0 4 10 0 kick_c\n0 4 10 0 kick_d\n");
  put_text("p/character.lua",
           "return { parts = { { name = 'gun', model = 'gun.md2', view = 'both' } } }");
  put_text("gun.lua",
           "local armed = require 'armed' return armed.rules { weapons = { rifle = armed.weapon { "
           "view = 'gun', states = { { name = 'Ready', scene = 'idle' }, { name = 'Fire', event = "
           "'fire', timeout = 0.4, scene = 'kick', body = 'fire', after = 'Ready' } } } } }");
  for (int armed = 0; armed < 2; armed++) {
    extend("p", armed ? "gun" : "player", "");
    for (int shot = 0; shot < 8; shot++) {
      step_for(0.1);
      happen("fire");
      assert_scene("torso", text_of("fire_%c", 'a' + shot % 3));
      if (armed) assert_scene("gun", text_of("kick_%c", 'a' + shot % 4));
    }
  }
}

TEST(a_grenade_leaves_the_hand_at_the_release_cue) {
  for (int pose = 0; pose < 8; pose++) { // with no cue, it goes halfway
    put_torso_scenes(text_of(pose ? "0 8 10 0 throw // @cue %d release" : "0 8 10 0 throw", pose));
    extend("p", "player", "");
    happen("throw");
    step_to((pose ? pose : 4) / 10.0 - 0.001);
    assert_non_null(posed("weapon"));
    step(fixture.now + 0.002);
    assert_null(posed("weapon"));
  }
}

TEST(firing_throws_a_grenade_and_nothing_else) {
  for (int i = 0; i < COUNT(bases); i++) {
    extend(DEMO_DIR, bases[i], "");
    happen("fire");
    step_for(0.1);
    set_text("weapon", "grenades"); // the rifle's shot is no throw
    step_to(1);
    for (int k = 0; k < 6; k++, step_for(0.3)) happen("fire");
    set_text("weapon", "none");
    step_to(4);
    happen("fire");
    step_for(1);
    assert_string_equal(fixture.cues, "shot@0.000 release@1.400 release@2.300 ");
  }
}

// ---- The ground --------------------------------------------------------------------------------

typedef struct heights {
  double lowest, highest;
} heights;

// Of every vertex that shows, above a plane through the point beneath the actor. That falls by
// `pitch` degrees toward +X, and rises by `roll` toward +Y.
static heights above_ground(double pitch, double roll) {
  static const char *const parts[] = {"legs", "torso", "head", "weapon"};
  double slope_x = -tan(pitch * radian), slope_y = tan(roll * radian) / cos(pitch * radian);
  heights found = {INFINITY, -INFINITY};
  for (int p = 0; p < COUNT(parts); p++) {
    static point at[MAX_VERTICES];
    for (int i = place_vertices(posed(parts[p]), at) - 1; i >= 0; i--) {
      double height = (at[i].z + 24 - slope_x * at[i].x - slope_y * at[i].y) /
                      sqrt(1 + slope_x * slope_x + slope_y * slope_y);
      found = (heights){fmin(found.lowest, height), fmax(found.highest, height)};
    }
  }
  return found;
}

static double clearance(double pitch, double roll) {
  return above_ground(pitch, roll).lowest;
}

static void fall_on(double pitch, double roll, double yaw, int death) {
  start_demo();
  set_number("yaw", yaw);
  set_number("ground_pitch", pitch);
  set_number("ground_roll", roll);
  set_number("crouched", death == 0);
  set_number("dead", 1);
  for (int i = 0; i < death; i++) signal_at("die", 0);
  step(0.1);
  step(3);
}

TEST(a_corpse_lies_on_a_slope_as_it_does_on_the_flat) {
  seed_random(15);
  for (int death = 0; death < 5; death++) {
    fall_on(0, 0, 0, death);
    double flat = clearance(0, 0);
    assert_near(flat, 0, 1);
    assert_true(fmin(clearance(30, 0), clearance(-30, 0)) < -4); // left level, it would be buried
    for (int i = 0; i < 6; i++) {
      double pitch = random_between(-40, 40), roll = random_between(-40, 40);
      fall_on(pitch, roll, random_between(-180, 180), death);
      assert_near(clearance(pitch, roll), flat, 0.01);
    }
  }
  set_number("dead", 0);
  set_number("crouched", 0);
  step_for(1);
  assert_near(posed("legs")->matrix[10], 1, 1e-6);
  assert_near(clearance(0, 0), 0, 0.1);
}

TEST(the_dodge_roll_in_the_manual_goes_round_above_the_floor_and_sleeps) {
  blob page = read_disk(SOURCE_DIR "/docs/stock-rules.md");
  char *rule =
      strstr(strstr((char *)page.bytes, "## A dodge roll"), "```lua\n") + strlen("```lua\n");
  *strstr(rule, "```") = '\0';
  int lines = 0;
  for (const char *c = rule; *c; c++) lines += *c == '\n';
  assert_in_range(lines, 1, 15);
  put_text("r.lua", rule);
  free(page.bytes);
  assert_true(load_character(DEMO_DIR) && load_rules("r.lua"));
  set_number("yaw", 70);
  step(0);
  happen("dodge");
  double most_inverted = 1;
  while (fixture.now < 1) {
    step_for(0.01);
    most_inverted = fmin(most_inverted, posed("legs")->matrix[10]);
    heights body = above_ground(0, 0);
    if (body.lowest < -0.25) fail_msg("it is %g deep at %g s", -body.lowest, fixture.now);
    assert_near((body.lowest + body.highest) / 2, 26, 7); // 20 crouched, and it hops
  }
  assert_true(most_inverted < -0.99);
  assert_near(posed("legs")->matrix[10], 1, 1e-6);
  assert_true(sleeps());

  happen("dodge"); // killed in mid-roll, on a slope
  step_for(0.3);
  set_number("ground_pitch", 20);
  set_number("dead", 1);
  step_for(3);
  assert_near(clearance(20, 0), 0, 1);
  assert_silent();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(rules_on_top_change_the_twist_the_grips_and_the_deaths),
      FIXTURE_TEST(a_grip_takes_lone_names_and_needs_no_aim),
      FIXTURE_TEST(a_player_may_have_no_actions_or_reactions),
      FIXTURE_TEST(a_crouched_player_fires_with_its_torso_and_stays_down),
      FIXTURE_TEST(the_demo_sleeps_once_whatever_it_did_is_over),
      FIXTURE_TEST(a_weapon_sleeps_through_a_timeout_and_wakes_as_it_ends),
      FIXTURE_TEST(two_shots_in_a_tick_give_two_cues),
      FIXTURE_TEST(a_shot_keeps_its_cue_when_another_action_follows_in_the_tick),
      FIXTURE_TEST(a_name_takes_every_variant_that_the_sidecar_has),
      FIXTURE_TEST(a_grenade_leaves_the_hand_at_the_release_cue),
      FIXTURE_TEST(firing_throws_a_grenade_and_nothing_else),
      FIXTURE_TEST(a_corpse_lies_on_a_slope_as_it_does_on_the_flat),
      FIXTURE_TEST(the_dodge_roll_in_the_manual_goes_round_above_the_floor_and_sleeps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
