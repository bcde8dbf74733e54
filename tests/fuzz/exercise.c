#include "exercise.h"

#include "support/models.h"
#include "support/skeletal_files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char tour[] =
    "return require('md25').rules { input = { scene = 0 }, update = function(rig, input)\n"
    "  rig.body:play(input.scene)\n"
    "  rig.body.aim = 33\n"
    "end }";

static const float paths[][2][3] = {
    {{1, 1, 500}, {2, 2, -500}}, {{-300, 1, 10}, {300, 2, 12}}, {{0, 0, 0}, {40, 90, 95}}};

static volatile uint8_t touched;

void touch(const void *bytes, size_t size) {
  if (size == 0) return;
  uint8_t *copy = memcpy(malloc(size), bytes, size);
  touched = copy[touched % size];
  free(copy);
}

void touch_text(const char *text) {
  if (text) touched = (uint8_t)strlen(text);
}

void use_shape(const md25_shape *shape, const float matrix[16]) {
  for (int i = 0; i < COUNT(paths); i++) {
    md25_hit hit;
    float below, above;
    md25_shape_probe(shape, matrix, paths[i][0], &below, &above);
    md25_shape_sweep(shape, matrix, paths[i][0], paths[i][1], 0, 0, &hit);
    md25_shape_sweep(shape, matrix, paths[i][0], paths[i][1], 16, 56, &hit);
  }
  int count = md25_shape_edges(shape, matrix, NULL, 0);
  md25_line *lines = malloc(count > 0 ? (size_t)count * sizeof *lines : 1);
  assert_int_equal(md25_shape_edges(shape, matrix, lines, count), count);
  free(lines);
}

// What a renderer takes on trust.
static void check_mesh(const md25_mesh *mesh) {
  size_t vertices = (size_t)mesh->vertex_count;
  for (int i = 0; i < mesh->index_count; i++) assert_true(mesh->indices[i] < vertices);
  touch(mesh->texcoords, vertices * 2 * sizeof(float));
  for (int i = 0; i < mesh->surface_count; i++) {
    md25_surface surface = mesh->surfaces[i];
    assert_in_range(surface.first_index, 0, mesh->index_count);
    assert_in_range(surface.index_count, 0, mesh->index_count - surface.first_index);
  }
  for (int i = 0; i < mesh->bone_count; i++) assert_in_range(mesh->bones[i].parent + 1, 0, i);
  for (size_t i = 0; mesh->bone_count > 0 && i < vertices; i++) {
    for (int k = 0; k < 4; k++) assert_true(mesh->rigged[i].bones[k] < mesh->bone_count);
  }
  float motion[3];
  md25_mesh_root_motion(mesh, 0, mesh->pose_count - 1, motion);
}

static void use_skin(const md25_skin *skin) {
  touch_text(skin->image);
  const md25_pixels *pixels = skin->pixels;
  if (pixels) touch(pixels->rgba, (size_t)pixels->width * (size_t)pixels->height * 4);
}

static void assert_finite(const float *values, int count) {
  for (int i = 0; i < count; i++) assert_true(isfinite(values[i]));
}

static void use_part(const md25_part *part) {
  const md25_mesh *mesh = part->mesh;
  for (int i = 0; i < part->weight_count; i++) {
    assert_in_range(part->weights[i].pose, 0, mesh->pose_count - 1);
  }
  int count = mesh->vertex_count;
  md25_vertex *vertices = malloc(count > 0 ? (size_t)count * sizeof *vertices : 1);
  assert_int_equal(md25_part_vertices(part, vertices, count), count);
  for (int i = 0; i < count; i++) assert_finite(vertices[i].position, 3);
  free(vertices);
  assert_finite(part->matrix, 16);
  md25_transform palette[MD25_MAX_BONES];
  md25_part_palette(part, palette, MD25_MAX_BONES);
  md25_part_bounds(part);
  float matrix[16];
  for (int i = 0; md25_mesh_attachment(mesh, i); i++) {
    md25_part_attachment(part, md25_mesh_attachment(mesh, i), matrix);
  }
  for (int i = 0; i < mesh->surface_count; i++) use_skin(&part->skins[i]);
  if (part->shape) use_shape(part->shape, part->matrix);
}

