// Attachments placed by a click: the line that each gets is loaded, and must put it there.
#include "measure/geometry.h"
#include "mod/attachment_line.h"
#include "support/box.h"
#include "support/lone_model.h"
#include "support/test.h"
#include "workbench/editor/attachment_history.h"

#define OPENARENA "/usr/share/games/openarena/baseoa/pak2-players.pk3"

static const md25_api *api;

static int random_below(int limit) {
  static uint32_t seed = 25;
  seed = seed * 1664525 + 1013904223;
  return (int)(seed >> 16) % limit;
}

static md25_pose *posed(const lone_model *model, int stored_pose, mat4s matrix) {
  md25_pose *pose = keep(allocate(1, sizeof *pose));
  lone_model_pose(model, stored_pose, matrix, pose);
  return pose;
}

// Casts rays through the model's middle until one hits.
static md25_hit click_somewhere(const md25_pose *pose) {
  sphere bounds = geometry_pose_bounds(api, pose);
  md25_hit hit = {0};
  for (int tries = 0; tries < 1000; tries++) {
    vec3s ends[2];
    for (int i = 0; i < 6; i++) ends[i / 3].raw[i % 3] = (float)random_below(201) / 100 - 1;
    vec3s from = glms_vec3_muladds(glms_vec3_normalize(ends[0]), 2 * bounds.radius, bounds.centre);
    vec3s to = glms_vec3_muladds(ends[1], bounds.radius, bounds.centre);
    if (api->pose_ray(pose, from.raw, to.raw, &hit)) return hit;
  }
  fail_msg("no ray hit the model");
  return hit;
}

static mat4s loaded_place(const md25_pose *pose, const char *name) {
  mat4s matrix = GLMS_MAT4_ZERO;
  assert_true(api->part_attachment(pose->parts, name, (float *)&matrix));
  return matrix;
}

static void assert_same_place(mat4s one, mat4s other, float size) {
  for (int i = 0; i < 4; i++)
    assert_near(glms_vec4_distance(one.col[i], other.col[i]), 0, i < 3 ? 0.005 : size / 1000);
}

// The loaded attachment is where the click was, with the part's axes. In other poses, and between
// them, it is where the preview showed it.
static void assert_click_loads(const lone_model *model, const char *path, const char *name) {
  mat4s matrix = glms_rotate_z(glms_translate_make((vec3s){{5, -7, 2}}), (float)random_below(7));
  int poses = model->mesh->pose_count, clicked = random_below(poses), other = random_below(poses);
  md25_pose *pose = posed(model, clicked, matrix);
  float size = geometry_pose_bounds(api, pose).radius;
  md25_hit hit = click_somewhere(pose);
  placed_attachment placed = {0};
  SDL_strlcpy(placed.name, name, sizeof placed.name);
  assert_true(attachment_place(&placed, api, pose, &hit));

  attachment_line line = attachment_line_make(&placed, model->owner, path);
  assert_true(line.is_file);
  write_text(line.file, line.lua);
  lone_model loaded = lone_model_load(NULL, "folder");
  md25_pose *again = posed(&loaded, clicked, matrix);
  mat4s wanted = matrix, previewed;
  wanted.col[3] = (vec4s){{hit.position[0], hit.position[1], hit.position[2], 1}};
  assert_same_place(loaded_place(again, name), wanted, size);
  for (int i = 0; i < 2; i++) {
    md25_part *part = (i ? pose : again)->parts;
    part->weights[0] = (md25_weight){other, 0.75F};
    part->weights[1] = (md25_weight){SDL_min(other + 1, poses - 1), 0.25F};
    part->weight_count = 2;
  }
  assert_true(attachment_locate(&placed, api, pose, &previewed));
  assert_same_place(loaded_place(again, name), previewed, size);
  lone_model_free(&loaded);
  assert_int_equal(remove(line.file), 0);
  attachment_line_free(&line);
}

static void assert_clicks_load(const char *path) {
  static const char *const names[] = {"muzzle", "end", "left \"eye\"", "2nd"};
  lone_model model = lone_model_load(NULL, path);
  for (int i = 0; i < 12; i++) assert_click_loads(&model, path, names[i % COUNT_OF(names)]);
  lone_model_free(&model);
}

static void clicks_on_an_md2_load(void **state) {
  (void)state;
  copy_file("assimp/sydney.md2", "folder/monster.md2");
  assert_clicks_load("folder/monster.md2");
}

static void clicks_on_an_md3_load(void **state) {
  (void)state;
  if (!exists(OPENARENA)) skip();
  run_script("python3 -c 'import sys, zipfile; "
             "zipfile.ZipFile(sys.argv[1]).extract(sys.argv[2])' " OPENARENA
             " models/players/major/upper.md3");
  copy_file("models/players/major/upper.md3", "folder/monster.md3");
  assert_clicks_load("folder/monster.md3");
}

static void clicks_on_a_skeletal_model_load(void **state) {
  (void)state;
  copy_file(TEST_ASSIMP_FOLDER "/../IQM/mrfixit.iqm", "folder/monster.iqm");
  assert_clicks_load("folder/monster.iqm");
}

