// Lone skeletal players: how their scenes are known, and the torso that they are given.
#include "support/link.h"
#include "support/rigs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IDLE = 7, SHOOT = 11, RUN = 13, USUAL = 23 };
enum { SPINE = 1, SPINE1, SPINE2, NECK, HEAD }; // bones of the small rig

static const char *const nexuiz[USUAL] = {
    "die1",     "die2",         "draw",         "duck",       "duckwalk",    "duckjump",
    "duckidle", "idle",         "jump",         "pain1",      "pain2",       "shoot",
    "taunt",    "run",          "runbackwards", "strafeleft", "straferight", "dead1",
    "dead2",    "forwardright", "forwardleft",  "backright",  "backleft"};

typedef const char *namer(int scene);

static const char *plain(int scene) {
  return nexuiz[scene];
}
static const char *prefixed(int scene) {
  return text_of("hero %s", nexuiz[scene]);
}
static const char *from_blender(int scene) {
  return text_of("Armature|%s", nexuiz[scene]);
}
static const char *numbered(int scene) {
  return text_of("hero_anim%d", scene + 1);
}
static const char *unnamed(int scene) {
  (void)scene;
  return "";
}
static const char *lettered(int scene) {
  return text_of("clip_%c", 'a' + scene);
}
static const char *partly_usual(int scene) {
  return scene > 1 && scene < 5 ? nexuiz[scene] : lettered(scene);
}
static const char *out_of_order(int scene) {
  return scene == 2 ? "jump" : numbered(scene);
}
static const char *xonotic(int scene) {
  const char *name = nexuiz[scene];
  int stem = (int)strcspn(name, "12");
  return name[stem] ? text_of("%.*s%s", stem, name, name[stem] == '1' ? "one" : "two") : name;
}

// `idle` and `run` have the rig's own poses, and every other scene is its flinch.
static void put_player(rig_options options, namer *name, int count) {
  char sidecar[2048] = "";
  for (int i = 0; i < count; i++) {
    size_t used = strlen(sidecar);
    snprintf(sidecar + used, sizeof sidecar - used, "%s // %s\n",
             i == IDLE  ? "0 1 10 1"
             : i == RUN ? "2 4 10 1"
                        : "6 2 4 0",
             name(i));
  }
  put_blob("hero.iqm", make_rig(options));
  put_text("hero.iqm.framegroups", sidecar);
  put_text("skin.tga", "");
}

static void start(const char *path) {
  if (!load_character(path) || !load_rules(NULL)) fail_msg("%s", messages);
  clear_messages();
}

static void run_and_fire(double pitch) {
  set_number("forward", 300);
  set_number("pitch", pitch);
  step(0);
  step_to(0.5);
  signal_at("fire", 0.5);
  step_to(0.7);
}

// Degrees down.
static double pitch_of(const md25_part *part, int bone) {
  const float *forward = part->bones[bone].columns[0];
  return atan2(-(double)forward[2], (double)forward[0]) * 180 / acos(-1);
}

static bool has_scene(const char *name) {
  assert_true(load_update(text_of("if rig:has('%s') then rig:cue('yes') end", name)));
  fixture.cues[0] = '\0';
  step(0);
  return fixture.cues[0];
}

// ---- Scenes ------------------------------------------------------------------------------------

TEST(scenes_are_known_by_name_prefix_spelling_or_order) {
  static const struct {
    namer *name;
    int count;
  } kinds[] = {{plain, USUAL},    {prefixed, USUAL}, {prefixed, 14}, {from_blender, 14},
               {xonotic, USUAL},  {numbered, USUAL}, {numbered, 25}, {unnamed, 31},
               {lettered, USUAL}, {partly_usual, 25}};
  for (int i = 0; i < COUNT(kinds); i++) {
    put_player((rig_options){0}, kinds[i].name, kinds[i].count);
    start("hero.iqm");
    run_and_fire(0);
    assert_int_equal(posed("body")->frames[0], RUN);
    assert_int_equal(posed("torso")->frames[0], SHOOT);
    if (kinds[i].name != unnamed) assert_scene("body", kinds[i].name(RUN));
    set_number("dead", 1);
    step_to(0.8);
    assert_int_equal(posed("body")->frames[0], 0);
    assert_silent();
  }
}

TEST(other_models_are_not_taken_for_players) {
  static const struct {
    namer *name;
    int count;
  } kinds[] = {{numbered, 22}, {lettered, 25}, {out_of_order, USUAL}};
  for (int i = 0; i < COUNT(kinds); i++) {
    put_player((rig_options){0}, kinds[i].name, kinds[i].count);
    start("hero.iqm");
    assert_null(md25_character_part(fixture.character, 1));
    assert_false(has_scene("run"));
  }
  put_text("hero.iqm.framegroups",
           "0 1 10 1 idle\n2 4 10 1 run\n1 1 10 1 swim\n1 1 10 1 crouch_jump\n");
  start("hero.iqm");
  assert_false(has_scene("jump"));
}

