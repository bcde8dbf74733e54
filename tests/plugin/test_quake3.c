// Quake 3 players: animation.cfg, the chain of tags, and quake3.lua.
#include "support/link.h"
#include "support/quake3.h"

#include <math.h>
#include <string.h>

enum { LEGS, TORSO };

// A player whose animation.cfg has one piece replaced.
static void put_edited(const char *old, const char *new) {
  const char *text = plain_animation_cfg(), *at = strstr(text, old);
  put_quake3_player("p");
  put_text("p/animation.cfg", text_of("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

static const char *scene_text(int part, const char *name) {
  const md25_scene *s;
  for (int i = 0; (s = md25_character_scene(fixture.character, part, i)); i++) {
    if (strcmp(s->name, name) == 0)
      return text_of("%d %d %g %d line %d", s->first, s->count, s->fps, s->loop, s->line);
  }
  return "none";
}

// ---- animation.cfg -----------------------------------------------------------------------------

TEST(rows_are_named_by_position_and_the_legs_lose_the_torsos_poses) {
  put_edited("96\t4\t4\t10", "96 0 0 0");
  start_character("p", NULL);
  assert_silent();
  assert_string_equal(scene_text(LEGS, "BOTH_DEATH2"), "8 4 10 0 line 5");
  assert_string_equal(scene_text(LEGS, "LEGS_RUN"), "32 4 10 1 line 18");
  assert_string_equal(scene_text(LEGS, "LEGS_TURN"), "67 1 1 0 line 27");
  assert_string_equal(scene_text(TORSO, "TORSO_STAND"), "44 4 10 1 line 14");
  assert_string_equal(scene_text(TORSO, "TORSO_PATROL"), scene_text(TORSO, "TORSO_GESTURE"));
  assert_string_equal(scene_text(TORSO, "LEGS_RUN"), "none");
}

// The poses at each tenth of a second, against Quake 3's rule for them.
TEST(a_row_may_loop_only_its_tail_or_run_backwards) {
  static const char *const cases[][3] = {
      {"60 4 2 10", "32 4 10 1 LEGS_RUN // @tail 2", "32 33 34 35 34 35 34 "},
      {"60 -4 0 10", "32 4 10 0 LEGS_RUN // @reverse", "35 34 33 32 32 32 32 "},
      {"60 4 0 -10", "32 4 10 0 LEGS_RUN // @reverse", "35 34 33 32 32 32 32 "},
      {"60 -4 3 10", "32 4 10 1 LEGS_RUN // @reverse @tail 3", "35 34 33 32 34 33 32 "}};
  for (int i = 0; i < 2 * COUNT(cases); i++) {
    tear_down(NULL);
    put_edited("60\t4\t4\t10", i % 2 ? "1 1 1 1" : cases[i / 2][0]);
    if (i % 2) put_text("p/lower.md3.framegroups", cases[i / 2][1]); // which overrides the row
    load_character("p/lower.md3");
    load_update("rig.body:play('legs_run')");
    step(0);
    const char *poses = "";
    for (int tenth = 0; tenth < 7; tenth++)
      poses = text_of("%s%d ", poses, posed_at("body", tenth / 10.0)->weights[0].pose);
    assert_string_equal(poses, cases[i / 2][2]);
  }
  assert_string_equal(blend_of(posed_at("body", 0.35)), "32:0.5 34:0.5");
}

TEST(a_cue_before_the_tail_fires_once) {
  load_sidecar("0 4 10 1 go // @tail 2 @cue 0 off @cue 2 step");
  load_update("rig.body:play('go')");
  step(0);
  step(0.7);
  assert_string_equal(fixture.cues, "off@0.000 step@0.200 step@0.400 step@0.600 ");
}

TEST(mistakes_are_named_with_their_line) {
  static const char *const cases[][3] = {
      {"8\t4\t0\t10", "8 4 10", ":5: error: the rate is missing"},
      {"8\t4\t0\t10", "8 four 0 10", ":5: error: the count, \"four\", is not a number"},
      {"8\t4\t0\t10", "death 8 4 0 10", ":5: error: the first pose, \"death\""},
      {"96\t4\t4\t10", "",
       ":26: error: it has 24 of the 25 rows that a player needs, and stops before LEGS_TURN"},
      {"96\t4\t4\t10", "96 9 9 10",
       ":27: warning: this scene ends at pose 76, but the model has 72 poses"},
      {"sex f", "sxe f", ":1: warning: \"sxe\" is no keyword"}};
  for (int i = 0; i < COUNT(cases); i++) {
    put_edited(cases[i][0], cases[i][1]);
    assert_int_equal(load_character("p"), strstr(cases[i][2], "warning") != NULL);
    assert_message(text_of("p/animation.cfg%s", cases[i][2]));
  }
  remove_file("p/animation.cfg");
  load_character("p");
  assert_message("warning: animation.cfg is missing");
}

// ---- The rules ---------------------------------------------------------------------------------

TEST(parts_ride_their_tags_and_a_gun_needs_its_game) {
  put_quake3_player("p");
  start_character("p", NULL);
  const float *m = posed("weapon")->matrix; // the legs are at pose 60 and the torso at 44
  assert_string_equal(text_of("%g %g %g", m[12], m[13], m[14]), "104 0 20");
  assert_near(posed("head")->matrix[13], 1, 0);
  assert_blend("head", "0:1");
  assert_null(posed("barrel"));
  set_text("weapon", "machinegun");
  step_for(0.15);
  assert_scene("torso", "TORSO_DROP");
  assert_non_null(strstr(posed("weapon")->mesh->path, "plasma"));
  step_for(0.15);
  assert_scene("torso", "TORSO_RAISE");
  assert_non_null(posed("barrel"));

  remove_file("models/weapons2/machinegun/machinegun.md3");
  remove_file("models/weapons2/plasma/plasma.md3");
  start_character("p", NULL);
  assert_message("warning: models/weapons2/machinegun/machinegun.md3 is missing");
  assert_null(posed("weapon"));
}

TEST(the_legs_suit_the_movement) {
  static const struct {
    double forward, crouched, on_ground;
    const char *scene;
  } cases[] = {{320, 0, 1, "LEGS_RUN"},   {-320, 0, 1, "LEGS_BACK"},  {-320, 0, 0, "LEGS_JUMPB"},
               {0, 0, 1, "LEGS_LANDB"},   {160, 0, 1, "LEGS_WALK"},   {-160, 0, 1, "LEGS_BACKWALK"},
               {80, 1, 1, "LEGS_WALKCR"}, {-80, 1, 1, "LEGS_BACKCR"}, {0, 1, 1, "LEGS_IDLECR"},
               {0, 0, 0, "LEGS_JUMP"},    {0, 0, 1, "LEGS_LAND"},     {0, 0, 1, "LEGS_IDLE"}};
  put_quake3_player("p");
  start_character("p", NULL);
  for (int i = 0; i < COUNT(cases); i++) {
    set_number("forward", cases[i].forward);
    set_number("crouched", cases[i].crouched);
    set_number("on_ground", cases[i].on_ground);
    step_for(0.3);
    assert_scene("legs", cases[i].scene);
  }
}

TEST(the_torso_acts_and_both_halves_die) {
  static const char *const cases[][2] = {{"fire", "TORSO_ATTACK"},    {"fire", "TORSO_ATTACK_B"},
                                         {"throw", "TORSO_ATTACK2"},  {"wave", "TORSO_GESTURE"},
                                         {"reload", "TORSO_DROP"},    {"holster", "TORSO_DROP"},
                                         {"unholster", "TORSO_RAISE"}};
  put_quake3_player("p");
  start_character("p", NULL);
  for (int i = 0; i < COUNT(cases); i++) {
    happen(cases[i][0]);
    step_for(0.1);
    assert_scene("torso", cases[i][1]);
    step_for(1);
    bool empty_handed = strcmp(cases[i][0], "holster") == 0;
    assert_scene("torso", empty_handed ? "TORSO_STAND2" : "TORSO_STAND");
    assert_int_equal(posed("weapon") == NULL, empty_handed);
  }
  set_number("pitch", 60);
  for (int death = 0; death < 3; death++) {
    set_number("crouched", death);
    set_number("dead", 0);
    step_for(1);
    set_number("dead", 1);
    happen("die");
    step_for(2);
    assert_blend("legs", text_of("%d:1", 8 * death + 3));
    assert_blend("torso", text_of("%d:1", 8 * death + 3));
    assert_near(posed("head")->matrix[10], 1, 1e-6);
  }
}

static double pitch_of(const char *part) {
  return -asin((double)posed(part)->matrix[2]) * 180 / acos(-1);
}

// The figures are Quake 3's own.
TEST(the_body_swings_leans_and_twitches) {
  put_quake3_player("p");
  start_character("p", NULL);
  set_number("yaw", 24);
  step_for(1);
  assert_string_equal(text_of("%.0f %.0f %.0f", yaw_of(posed("legs")->matrix),
                              yaw_of(posed("torso")->matrix), yaw_of(posed("head")->matrix)),
                      "0 0 24");
  set_number("yaw", 39);
  step_for(1);
  assert_near(yaw_of(posed("legs")->matrix), 0, 1e-4);
  assert_near(yaw_of(posed("torso")->matrix), 39, 1e-4);
  set_number("yaw", 170);
  step_for(0.01);
  assert_near(yaw_of(posed("legs")->matrix), 170 - 89, 1e-4);
  step_for(0.05);
  assert_near(yaw_of(posed("legs")->matrix), 170 - 89 + 0.05 * 600, 1e-4);
  assert_scene("legs", "LEGS_TURN");

  set_number("yaw", 0);
  set_number("forward", 320);
  set_number("pitch", 40);
  step_for(2);
  assert_string_equal(
      text_of("%.1f %.1f %.1f", pitch_of("legs"), pitch_of("torso"), pitch_of("head")),
      "16.0 30.0 40.0");
  set_number("forward", 0);
  set_number("left", 320);
  step_for(1);
  assert_near(yaw_of(posed("legs")->matrix), 45, 1e-4);

  start_character("p", NULL);
  happen("pain_left");
  step_for(0.05);
  happen("pain_right"); // too soon
  assert_near(posed("torso")->matrix[6], sin(15 * acos(-1) / 180), 1e-5);
}

TEST(fixed_parts_neither_swing_nor_tilt) {
  put_edited("sex f", "FixedLegs\nfixedtorso");
  start_character("p", NULL);
  set_number("left", 320);
  set_number("pitch", 40);
  step_for(1);
  assert_near(yaw_of(posed("legs")->matrix), 45.0 / 4, 1e-4);
  assert_near(posed("torso")->matrix[10], 1, 1e-6);
}

TEST(a_player_crosses_the_wire) {
  put_edited("60\t4\t4\t10", "60 4 2 10");
  start_character("p", NULL);
  connect_link(MD25_WIRE_FULL);
  seed_random(32);
  for (int tick = 1; tick < 400; tick++) {
    if (tick % 9 == 0) set_number("forward", random_between(100, 400));
    if (tick % 5 == 0) happen("fire");
    step(tick * 0.05);
    send_snapshot();
    assert_near(blend_difference(posed("legs"), received_at("legs", fixture.now)), 0, 0.01);
    assert_near(blend_difference(posed("torso"), received_at("torso", fixture.now)), 0, 0.01);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(rows_are_named_by_position_and_the_legs_lose_the_torsos_poses),
      FIXTURE_TEST(a_row_may_loop_only_its_tail_or_run_backwards),
      FIXTURE_TEST(a_cue_before_the_tail_fires_once),
      FIXTURE_TEST(mistakes_are_named_with_their_line),
      FIXTURE_TEST(parts_ride_their_tags_and_a_gun_needs_its_game),
      FIXTURE_TEST(the_legs_suit_the_movement),
      FIXTURE_TEST(the_torso_acts_and_both_halves_die),
      FIXTURE_TEST(the_body_swings_leans_and_twitches),
      FIXTURE_TEST(fixed_parts_neither_swing_nor_tilt),
      FIXTURE_TEST(a_player_crosses_the_wire),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
