// Loading, blending and skinning.
#include "bench.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { CROWD = 1000, HOT_REPEATS = 100 };

// ---- Loading -----------------------------------------------------------------------------------

enum { LOADS = 8 };

static void load_model(void *unused) {
  (void)unused;
  for (int i = 0; i < LOADS; i++) md25_character_free(load_or_give_up(SYDNEY));
}

static void copy_file(void *copy) {
  for (int i = 0; i < LOADS; i++) {
    md25_file file = file_in_memory(SYDNEY);
    memcpy(copy, file.bytes, file.size);
  }
}

void measure_loading(void) {
  size_t file_size = file_in_memory(SYDNEY).size;
  void *copy = allocate(file_size, 1);
  runner runners[] = {{load_model, NULL, LOADS, 0}, {copy_file, copy, LOADS, 0}};
  race(runners, COUNT_OF(runners), 1.5, false);
  double load = runners[0].seconds * 1e6, copying = runners[1].seconds * 1e6;
  record("load sydney.md2: times a memcpy of the file", load, copying, "us", load / copying,
         AT_MOST, 25);
  free(copy);

  size_t before = heap_in_use();
  md25_character *character = load_or_give_up(SYDNEY);
  double kept = (double)(heap_in_use() - before) / 1024, stored = (double)file_size / 1024;
  record("load sydney.md2: memory, times the file's size", kept, stored, "KiB", kept / stored,
         AT_MOST, 2.3);
  md25_character_free(character);
}

static void load_steadied(void *unused) {
  (void)unused;
  md25_character_options options = {.size = sizeof options, .no_skins = true, .steady = true};
  md25_character_free(md25_character_load(&bench_host, SYDNEY, &options));
}

void measure_steadying(void) {
  runner runners[] = {{load_steadied, NULL, 1, 0}, {load_model, NULL, LOADS, 0}};
  race(runners, COUNT_OF(runners), 1, false);
  double steadied = runners[0].seconds * 1e3, plain = runners[1].seconds * 1e3;
  record("load sydney.md2 with the cure for wobble: milliseconds", steadied, plain, "ms", steadied,
         AT_MOST, 50);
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

static void blend_parts(void *context) {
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
  size_t vertices = (size_t)b->parts->mesh->vertex_count;
  for (size_t i = 0; i < (size_t)b->count; i++)
    memcpy(b->out + i * vertices, b->out + CROWD * vertices, vertices * sizeof *b->out);
}

// Each part blends pairs of neighbouring poses, which start within the first `range`.
static md25_part *make_parts(const md25_mesh *mesh, int weights, int range) {
  md25_part *parts = allocate(CROWD, sizeof *parts);
  for (int i = 0; i < CROWD; i++) {
    parts[i] = (md25_part){.mesh = mesh, .weight_count = weights};
    for (int k = 0; k < weights; k++)
      parts[i].weights[k] =
          (md25_weight){(i * 37 + k / 2 * 71) % range + k % 2, 1 / (float)weights};
  }
  return parts;
}

static void measure_hot(const md25_mesh *mesh, md25_vertex *out) {
  md25_part *parts = make_parts(mesh, 2, 4);
  blending portable = {parts, HOT_REPEATS, out, true, PORTABLE},
           avx2 = {parts, HOT_REPEATS, out, true, AVX2},
           sse2 = {parts, HOT_REPEATS, out, true, SSE2_OR_NEON};
  runner runners[] = {{blend_parts, &portable, HOT_REPEATS, 0},
                      {blend_parts, &avx2, HOT_REPEATS, 0},
                      {blend_parts, &sse2, HOT_REPEATS, 0}};
  race(runners, COUNT_OF(runners), 1.5, false);
  double plain = runners[0].seconds * 1e9, wide = runners[1].seconds * 1e9,
         narrow = runners[2].seconds * 1e9;
  record("blend 2 poses, hot, AVX2: times as fast as the portable kernel", wide, plain, "ns",
         plain / wide, cap_kernel(AVX2) ? AT_LEAST : REPORTED, 12);
  record("blend 2 poses, hot, SSE2: times as fast as the portable kernel", narrow, plain, "ns",
         plain / narrow, AT_LEAST, 7);
  free(parts);
}

static void measure_crowd(const md25_mesh *mesh, md25_vertex *out) {
  md25_part *twos = make_parts(mesh, 2, mesh->pose_count - 1),
            *fours = make_parts(mesh, 4, mesh->pose_count - 1);
  blending two = {twos, CROWD, out, false, AVX2}, four = {fours, CROWD, out, false, AVX2};
  runner runners[] = {
      {copy_output, &two, CROWD, 0}, {blend_parts, &two, CROWD, 0}, {blend_parts, &four, CROWD, 0}};
  race(runners, COUNT_OF(runners), 2, false);
  double copy = runners[0].seconds * 1e9, of_two = runners[1].seconds * 1e9,
         of_four = runners[2].seconds * 1e9;
  goal kind = cap_kernel(AVX2) ? AT_MOST : REPORTED;
  record("blend 1000 actors, 2 poses, AVX2: times a memcpy", of_two, copy, "ns", of_two / copy,
         kind, 1.25);
  record("blend 1000 actors, 4 poses, AVX2: times a memcpy", of_four, copy, "ns", of_four / copy,
         kind, 1.5);
  free(twos);
  free(fours);
}

void measure_blending(void) {
  md25_character *sydney = load_or_give_up(SYDNEY);
  const md25_mesh *mesh = md25_character_part(sydney, 0)->mesh;
  md25_vertex *out = allocate((CROWD + 1) * (size_t)mesh->vertex_count, sizeof *out);
  measure_hot(mesh, out);
  measure_crowd(mesh, out);
  free(out);
  md25_character_free(sydney);
}

// ---- Skinning ----------------------------------------------------------------------------------

void measure_skinning(void) {
  md25_character *fixit = load_or_give_up(ASSIMP_MODELS "/../IQM/mrfixit.iqm");
  md25_world *world = md25_world_create(&bench_host);
  md25_actor actor = md25_actor_create(world, md25_rules_load(world, fixit, NULL), 1);
  md25_pose *pose = allocate(1, sizeof *pose);
  md25_world_step(world, 0);
  pose->size = sizeof *pose;
  md25_actor_pose(world, actor, 1.23, MD25_THIRD_PERSON, pose);
  md25_part parts[20];
  for (int i = 0; i < COUNT_OF(parts); i++) parts[i] = pose->parts[0];
  md25_vertex *out = allocate((size_t)parts->mesh->vertex_count, sizeof *out);
  blending best = {parts, COUNT_OF(parts), out, true, AVX2},
           portable = {parts, COUNT_OF(parts), out, true, PORTABLE};
  runner runners[] = {{blend_parts, &best, COUNT_OF(parts), 0},
                      {blend_parts, &portable, COUNT_OF(parts), 0}};
  race(runners, COUNT_OF(runners), 1, false);
  double ours = runners[0].seconds * 1e6, plain = runners[1].seconds * 1e6;
  record("skin mrfixit.iqm: times as fast as the portable kernel", ours, plain, "us", plain / ours,
         AT_LEAST, 3);
  free(out);
  free(pose);
  md25_world_destroy(world);
  md25_character_free(fixit);
}
