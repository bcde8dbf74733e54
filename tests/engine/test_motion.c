// What the scene editor measures: steps, seams, proposed cuts, the moving floor and the ghost.
#include "measure/cuts.h"
#include "measure/geometry.h"
#include "measure/stride.h"
#include "support/box.h"
#include "support/lone_model.h"
#include "support/mannequin.h"
#include "support/test.h"
#include "workbench/preview_aids.h"

#define OPENARENA "/usr/share/games/openarena/baseoa/pak2-players.pk3"

static const md25_api *api;

static motion kept_motion(const md25_mesh *mesh) {
  motion moves = motion_of_mesh(api, mesh);
  keep(moves.points);
  keep(moves.steps);
  return moves;
}

static const md25_scene *scene_named(const lone_model *model, const char *name) {
  const md25_scene *scene = NULL;
  for (int i = 0; (scene = api->character_scene(model->character, 0, i)); i++) {
    if (strcmp(scene->name, name) == 0) break;
  }
  assert_non_null(scene);
  return scene;
}

// ---- Steps and seams ---------------------------------------------------------------------------

static void a_step_is_the_mean_distance_that_the_vertices_go(void **state) {
  (void)state;
  lone_model model = lone_model_load(NULL, "assimp/sydney.md2");
  const md25_mesh *mesh = model.mesh;
  motion moves = kept_motion(mesh);
  for (int pose = 0; pose + 1 < mesh->pose_count; pose++) {
    float sum = 0;
    for (int i = 0; i < mesh->vertex_count; i++)
      sum += glms_vec3_distance(stored_position(mesh, pose, i), stored_position(mesh, pose + 1, i));
    assert_near(moves.steps[pose], sum / (float)mesh->vertex_count, 0.001);
  }
  lone_model_free(&model);
}

static seam_kind seam_of(const lone_model *model, const motion *moves, const char *name) {
  const md25_scene *scene = scene_named(model, name);
  return motion_seam(moves, scene->first, scene->count).kind;
}

static void a_run_loops_and_a_death_does_not(void **state) {
  (void)state;
  static const char *const players[] = {"assimp/sydney.md2", "assimp/faerie.md2"};
  for (int i = 0; i < COUNT_OF(players); i++) {
    lone_model model = lone_model_load(NULL, players[i]);
    motion moves = kept_motion(model.mesh);
    assert_int_equal(seam_of(&model, &moves, "run"), SEAM_SMOOTH);
    assert_int_equal(seam_of(&model, &moves, "crouch_walk"), SEAM_SMOOTH);
    assert_int_equal(seam_of(&model, &moves, "death_a"), SEAM_JUMPS);
    assert_int_equal(seam_of(&model, &moves, "death_c"), SEAM_JUMPS);
    lone_model_free(&model);
  }
}

// A model of one point, which is at these places along X.
static motion motion_along(const float *places, int count) {
  motion moves = {keep(allocate((size_t)count, sizeof(vec3s))), 1, count, .size = 50,
                  .steps = keep(allocate((size_t)count, sizeof(float)))};
  for (int i = 0; i < count; i++) moves.points[i].x = places[i];
  for (int i = 0; i + 1 < count; i++) moves.steps[i] = fabsf(places[i + 1] - places[i]);
  return moves;
}

static void each_kind_of_seam_is_told_apart(void **state) {
  (void)state;
  static const float places[] = {0, 2, 4, 6, 4, 2, 0, 0, 0};
  motion moves = motion_along(places, COUNT_OF(places));
  assert_int_equal(motion_seam(&moves, 0, 6).kind, SEAM_SMOOTH);
  assert_int_equal(motion_seam(&moves, 0, 7).kind, SEAM_REPEATS);
  assert_int_equal(motion_seam(&moves, 6, 3).kind, SEAM_STILL);
  assert_int_equal(motion_seam(&moves, 3, 7).kind, SEAM_STILL); // it runs off the end
  loop_seam half = motion_seam(&moves, 0, 4);
  assert_int_equal(half.kind, SEAM_JUMPS);
  assert_near(half.jump, 6, 0);
  assert_near(half.usual_step, 2, 0);
}

// ---- Cuts --------------------------------------------------------------------------------------

// Also checks that the scenes hold each pose once.
static const char *list_of(proposal cuts, int pose_count) {
  const char *list = "";
  int next = 0;
  for (const proposed_scene *cut = keep(cuts.scenes); cut < cuts.scenes + cuts.count; cut++) {
    assert_int_equal(cut->first, next);
    assert_true(cut->count > 0);
    next += cut->count;
    list = FORMAT("%s%s %d+%d%s|", list, cut->name, cut->first, cut->count, cut->loop ? " o" : "");
  }
  assert_int_equal(next, pose_count);
  return list;
}

