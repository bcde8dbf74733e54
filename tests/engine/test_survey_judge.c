// The survey's judge, on a sound split and on that split spoilt in each way that it must notice.
#include "support/classic_player.h"
#include "support/doll.h"
#include "support/lone_model.h"
#include "support/test.h"
#include "survey/judge.h"
#include "survey/tears.h"
#include "write/md2_writer.h"

static const char sydney[] = "assimp/sydney.md2";

static void split_with_two_guns(void) {
  if (!exists("player/tris.md2")) copy_file(sydney, "player/tris.md2");
  write_gun("player/weapon.md2", sydney, 198, NULL);
  write_gun("player/w_railgun.md2", sydney, 198, NULL);
  assert_int_equal(md25("split player -o split").status, 0);
}

static verdict judged(void) {
  host owner;
  performer original, split;
  verdict found = {0};
  assert_true(host_open(&owner, NULL, 0));
  assert_true(performer_open(&original, &owner, "./player", false));
  assert_true(performer_open(&split, &owner, "./split", false));
  judge_character(&original, QUAKE2_PLAYER, &found);
  judge_split(&original, &split, &found);
  performer_close(&split);
  performer_close(&original);
  host_close(&owner);
  assert_int_equal(found.tests[TEST_PLAYS].result, PASSED);
  return found;
}

static verdict assert_fails(const char *reason) {
  verdict found = judged();
  assert_int_equal(found.tests[TEST_AIMS].result, FAILED);
  assert_string_equal(found.tests[TEST_AIMS].reason, reason);
  return found;
}

// ---- Spoiling a split --------------------------------------------------------------------------

// Runs `update` after the stock rules.
static void add_rule(const char *update) {
  write_text("split/character.lua", "return { rules = 'spoilt' }");
  write_text("split/spoilt.lua",
             FORMAT("return require('md25').rules { extends = require 'player',\n"
                    "  update = function(rig, input) %s end }",
                    update));
}

// Where to put a vertex, given where it is and where the model's first is.
typedef vec3s spoiler(vec3s at, vec3s first);

static bool is_whole_body(const md25_character *character, int pose) {
  const md25_scene *scene;
  for (int i = 0; (scene = md25_character_scene(character, TORSO, i)); i++) {
    if (scene->whole && pose >= scene->first && pose < scene->first + scene->count) return true;
  }
  return false;
}

// Moves the vertices of one of the torso's files, either in the whole-body scenes or in the rest.
// The former are first given a living pose.
static void spoil_poses(const char *name, spoiler *move, bool whole_body) {
  const char *path = FORMAT("split/%s.md2", name);
  lone_model split = lone_model_load(NULL, "split"), part = lone_model_load(NULL, path);
  const md25_mesh *mesh = part.mesh;
  md2_triangle *triangles = keep(allocate((size_t)mesh->index_count / 3, sizeof *triangles));
  for (int i = 0; i < mesh->index_count; i++)
    triangles[i / 3].vertices[i % 3] = (int)mesh->indices[i];
  md2_writer copy = {.texcoords = mesh->texcoords,
                     .triangles = triangles,
                     .texcoord_count = 1,
                     .triangle_count = mesh->index_count / 3,
                     .vertex_count = mesh->vertex_count};
  int aiming = 0;
  while (is_whole_body(split.character, aiming)) aiming++;
  md2_vertex *vertices = keep(allocate((size_t)mesh->vertex_count, sizeof *vertices));
  for (int pose = 0; pose < mesh->pose_count; pose++) {
    bool is_kept = is_whole_body(split.character, pose) != whole_body;
    for (int i = 0; i < mesh->vertex_count; i++) {
      vec3s at = stored_position(mesh, whole_body && !is_kept ? aiming : pose, i);
      vertices[i].position = is_kept ? at : move(at, stored_position(mesh, pose, 0));
    }
    md2_add_pose(&copy, "spoilt", vertices, is_kept ? &mesh->poses[pose] : NULL);
  }
  buffer file = md2_finish(&copy);
  write_bytes(path, keep(file.bytes), file.size);
  lone_model_free(&part);
  lone_model_free(&split);
}

static void spoil(const char *name, spoiler *move) {
  spoil_poses(name, move, false);
}

static vec3s lift_1(vec3s at, vec3s first) {
  (void)first;
  return glms_vec3_add(at, (vec3s){.z = 1});
}

static vec3s lift_40(vec3s at, vec3s first) {
  (void)first;
  return glms_vec3_add(at, (vec3s){.z = 40});
}

static vec3s shift_8(vec3s at, vec3s first) {
  (void)first;
  return glms_vec3_add(at, (vec3s){.y = 8});
}

static vec3s pull_out_one(vec3s at, vec3s first) {
  return glms_vec3_eqv(at, first) ? glms_vec3_add(at, (vec3s){.y = 20}) : at;
}

static vec3s swell(vec3s at, vec3s first) {
  return glms_vec3_lerp(first, at, 2.5F);
}

// ---- Tests -------------------------------------------------------------------------------------

#define PERCENT(units) (100.0F * (units) / 55) // of sydney's height

static void a_sound_split_passes(void **state) {
  (void)state;
  split_with_two_guns();
  verdict found = judged();
  assert_int_equal(found.tests[TEST_AIMS].result, PASSED);
  for (int i = 0; i < MEASURE_COUNT; i++) assert_true(found.measured[i]);
  assert_true(found.measures[TOP_MISS] < 2 && found.measures[GUN_MISS] < 2);
  assert_near(found.measures[SEAM_GAP], 0, 0.5);
}