static void write_character(const char *model, const char *entry) {
  write_text("folder/character.lua",
             FORMAT("return { layout = false, parts = { { name = 'body', model = '%s' } },\n"
                    "  attachments = {\n%s\n} }\n",
                    model, entry));
}

// The box only slides, by 10 units a pose, so a point on it must do just that.
static void an_entry_for_an_existing_file_follows_the_surface(void **state) {
  (void)state;
  write_character("box.md2", "");
  write_box("folder/box.md2", "box.tga");
  lone_model model = lone_model_load(NULL, "folder");
  md25_pose *pose = posed(&model, 1, GLMS_MAT4_IDENTITY);
  md25_hit hit;
  assert_true(api->pose_ray(pose, (float[]){99, 2, 7}, (float[]){0, 2, 7}, &hit));
  placed_attachment placed = {0};
  assert_true(attachment_place(&placed, api, pose, &hit));
  attachment_line line = attachment_line_make(&placed, model.owner, "folder");
  assert_false(line.is_file);
  assert_contains(line.advice, "folder/character.lua");
  write_character("box.md2", line.lua);
  attachment_line_free(&line);
  lone_model_free(&model);

  model = lone_model_load(NULL, "folder");
  for (int i = 0; i < 4; i++) {
    assert_same_place(loaded_place(posed(&model, i, GLMS_MAT4_IDENTITY), "point"),
                      glms_translate_make((vec3s){{10.0F * (float)(i + 1), 2, 7}}), 10);
  }
  lone_model_free(&model);
}

static void a_mod_gets_a_file_that_adds_and_then_entries_for_it(void **state) {
  (void)state;
  write_box("game/thing/box.md2", "box.tga");
  write_text("game/thing/character.lua",
             "return { layout = false, parts = { { name = 'body', model = 'box.md2' } } }");
  lone_model model = lone_model_load("game", "thing");
  model.owner->mod_root = "mod";
  md25_pose *pose = posed(&model, 0, GLMS_MAT4_IDENTITY);
  md25_hit hit = click_somewhere(pose);
  placed_attachment placed = {.name = "tip"};
  assert_true(attachment_place(&placed, api, pose, &hit));
  for (int saved = 0; saved < 2; saved++) {
    attachment_line line = attachment_line_make(&placed, model.owner, "thing");
    assert_string_equal(line.file, "mod/thing/character.tip.lua");
    assert_int_equal(line.is_file, !saved);
    if (!saved) write_text(line.file, line.lua);
    attachment_line_free(&line);
  }
  lone_model_free(&model);
  assert_contains(md25("tags thing --game game --game mod").out, "tip");
}

static void a_click_after_an_undo_drops_what_was_undone(void **state) {
  (void)state;
  attachment_history history = {0};
  for (int triangle = 1; triangle <= 3; triangle++)
    attachment_history_add(&history, &(placed_attachment){.carrier = triangle});
  history.done -= 2;
  assert_int_equal(attachment_history_now(&history).carrier, 1);
  attachment_history_add(&history, &(placed_attachment){.carrier = 4});
  assert_int_equal(attachment_history_now(&history).carrier, 4);
  assert_int_equal(history.count, 2);
  history.done = 0;
  assert_int_equal(attachment_history_now(&history).carrier, 0);
  free(history.steps);
}

static void a_wrong_entry_is_refused_at_its_line(void **state) {
  (void)state;
  static const char *const cases[][3] = {
      {"box.md2", "triangle = 12", "has only 12; place it again"},
      {"box.md2", "triangle = -1", "a whole number, from 0"},
      {"box.md2", "bone = 'hand'", "has none; give it a triangle"},
      {"box.md2", "offset = { 1, 2, 3 }", "either a triangle or a bone"},
      {"box.md2", "triangle = 1, bone = 'hand'", "either a triangle or a bone"},
      {"box.md2", "triangle = 1, ofset = { 1, 2, 3 }", "offset"},
      {"man.iqm", "triangle = 1", "is skeletal; give it a bone"},
      {"man.iqm", "bone = 'tentacle'", "tentacle"}};
  copy_file(TEST_ASSIMP_FOLDER "/../IQM/mrfixit.iqm", "folder/man.iqm");
  write_box("folder/box.md2", "box.tga");
  for (int i = 0; i < COUNT_OF(cases); i++) {
    write_character(cases[i][0], FORMAT("['%s'] = { tip = { %s } }", cases[i][0], cases[i][1]));
    result ran = md25("tags folder");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "character.lua:3:");
    assert_contains(ran.err, cases[i][2]);
  }
}

int main(void) {
  api = md25_plugin(MD25_API_VERSION);
  const struct CMUnitTest tests[] = {
      TEST(clicks_on_an_md2_load),
      TEST(clicks_on_an_md3_load),
      TEST(clicks_on_a_skeletal_model_load),
      TEST(an_entry_for_an_existing_file_follows_the_surface),
      TEST(a_mod_gets_a_file_that_adds_and_then_entries_for_it),
      TEST(a_click_after_an_undo_drops_what_was_undone),
      TEST(a_wrong_entry_is_refused_at_its_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