TEST(a_scene_s_own_name_wins_over_another_s_alias) {
  put_player((rig_options){0}, prefixed, USUAL);
  put_text("hero.iqm.sprint.framegroups", "3 2 10 1 run\n");
  start("hero.iqm");
  run_and_fire(0);
  assert_int_equal(posed("body")->frames[0], USUAL);
  assert_int_equal(posed("torso")->frames[0], SHOOT);
}

TEST(borrowed_scenes_replace_those_with_the_same_alias) {
  put_player((rig_options){0}, numbered, USUAL);
  put_blob("lender.iqm", make_rig((rig_options){0}));
  put_text("lender.iqm.framegroups", "0 1 10 1 lent idle\n2 4 10 1 lent run\n");
  put_text(
      "character.lua",
      "return { parts = { { name = 'body', model = 'hero.iqm', borrow = { 'lender.iqm' } } } }");
  start("character.lua");
  run_and_fire(0);
  step_to(2);
  assert_scene("body", "lent run");
}

// An .animinfo has no lines for the two corpses, which come after `run`.
static void put_animinfo(const char *path, const char *others, const char *run) {
  char text[1024] = "\xEF\xBB\xBF";
  for (int i = 0; i < USUAL - 2; i++) {
    size_t used = strlen(text);
    snprintf(text + used, sizeof text - used, "%s // a remark : 1 2 3\r\n",
             i == RUN ? run : others);
  }
  put_text(path, text);
}

TEST(an_animinfo_numbers_poses_where_each_is_a_scene) {
  put_blob("m.md3", make_md2(20, NULL));
  put_animinfo("m.md3.animinfo", "  0 2 20", " 12 5 15");
  start("m.md3");
  set_number("forward", 300);
  step(0);
  const md25_scene *run = posed("body")->scene;
  assert_string_equal(
      text_of("%s %d+%d@%g %d", run->name, run->first, run->count, (double)run->fps, run->loop),
      "run 12+5@15 1");

  put_animinfo("m.md3.animinfo", "0 2 20", "12 fast");
  assert_false(load_character("m.md3"));
  assert_message("m.md3.animinfo:14: error: the count, \"fast\", is not a number");
}

TEST(an_animinfo_numbers_scenes_where_a_model_has_its_own) {
  put_player((rig_options){0}, lettered, 14);
  put_animinfo("hero.iqm.animinfo", "7 1 1", "13 1 1");
  start("hero.iqm");
  run_and_fire(0);
  assert_int_equal(posed("body")->scene->first, 2);
  assert_int_equal(posed("body")->scene->count, 4);

  put_animinfo("hero.iqm.animinfo", "7 1 1", "14 1 1");
  assert_true(load_character("hero.iqm"));
  assert_non_null(
      strstr(messages, "animinfo:14: warning: \"14 1\", for run, is not among the model's 14"));
}

TEST(an_animinfo_gives_way_to_a_sidecar_s_names) {
  put_player((rig_options){0}, plain, USUAL);
  put_animinfo("hero.iqm.animinfo", "100 10 20", "200 10 20");
  assert_true(load_character("hero.iqm"));
  assert_silent();
  assert_int_equal(md25_character_scene(fixture.character, 0, RUN)->first, 2);
  assert_null(md25_character_scene(fixture.character, 0, USUAL));
}

// ---- The torso ---------------------------------------------------------------------------------

TEST(the_spine_is_found_by_shape_and_the_legs_stay_out_of_it) {
  for (int kind = 0; kind < 18; kind++) {
    rig_options options = {.legs_hang = (unsigned)kind % 3,
                           .legs = 0.6F + 0.4F * (float)(kind / 3 % 3),
                           .anonymous = kind >= 9};
    put_player(options, numbered, USUAL);
    start("hero.iqm");
    set_number("pitch", -60);
    step(0);
    const md25_part *body = posed("body");
    bool from_spine = options.legs_hang == LEGS_ON_HIPS;
    assert_near(pitch_of(body, SPINE), from_spine ? -20 : 0, 0.1);
    assert_near(pitch_of(body, SPINE1), from_spine ? -40 : -30, 0.1);
    int first_leg_bone = body->mesh->bone_count - 8;
    for (int bone = SPINE2; bone < body->mesh->bone_count; bone++)
      assert_near(pitch_of(body, bone), bone < first_leg_bone ? -60 : 0, 0.1);
  }
}

TEST(arms_that_hang_low_under_a_big_head_are_not_legs) {
  put_player((rig_options){.big_head = true}, numbered, USUAL);
  start("hero.iqm");
  set_number("pitch", -60);
  step(0);
  const md25_part *body = posed("body");
  int first_leg_bone = body->mesh->bone_count - 8;
  for (int bone = SPINE2; bone < body->mesh->bone_count; bone++)
    assert_near(pitch_of(body, bone), bone < first_leg_bone ? -60 : 0, 0.1);
}

