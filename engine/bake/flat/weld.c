#include "bake/flat/weld.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { POSITION_STEPS = 1 << 16, WEIGHT_STEPS = 256 };

typedef struct bind_key {
  int node;
  float inverse[16];
} bind_key;

typedef struct point_key {
  float position[3];
  Uint32 morphs;             // a checksum of what they do to it
  int weights[GLTF_WEIGHTS]; // each has its bind too. Largest first, so that ties have one order
} point_key;

// Two skins of one skeleton have binds that are the same but for their numbers.
static alike match_binds(const gltf *file) {
  bind_key *keys = allocate((size_t)file->bind_count + 1, sizeof *keys);
  for (int i = 0; i < file->bind_count; i++) {
    keys[i].node = file->binds[i].node;
    memcpy(keys[i].inverse, file->binds[i].inverse.raw, sizeof keys[i].inverse);
  }
  alike binds = alike_find(keys, file->bind_count, sizeof *keys);
  free(keys);
  return binds;
}

// For each primitive, the power of two that its positions are rounded to. Those of a skin share
// one. Each rigid mesh has a space, and so a scale, of its own.
static float *choose_grids(const gltf *file) {
  float skinned = 0, *reach = allocate((size_t)file->node_count + 1, sizeof *reach);
  float *grids = allocate((size_t)file->primitive_count + 1, sizeof *grids);
  for (int k = 0; k < file->primitive_count; k++) {
    const gltf_primitive *p = &file->primitives[k];
    float *most = p->skinned ? &skinned : &reach[p->node];
    for (int i = 0; i < p->vertex_count; i++) {
      *most = fmaxf(*most, glms_vec3_max(glms_vec3_abs(p->vertices[i].position)));
    }
  }
  for (int i = 0; i < file->primitive_count; i++) {
    int exponent = 0;
    (void)frexpf(file->primitives[i].skinned ? skinned : reach[file->primitives[i].node],
                 &exponent);
    grids[i] = fmaxf(ldexpf(1.0F / POSITION_STEPS, exponent), FLT_MIN);
  }
  free(reach);
  return grids;
}

// Adding 0 makes a negative zero the same bytes as a positive one.
static void snap(vec3s position, float grid, float snapped[3]) {
  for (int i = 0; i < 3; i++) snapped[i] = roundf(position.raw[i] / grid) * grid + 0.0F;
}

static int larger_first(const void *a, const void *b) {
  return (*(const int *)a < *(const int *)b) - (*(const int *)a > *(const int *)b);
}

static point_key key_of(const gltf_primitive *primitive, int index, float grid, alike binds) {
  const gltf_vertex *vertex = &primitive->vertices[index];
  point_key key = {0};
  snap(vertex->position, grid, key.position);
  for (int i = 0; i < GLTF_WEIGHTS; i++) {
    int steps = (int)lroundf(vertex->weights[i] * WEIGHT_STEPS);
    if (steps > 0) key.weights[i] = binds.of[vertex->binds[i]] * (WEIGHT_STEPS + 1) + steps;
  }
  qsort(key.weights, GLTF_WEIGHTS, sizeof(int), larger_first);
  for (int i = 0; i < primitive->morph_count; i++) {
    float change[4] = {0, 0, 0, (float)(primitive->first_morph + i)};
    if (primitive->morphs[i].positions) snap(primitive->morphs[i].positions[index], grid, change);
    if (change[0] != 0 || change[1] != 0 || change[2] != 0)
      key.morphs = SDL_crc32(key.morphs, change, sizeof change);
  }
  return key;
}

alike weld_points(const gltf *file, const source_vertex *vertices, int count) {
  alike binds = match_binds(file);
  float *grids = choose_grids(file);
  point_key *keys = allocate((size_t)count + 1, sizeof *keys);
  for (int i = 0; i < count; i++) {
    int primitive = vertices[i].primitive;
    keys[i] = key_of(&file->primitives[primitive], vertices[i].index, grids[primitive], binds);
  }
  alike points = alike_find(keys, count, sizeof *keys);
  free(keys);
  free(grids);
  free(binds.of);
  return points;
}
