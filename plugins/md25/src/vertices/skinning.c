#include "vertices/skinning.h"

#include "model/skeleton.h"

#include <string.h>

static const float a_weight_step = 1.0F / 255;

static void skin_portably(const md25_rigged_vertex *v, const md25_transform *palette,
                          md25_vertex *out) {
  float sum[4][3];
  for (int k = 0; k == 0 || (k < 4 && v->weights[k] > 0); k++) {
    float weight = (float)v->weights[k] * a_weight_step;
    for (int i = 0; i < 12; i++) {
      float share = palette[v->bones[k]].columns[i / 3][i % 3] * weight;
      sum[i / 3][i % 3] = k == 0 ? share : sum[i / 3][i % 3] + share;
    }
  }
  for (int i = 0; i < 3; i++) {
    out->position[i] = sum[0][i] * v->position[0] + sum[1][i] * v->position[1] +
                       sum[2][i] * v->position[2] + sum[3][i];
    out->normal[i] = sum[0][i] * v->normal[0] + sum[1][i] * v->normal[1] + sum[2][i] * v->normal[2];
  }
}

#ifdef HAS_VECTOR_KERNELS

// The compiler's own vectors, which become SSE2 or NEON.
typedef float wide __attribute__((vector_size(16)));

// A transform with each column padded to a vector.
typedef struct wide_transform {
  wide columns[4];
} wide_transform;

static inline wide rotate_wide(const wide_transform *by, const float v[3]) {
  return by->columns[0] * v[0] + by->columns[1] * v[1] + by->columns[2] * v[2];
}

// Each store spills one float into what comes next, so the last vertex is left undone.
static int skin_widely(const md25_mesh *mesh, const md25_transform *palette, md25_vertex *out) {
  wide_transform bones[MD25_MAX_BONES];
  for (int i = 0; i < 4 * mesh->bone_count; i++) {
    const float *column = palette[i / 4].columns[i % 4];
    bones[i / 4].columns[i % 4] = (wide){column[0], column[1], column[2], 0};
  }
  int done = 0;
  for (const md25_rigged_vertex *v = mesh->rigged; done + 1 < mesh->vertex_count; done++, v++) {
    wide_transform sum;
    float weight = (float)v->weights[0] * a_weight_step;
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++) sum.columns[c] = bones[v->bones[0]].columns[c] * weight;
    for (int k = 1; k < 4 && v->weights[k] > 0; k++) {
      weight = (float)v->weights[k] * a_weight_step;
#pragma GCC unroll 4
      for (int c = 0; c < 4; c++) sum.columns[c] += bones[v->bones[k]].columns[c] * weight;
    }
    wide position = rotate_wide(&sum, v->position) + sum.columns[3],
         normal = rotate_wide(&sum, v->normal);
    char *bytes = (char *)out + (size_t)done * sizeof *out;
    memcpy(bytes, &position, sizeof position);
    memcpy(bytes + offsetof(md25_vertex, normal), &normal, sizeof normal);
  }
  return done;
}

#endif

void mdi_skin_vertices(kernel with, const md25_mesh *mesh, const md25_transform *palette,
                       md25_vertex *out) {
  int done = 0;
  (void)with;
#ifdef HAS_VECTOR_KERNELS
  if (with != KERNEL_PORTABLE) done = skin_widely(mesh, palette, out);
#endif
  for (; done < mesh->vertex_count; done++) skin_portably(&mesh->rigged[done], palette, &out[done]);
}

// What a transform does to normals: its inverse transpose, times a positive number.
static transform normal_transform(const transform *t) {
  float side = is_mirrored(t) ? -1 : 1;
  return (transform){.forward = scaled(cross(t->left, t->up), side),
                     .left = scaled(cross(t->up, t->forward), side),
                     .up = scaled(cross(t->forward, t->left), side)};
}

void mdi_skin_sheared_normals(const md25_mesh *mesh, const md25_transform *palette,
                              md25_vertex *out) {
  transform turns[MD25_MAX_BONES];
  for (int i = 0; i < mesh->bone_count; i++) {
    transform bone = from_md25_transform(&palette[i]);
    turns[i] = normal_transform(&bone);
  }
  for (int i = 0; i < mesh->vertex_count; i++) {
    const md25_rigged_vertex *v = &mesh->rigged[i];
    vec3 rest = {v->normal[0], v->normal[1], v->normal[2]}, sum = {0, 0, 0};
    for (int k = 0; k < 4 && v->weights[k] > 0; k++)
      sum = add_scaled(sum, mdi_rotate(&turns[v->bones[k]], rest), v->weights[k]);
    sum = mdi_normalize(sum, rest);
    memcpy(out[i].normal, (float[]){sum.x, sum.y, sum.z}, sizeof out[i].normal);
  }
}