static void cuts_fall_at_a_leap_and_where_a_loop_closes(void **state) {
  (void)state;
  static const float places[] = {0, 1, 2, 3, 4, 30, 32, 34, 32, 31, 27, 23, 19, 15};
  motion moves = motion_along(places, COUNT_OF(places));
  assert_string_equal(list_of(cuts_from_motion(&moves), moves.pose_count), " 0+5| 5+5 o| 10+4|");
  motion one = motion_along(places, 1);
  assert_string_equal(list_of(cuts_from_motion(&one), 1), " 0+1 o|");
}

static const char *cuts_if_named(const char *const names[4]) {
  write_box("box.md2", "box.tga");
  lone_model model = lone_model_load(NULL, "box.md2");
  motion moves = kept_motion(model.mesh);
  md25_stored_pose poses[4] = {0};
  for (int i = 0; i < 4; i++) SDL_strlcpy(poses[i].name, names[i], sizeof poses[i].name);
  proposal cuts = cuts_propose(&(md25_mesh){.poses = poses, .pose_count = 4}, &moves);
  lone_model_free(&model);
  return list_of(cuts, 4);
}

static void names_are_used_only_if_they_tell_something(void **state) {
  (void)state;
  assert_string_equal(cuts_if_named((const char *[]){"run1", "run2", "run3", "dead"}),
                      "run 0+3|dead 3+1 o|");
  assert_string_equal(cuts_if_named((const char *[]){"DA00", "WB00", "WB01F", "WB02"}),
                      "DA00 0+1 o|WB 1+3|");
  assert_string_equal(cuts_if_named((const char *[]){"f1", "f2", "f3", "f4"}), " 0+4|");
  assert_string_equal(cuts_if_named((const char *[]){"", "", "", ""}), " 0+4|");
  assert_string_equal(cuts_if_named((const char *[]){"a", "b", "c", "d"}), " 0+4|");
}

// Counts of boundaries between scenes.
typedef struct tally {
  int real, proposed, exact;
  int near_real, near_proposed; // those proposed within a pose of a real one, and the reverse
} tally;

// Each array has a spare place at either end.
static void count_cuts(tally *sum, const md25_mesh *mesh, const bool *real) {
  motion moves = kept_motion(mesh);
  proposal cuts = cuts_from_motion(&moves);
  list_of(cuts, mesh->pose_count);
  bool *proposed = keep(allocate((size_t)mesh->pose_count + 1, sizeof *proposed));
  for (int i = 1; i < cuts.count; i++) proposed[cuts.scenes[i].first] = true;
  for (int i = 1; i < mesh->pose_count; i++) {
    sum->real += real[i];
    sum->proposed += proposed[i];
    sum->exact += real[i] && proposed[i];
    sum->near_real += proposed[i] && (real[i - 1] || real[i] || real[i + 1]);
    sum->near_proposed += real[i] && (proposed[i - 1] || proposed[i] || proposed[i + 1]);
  }
}

static void assert_scores(tally sum, double precision, double recall) {
  print_message("%d real cuts and %d proposed: %d exact; within a pose, %d right and %d found\n",
                sum.real, sum.proposed, sum.exact, sum.near_real, sum.near_proposed);
  assert_true(sum.exact > precision * sum.proposed);
  assert_true(sum.exact > recall * sum.real);
}

// Egoboo's actions are two letters. Quake 2's scenes are a word, and for some a hundreds digit.
static size_t length_of_action(const char *name) {
  size_t word = strcspn(name, "0123456789");
  return word + (strspn(name + word, "0123456789") == 3);
}

static void cuts_by_motion_agree_with_pose_names(void **state) {
  (void)state;
  static const char *const held_out[] = {
      "irrlicht/faerie.md2", "egoboo/players/soldier.obj/tris.md2",
      "egoboo/work_in_progress/cyclops.obj/tris.md2", "egoboo/monsters/shufflingheap.obj/tris.md2"};
  const char *corpus = getenv("MD25_CORPUS");
  if (!corpus || !*corpus) corpus = TEST_SOURCE_FOLDER "/../shared/corpus";
  if (!exists(FORMAT("%s/egoboo", corpus))) skip();
  tally sum = {0};
  for (int i = 0; i < COUNT_OF(held_out); i++) {
    lone_model model = lone_model_load(NULL, FORMAT("%s/%s", corpus, held_out[i]));
    bool *real = keep(allocate((size_t)model.mesh->pose_count + 1, sizeof *real));
    for (int pose = 1; pose < model.mesh->pose_count; pose++) {
      const char *name = model.mesh->poses[pose].name;
      real[pose] = strncmp(name, model.mesh->poses[pose - 1].name, length_of_action(name)) != 0;
    }
    count_cuts(&sum, model.mesh, real);
    lone_model_free(&model);
  }
  assert_scores(sum, 0.65, 0.43);
}