void use_pose(const md25_pose *pose) {
  for (int i = 0; i < pose->part_count; i++) use_part(&pose->parts[i]);
  md25_hit hit;
  for (int i = 0; i < COUNT(paths); i++) md25_pose_ray(pose, paths[i][0], paths[i][1], &hit);
  if (md25_pose_sweep(pose, paths[0][0], paths[0][1], 20, 0, &hit)) md25_pose_zone(pose, &hit);
}

// Returns how many there are.
static int check_scenes(const md25_character *character, int part) {
  int count = 0;
  for (const md25_scene *scene; (scene = md25_character_scene(character, part, count)); count++) {
    touch_text(scene->name);
    assert_true(scene->first >= 0 && scene->count > 0 && scene->fps > 0);
  }
  return count;
}

static bool play(md25_world *world, const md25_character *character, md25_rules *rules) {
  enum { STEPS = 3 };
  static md25_pose pose = {.size = sizeof pose};
  md25_actor actor = md25_actor_create(world, rules, 1);
  int last_scene = check_scenes(character, 0) - 1;
  bool played = actor.generation != 0;
  for (int i = 0; played && i < STEPS; i++) {
    int scene = last_scene * i / (STEPS - 1);
    md25_actor_set_number(world, actor, md25_world_input(world, "scene"), scene);
    md25_actor_set_number(world, actor, md25_world_input(world, "forward"), 200 * i);
    played = md25_world_step(world, 0.7 * i);
    for (int k = 0; md25_world_cue(world, k); k++) touch_text(md25_world_cue(world, k)->name);
    md25_view view = i == 0 ? MD25_FIRST_PERSON : MD25_THIRD_PERSON;
    if (md25_actor_pose(world, actor, 0.7 * i + 0.03, view, &pose)) use_pose(&pose);
    md25_actor_pose(world, actor, 0.7 * i - 0.3, view, &pose);
    md25_actor_bounds(world, actor, &(md25_box){0});
  }
  return played;
}

static bool load_and_play(const char *path, const char *rules_path) {
  const md25_character_options options = {.size = sizeof options, .thorough = true};
  md25_character *character = md25_character_load(&fuzz_host, path, &options);
  const md25_part_info *part;
  for (int i = 0; character && (part = md25_character_part(character, i)); i++) {
    if (part->mesh) check_mesh(part->mesh);
  }
  md25_world *world = character ? md25_world_create(&fuzz_host) : NULL;
  md25_rules *rules = world ? md25_rules_load(world, character, rules_path) : NULL;
  bool played = rules && play(world, character, rules);
  md25_world_destroy(world);
  md25_character_free(character);
  assert_true(played || error_count > 0);
  return played;
}

bool use_model(const char *path) {
  put_text("tour.lua", tour);
  return load_and_play(path, "tour.lua");
}

bool use_character(const char *path) {
  return load_and_play(path, NULL);
}

md25_character *load_mixed_character(void) {
  draft rigged = make_iqm();
  put_bytes("c/m.iqm", rigged.bytes, (size_t)rigged.size);
  put_blob("c/g.md2", make_md2(12, NULL));
  put_text("c/g.md2.framegroups", "2 2 20 1 aim // @aim 3 @cue 1 step\n"
                                  "6 4 30 1 idle // @tail 2 @cue 0 a\n"
                                  "9 3 10 0 die // @whole @reverse @cue 2 thud\n");
  put_text("c/character.lua",
           "return { parts = { { name = 'body', model = 'm.iqm' },\n"
           "{ name = 'top', parent = 'body', bones = 'arm', spine = { 'arm' } },\n"
           "{ name = 'gun', model = 'g.md2', models = { axe = 'g.md2' }, parent = 'top' },\n"
           "{ name = 'hands', model = 'g.md2', view = 'first' } } }");
  md25_character *character = md25_character_load(&fuzz_host, "c", NULL);
  assert_non_null(character);
  return character;
}
