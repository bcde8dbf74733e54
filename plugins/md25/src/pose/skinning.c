#include "pose/skinning.h"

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

#ifdef HAS_X86_KERNELS

#include <emmintrin.h>

// A transform with each column padded to a vector.
typedef struct wide_transform {
  __m128 columns[4];
} wide_transform;

static inline __m128 rotate_wide(const wide_transform *by, const float v[3]) {
  __m128 sum = _mm_add_ps(_mm_mul_ps(by->columns[0], _mm_set1_ps(v[0])),
                          _mm_mul_ps(by->columns[1], _mm_set1_ps(v[1])));
  return _mm_add_ps(sum, _mm_mul_ps(by->columns[2], _mm_set1_ps(v[2])));
}

static void skin_sse2(const md25_mesh *mesh, const md25_transform *palette, md25_vertex *out) {
  wide_transform wide[MD25_MAX_BONES];
  for (int i = 0; i < 4 * mesh->bone_count; i++) {
    const float *column = palette[i / 4].columns[i % 4];
    wide[i / 4].columns[i % 4] = _mm_set_ps(0, column[2], column[1], column[0]);
  }
  for (int i = 0; i < mesh->vertex_count; i++) {
    const md25_rigged_vertex *v = &mesh->rigged[i];
    wide_transform sum;
    __m128 weight = _mm_set1_ps((float)v->weights[0] * a_weight_step);
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++) sum.columns[c] = _mm_mul_ps(wide[v->bones[0]].columns[c], weight);
    for (int k = 1; k < 4 && v->weights[k] > 0; k++) {
      weight = _mm_set1_ps((float)v->weights[k] * a_weight_step);
#pragma GCC unroll 4
      for (int c = 0; c < 4; c++)
        sum.columns[c] =
            _mm_add_ps(sum.columns[c], _mm_mul_ps(wide[v->bones[k]].columns[c], weight));
    }
    float both[7]; // the normal's first float overwrites the position's padding
    _mm_storeu_ps(both, _mm_add_ps(rotate_wide(&sum, v->position), sum.columns[3]));
    _mm_storeu_ps(both + 3, rotate_wide(&sum, v->normal));
    memcpy(&out[i], both, sizeof *out);
  }
}

#endif

void mdi_skin_vertices(kernel with, const md25_mesh *mesh, const md25_transform *palette,
                       md25_vertex *out) {
#ifdef HAS_X86_KERNELS
  if (with != KERNEL_PORTABLE) {
    skin_sse2(mesh, palette, out);
    return;
  }
#endif
  (void)with;
  for (int i = 0; i < mesh->vertex_count; i++) skin_portably(&mesh->rigged[i], palette, &out[i]);
}