static void wrong_aiming_fails(void **state) {
  (void)state;
  split_with_two_guns();
  add_rule("rig.torso.aim = input.pitch / 2");
  verdict found = assert_fails("its top does not follow the view");
  assert_near(found.measures[GUN_MISS], 30, 1);
  add_rule("rig.torso.aim = -input.pitch");
  assert_near(assert_fails("its top does not follow the view").measures[GUN_MISS], 120, 1);
  add_rule("rig.torso.aim, rig.legs.pitch = 0, input.pitch");
  assert_fails("aiming or firing moves its feet");
}

static void a_shot_must_play_over_the_run(void **state) {
  (void)state;
  split_with_two_guns();
  add_rule("if require('md25').within(input.fire, 1) then rig.legs:play('stand') end");
  assert_fails("aiming or firing moves its feet");
  add_rule("if input.forward > 0 then rig.torso:play('aimW') end");
  assert_fails("it does not fire while it runs");
  add_rule("if input.dead then rig.legs:play('run') end");
  assert_fails("the split does not play");
}

// No point of the body keeps its place on such a gun, even in the original.
static void another_players_gun_need_only_stay_near(void **state) {
  (void)state;
  copy_file(sydney, "player/tris.md2");
  write_gun("player/weapon.md2", "assimp/faerie.md2", 198, NULL);
  assert_int_equal(md25("split player -o split").status, 0);
  assert_int_equal(judged().tests[TEST_AIMS].result, PASSED);
  spoil("x_weapon", lift_40);
  assert_fails("a gun leaves its hand");
}

static void an_open_waist_fails(void **state) {
  (void)state;
  split_with_two_guns();
  static const char *const upper[] = {"u_tris", "h_tris", "x_weapon", "x_railgun"};
  for (int i = 0; i < COUNT_OF(upper); i++) spoil(upper[i], lift_1);
  assert_near(assert_fails("its waist or neck opens").measures[SEAM_GAP], PERCENT(1), 0.4);
}

static void any_gun_that_leaves_the_hand_fails(void **state) {
  (void)state;
  split_with_two_guns();
  spoil("x_railgun", shift_8);
  assert_contains(assert_fails("a gun leaves its hand").tests[TEST_AIMS].detail, "with railgun");
  add_rule("rig.weapon.hidden = true");
  assert_fails("a gun is missing");
}

static void a_gun_that_hangs_over_the_corpse_fails(void **state) {
  (void)state;
  split_with_two_guns();
  add_rule("rig.weapon.hidden = input.dead");
  assert_int_equal(judged().tests[TEST_AIMS].result, PASSED);
  add_rule("if input.dead then rig.weapon.hidden = false end");
  spoil_poses("x_weapon", lift_40, true);
  assert_fails("a gun hangs in the air after death");
}

static void a_spike_or_a_swelling_is_measured(void **state) {
  (void)state;
  split_with_two_guns();
  spoil("h_tris", pull_out_one);
  verdict found = judged();
  assert_int_equal(found.tests[TEST_AIMS].result, FAILED);
  assert_in_range((int)found.measures[LONGEST_STRETCH], (int)PERCENT(15), (int)PERCENT(21));
  assert_int_equal(md25("split player -o split --force").status, 0);
  spoil("h_tris", swell);
  assert_true(judged().measures[STRETCHED_AREA] > 20);
}

static void a_lost_part_fails(void **state) {
  (void)state;
  split_with_two_guns();
  spoil("h_tris", lift_1);
  copy_file("split/x_weapon.md2", "split/h_tris.md2");
  assert_fails("the split lacks some of its surface");
}

static bool is_in_head(vec3s centre) {
  return centre.z > 23;
}

static void a_loose_head_must_stay_on(void **state) {
  (void)state;
  write_altered("player/tris.md2", sydney, (alteration){.loosens = is_in_head});
  split_with_two_guns();
  assert_int_equal(judged().tests[TEST_AIMS].result, PASSED);
  spoil("h_tris", shift_8);
  spoil("h_tris", shift_8);
  assert_fails("a loose piece comes away");
}

static void what_the_artist_built_in_is_no_tear(void **state) {
  (void)state;
  static const int builds[] = {DOLL_FLYING_FIST, DOLL_SLIDE, DOLL_DIAPHRAGM};
  for (int i = 0; i < COUNT_OF(builds); i++) {
    write_doll("player", builds[i]);
    md25_ok("split player -o split --force");
    host owner;
    performer original, split;
    verdict found = {0};
    assert_true(host_open(&owner, NULL, 0));
    assert_true(performer_open(&original, &owner, "./player", false));
    assert_true(performer_open(&split, &owner, "./split", false));
    likeness like = likeness_find(&original, &split);
    judge_tears(&split, &like, &found);
    assert_true(like.kept_area > 0.99F && found.measured[SEAM_GAP]);
    assert_int_not_equal(found.tests[TEST_AIMS].result, FAILED);
    likeness_free(&like);
    performer_close(&split);
    performer_close(&original);
    host_close(&owner);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_sound_split_passes),
      TEST(wrong_aiming_fails),
      TEST(a_shot_must_play_over_the_run),
      TEST(another_players_gun_need_only_stay_near),
      TEST(an_open_waist_fails),
      TEST(any_gun_that_leaves_the_hand_fails),
      TEST(a_gun_that_hangs_over_the_corpse_fails),
      TEST(a_spike_or_a_swelling_is_measured),
      TEST(a_lost_part_fails),
      TEST(a_loose_head_must_stay_on),
      TEST(what_the_artist_built_in_is_no_tear),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