// A scene of one pose, such as a corpse, is the end of another, and so is not counted.
static void count_cuts_of_half(tally *sum, const char *player, const char *half) {
  lone_model model = lone_model_load(OPENARENA, FORMAT("models/players/%s/%s.md3", player, half));
  int poses = model.mesh->pose_count;
  bool *real = keep(allocate((size_t)poses + 1, sizeof *real));
  const md25_scene *scene = NULL;
  for (int i = 0; (scene = api->character_scene(model.character, 0, i)); i++) {
    if (scene->count > 1) real[scene->first] = real[scene->first + scene->count] = true;
  }
  real[0] = real[poses] = false;
  count_cuts(sum, model.mesh, real);
  lone_model_free(&model);
}

static void cuts_by_motion_agree_with_animation_cfg(void **state) {
  (void)state;
  static const char *const held_out[] = {"assassin", "beret",   "gargoyle", "kyonshi",
                                         "liz",      "major",   "merman",   "sergei",
                                         "skelebot", "smarine", "tony"};
  if (!exists(OPENARENA)) skip();
  tally sum = {0};
  for (int i = 0; i < 2 * COUNT_OF(held_out); i++)
    count_cuts_of_half(&sum, held_out[i / 2], i % 2 ? "upper" : "lower");
  assert_scores(sum, 0.5, 0.22);
}

// ---- Walks -------------------------------------------------------------------------------------

// The lowest points of these lift unevenly, or never rest. But each has two legs that take turns.
static void crouches_and_shuffles_land_twice_and_evenly(void **state) {
  (void)state;
  static const char *const walks[][2] = {{"gargoyle", "LEGS_WALKCR"},
                                         {"gargoyle", "LEGS_BACKCR"},
                                         {"penguin", "LEGS_BACKWALK"},
                                         {"kyonshi", "LEGS_RUN"},
                                         {"smarine", "LEGS_WALK"}};
  if (!exists(OPENARENA)) skip();
  for (int i = 0; i < COUNT_OF(walks); i++) {
    lone_model model =
        lone_model_load(OPENARENA, FORMAT("models/players/%s/lower.md3", walks[i][0]));
    const md25_scene *scene = scene_named(&model, walks[i][1]);
    stride found = stride_of_scene(api, model.mesh, scene);
    assert_int_equal(found.footstep_count, 2);
    assert_near(found.footsteps[1] - found.footsteps[0], scene->count / 2.0, 1);
    assert_near(found.way.x, strstr(scene->name, "BACK") ? 1 : -1, 0.1);
    lone_model_free(&model);
  }
}

// ---- The floor and the ghost -------------------------------------------------------------------

static vec3s first_corner(const md25_part *part) {
  const md25_vertex *vertex = keep(geometry_part_vertices(api, part));
  return (vec3s){{vertex->position[0], vertex->position[1], vertex->position[2]}};
}

// The box slides 10 units along +X in each pose, as a planted foot would in a walk backwards.
static void the_floor_keeps_up_with_a_planted_foot(void **state) {
  (void)state;
  write_box("box.md2", "box.tga");
  lone_model model = lone_model_load(NULL, "box.md2");
  mat4s turned = glms_scale_uni(glms_rotate_make(0.7F, GLMS_ZUP), 2);
  posed_actor *shown = keep(allocate(1, sizeof *shown));
  lone_model_pose(&model, 0, turned, &shown->pose);
  vec3s planted = first_corner(shown->pose.parts);
  lone_model_pose(&model, 3, turned, &shown->pose);
  preview_move_floor(shown, 0, (vec2s){{1, 0}}, 30);
  vec3s later = first_corner(shown->pose.parts);
  for (int axis = 0; axis < 3; axis++)
    assert_near(shown->position[axis] + later.raw[axis], planted.raw[axis], 0.01);

  md25_pose *ghost = keep(allocate(1, sizeof *ghost));
  preview_ghost(ghost, &shown->pose, 0, 0);
  assert_int_equal(ghost->part_count, 1);
  assert_near(glms_vec3_distance(first_corner(ghost->parts), planted), 0, 0.01);
  preview_ghost(ghost, &shown->pose, 0, 4);
  assert_int_equal(ghost->part_count, 0);
  lone_model_free(&model);
}

int main(void) {
  api = md25_plugin(MD25_API_VERSION);
  const struct CMUnitTest tests[] = {
      TEST(a_step_is_the_mean_distance_that_the_vertices_go),
      TEST(a_run_loops_and_a_death_does_not),
      TEST(each_kind_of_seam_is_told_apart),
      TEST(cuts_fall_at_a_leap_and_where_a_loop_closes),
      TEST(names_are_used_only_if_they_tell_something),
      TEST(cuts_by_motion_agree_with_pose_names),
      TEST(cuts_by_motion_agree_with_animation_cfg),
      TEST(crouches_and_shuffles_land_twice_and_evenly),
      TEST(the_floor_keeps_up_with_a_planted_foot),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