// The shot bends the spine by 30 degrees.
TEST(a_shot_points_along_the_view_however_the_run_turns_the_hips) {
  for (int pitch = -60; pitch <= 60; pitch += 30) {
    put_player((rig_options){.leans = true}, numbered, USUAL);
    start("hero.iqm");
    run_and_fire(pitch);
    assert_near(pitch_of(posed("body"), 0), 40, 0.1);
    assert_near(pitch_of(posed("body"), SPINE), 40 + (pitch - 40) / 3.0, 0.1);
    assert_near(pitch_of(posed("body"), HEAD), pitch + 30, 0.1);
    connect_link(MD25_WIRE_FULL);
    send_snapshot();
    assert_near(pitch_of(received_at("body", fixture.now), HEAD), pitch + 30, 1);
    step_to(2);
    assert_near(pitch_of(posed("body"), HEAD), pitch + 40, 0.1);
  }
}

TEST(a_set_in_character_lua_keeps_facing_if_it_says_so) {
  const char *text = "return { parts = { { name = 'legs', model = 'hero.iqm', keep_facing = %s },\n"
                     "{ name = 'torso', parent = 'legs', bones = 'spine1', keep_facing = %s } } }";
  put_player((rig_options){.leans = true}, numbered, USUAL);
  for (int keeps = 0; keeps < 2; keeps++) {
    put_text("character.lua", text_of(text, "false", keeps ? "true" : "false"));
    start("character.lua");
    run_and_fire(0);
    assert_near(pitch_of(posed("legs"), HEAD), keeps ? 30 : 70, 0.1);
  }
  put_text("character.lua", text_of(text, "true", "true"));
  assert_false(load_character("character.lua"));
  assert_message("character.lua:1: error: only a set of bones can have keep_facing");
}

TEST(a_thorough_load_prints_its_guesses) {
  put_player((rig_options){0}, numbered, USUAL);
  md25_character_options options = {.size = sizeof options, .thorough = true, .no_skins = true};
  md25_character_free(md25_character_load(&test_host, "hero.iqm", &options));
  assert_non_null(strstr(messages, "23 scenes are known by Nexuiz's order"));
  assert_non_null(
      strstr(messages, "bones = \"spine\", spine = { \"spine\", \"spine1\", \"spine2\" }"));
}

TEST(to_other_rules_a_lone_model_is_one_part) {
  put_player((rig_options){0}, numbered, USUAL);
  start("hero.iqm");
  assert_true(load_update("rig:play(13); rig:play('hero_anim14')\n"
                          "for _, part in pairs(rig) do part.pitch, part.scale = 10, 2 end"));
  step(0);
  assert_scene("torso", "inherit");
  assert_int_equal(posed("torso")->mesh->index_count, 0);
  assert_int_equal(posed("body")->mesh->index_count, 3 * 37);
  assert_near(pitch_of(posed("body"), HEAD), 0, 0.1);
  assert_silent();
}

// That release looped the first scene, as it knew none of the names.
TEST(an_actor_saved_by_the_first_release_restores_and_then_answers_its_inputs) {
  put_player((rig_options){0}, numbered, USUAL);
  start("hero.iqm");
  step(2);
  blob saved = read_disk(SOURCE_DIR "/tests/plugin/released/numbered-scenes.bin");
  assert_true(md25_actor_restore(fixture.world, fixture.actor, saved.bytes, (int)saved.size));
  free(saved.bytes);
  assert_scene("body", "hero_anim1");
  set_number("forward", 300);
  signal_at("fire", 2);
  step_to(2.2);
  assert_int_equal(posed("body")->frames[0], RUN);
  assert_int_equal(posed("torso")->frames[0], SHOOT);
  assert_silent();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(scenes_are_known_by_name_prefix_spelling_or_order),
      FIXTURE_TEST(other_models_are_not_taken_for_players),
      FIXTURE_TEST(a_scene_s_own_name_wins_over_another_s_alias),
      FIXTURE_TEST(borrowed_scenes_replace_those_with_the_same_alias),
      FIXTURE_TEST(an_animinfo_numbers_poses_where_each_is_a_scene),
      FIXTURE_TEST(an_animinfo_numbers_scenes_where_a_model_has_its_own),
      FIXTURE_TEST(an_animinfo_gives_way_to_a_sidecar_s_names),
      FIXTURE_TEST(the_spine_is_found_by_shape_and_the_legs_stay_out_of_it),
      FIXTURE_TEST(arms_that_hang_low_under_a_big_head_are_not_legs),
      FIXTURE_TEST(a_shot_points_along_the_view_however_the_run_turns_the_hips),
      FIXTURE_TEST(a_set_in_character_lua_keeps_facing_if_it_says_so),
      FIXTURE_TEST(a_thorough_load_prints_its_guesses),
      FIXTURE_TEST(to_other_rules_a_lone_model_is_one_part),
      FIXTURE_TEST(an_actor_saved_by_the_first_release_restores_and_then_answers_its_inputs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
