// Loading, blending and skinning.
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LOADS = 8, HOT_REPEATS = 100 };

// ---- Loading -----------------------------------------------------------------------------------

static void timed_loads(void *path) {
  for (int i = 0; i < LOADS; i++) md25_character_free(load_or_give_up(path));
}

typedef struct copying {
  md25_file file;
  void *to;
} copying;

static void copy_file(void *context) {
  const copying *copy = context;
  for (int i = 0; i < LOADS; i++) memcpy(copy->to, copy->file.bytes, copy->file.size);
}

result measure_loading(const char *subject) {
  md25_file file = file_in_memory(subject);
  copying copy = {file, allocate(file.size, 1)};
  runner runners[] = {{.run = timed_loads, .context = (void *)subject, .items = LOADS},
                      {.run = copy_file, .context = &copy, .items = LOADS}};
  race(runners, COUNT_OF(runners), 0.7);
  free(copy.to);
  return (result){runners[0].ns / 1e3, "us", runners[0].ns / runners[1].ns};
}

result measure_model_memory(const char *subject) {
  md25_character *character = load_or_give_up(subject);
  size_t held = heap_in_use();
  md25_character_free(character);
  double bytes = (double)(held - heap_in_use());
  return (result){bytes / 1024, "KiB", bytes / (double)file_in_memory(subject).size};
}

static void timed_steadying(void *path) {
  md25_character_options options = {.size = sizeof options, .no_skins = true, .steady = true};
  md25_character_free(md25_character_load(&bench_host, path, &options));
}

result measure_steadying(const char *subject) {
  runner load = {.run = timed_steadying, .context = (void *)subject, .items = 1};
  race(&load, 1, 0.3);
  return (result){load.ns / 1e6, "ms", load.ns / 1e6};
}

// ---- Blending ----------------------------------------------------------------------------------

// Parts that are blended one after another, each into its own buffer unless `hot`.
typedef struct blending {
  const md25_part *parts;
  int count;
  md25_vertex *out;
  bool hot;
  kernel_cap kernel;
} blending;

static void timed_blends(void *context) {
  const blending *b = context;
  int vertices = b->parts->mesh->vertex_count;
  cap_kernel(b->kernel);
  for (int i = 0; i < b->count; i++)
    md25_part_vertices(&b->parts[i], b->out + (b->hot ? 0 : i * vertices), vertices);
  cap_kernel(AVX2);
}

// From one hot buffer to each actor's own.
static void copy_output(void *context) {
  const blending *b = context;
  size_t vertices = (size_t)b->parts->mesh->vertex_count, count = (size_t)b->count;
  for (size_t i = 0; i < count; i++)
    memcpy(b->out + i * vertices, b->out + count * vertices, vertices * sizeof *b->out);
}

// Each part blends pairs of neighbouring poses, which start within the first `range`.
static md25_part *make_parts(const md25_mesh *mesh, int weights, int range) {
  md25_part *parts = allocate(USUAL_CROWD, sizeof *parts);
  for (int i = 0; i < USUAL_CROWD; i++) {
    parts[i] = (md25_part){.mesh = mesh, .weight_count = weights};
    for (int k = 0; k < weights; k++)
      parts[i].weights[k] =
          (md25_weight){(i * 37 + k / 2 * 71) % range + k % 2, 1 / (float)weights};
  }
  return parts;
}

// Room for some parts' vertices and one more's, all written to.
static md25_vertex *make_output(const md25_mesh *mesh, int parts) {
  size_t count = (size_t)(parts + 1) * (size_t)mesh->vertex_count;
  return memset(allocate(count, sizeof(md25_vertex)), 1, count * sizeof(md25_vertex));
}

static result race_portable_kernel(const md25_part *parts, int count, kernel_cap kernel) {
  // The pages after the output are never touched, so a prefetch that strays there shows.
  md25_vertex *out = allocate(USUAL_CROWD * (size_t)parts->mesh->vertex_count, sizeof *out);
  blending ours = {parts, count, out, true, kernel}, portable = {parts, count, out, true, PORTABLE};
  runner runners[] = {{.run = timed_blends, .context = &ours, .items = count},
                      {.run = timed_blends, .context = &portable, .items = count}};
  race(runners, COUNT_OF(runners), 0.5);
  free(out);
  return (result){runners[0].ns, "ns", runners[1].ns / runners[0].ns};
}

result measure_hot_blend(const char *subject) {
  kernel_cap kernel = strcmp(subject, "AVX2") == 0 ? AVX2 : SSE2_OR_NEON;
  if (kernel == AVX2 && !cap_kernel(AVX2)) return (result){.cost = NAN};
  md25_character *sydney = load_or_give_up(SYDNEY);
  md25_part *parts = make_parts(md25_character_part(sydney, 0)->mesh, 2, 4);
  result blend = race_portable_kernel(parts, HOT_REPEATS, kernel);
  free(parts);
  md25_character_free(sydney);
  return blend;
}

result measure_crowd_blend(const char *subject) {
  md25_character *sydney = load_or_give_up(SYDNEY);
  const md25_mesh *mesh = md25_character_part(sydney, 0)->mesh;
  md25_part *parts = make_parts(mesh, (int)strtol(subject, NULL, 10), mesh->pose_count - 1);
  blending all = {parts, USUAL_CROWD, make_output(mesh, USUAL_CROWD), false, AVX2};
  runner runners[] = {{.run = timed_blends, .context = &all, .items = USUAL_CROWD},
                      {.run = copy_output, .context = &all, .items = USUAL_CROWD}};
  race(runners, COUNT_OF(runners), 1);
  free(all.out);
  free(parts);
  md25_character_free(sydney);
  return (result){runners[0].ns, "ns", runners[0].ns / runners[1].ns};
}

// ---- Skinning ----------------------------------------------------------------------------------

result measure_skinning(const char *subject) {
  static md25_pose pose = {.size = sizeof pose};
  md25_character *character = load_or_give_up(subject);
  md25_world *world = md25_world_create(&bench_host);
  md25_actor actor = md25_actor_create(world, md25_rules_load(world, character, NULL), 1);
  md25_world_step(world, 0);
  md25_actor_pose(world, actor, 1.23, MD25_THIRD_PERSON, &pose);
  md25_part parts[20];
  for (int i = 0; i < COUNT_OF(parts); i++) parts[i] = pose.parts[0];
  result skinning = race_portable_kernel(parts, COUNT_OF(parts), AVX2);
  md25_world_destroy(world);
  md25_character_free(character);
  return skinning;
}
