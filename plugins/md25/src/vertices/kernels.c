#include "vertices/kernels.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(md25_vertex) == VERTEX_BYTES * sizeof(float), "a vertex is six bare floats");

// ---- Planning ----------------------------------------------------------------------------------

typedef struct term {
  float scale[LANES];
  const uint8_t *bytes;
} term;

// Lists an array of bytes and its scale for each pose, and for each pose's fine bytes. Pads the
// list to an even length, which it returns.
static int list_terms(const md25_mesh *mesh, const md25_weight *blend, int count, term *terms,
                      float bias[LANES]) {
  int listed = 0;
  float sum[LANES] = {0};
  for (const md25_weight *w = blend; w < blend + count; w++) {
    const md25_stored_pose *pose = &mesh->poses[w->pose];
    const float scale[LANES] = {pose->scale[0], pose->scale[1], pose->scale[2], 1.0F / 127};
    const float translate[LANES] = {pose->translate[0], pose->translate[1], pose->translate[2],
                                    -128.0F / 127};
    static const float fine[LANES] = {1.0F / 256, 1.0F / 256, 1.0F / 256, 0};
    float weight = w->weight;
    for (int i = 0; i < LANES; i++) sum[i] += weight * translate[i];
    for (int i = 0; i < LANES; i++) terms[listed].scale[i] = weight * scale[i];
    terms[listed++].bytes = pose->bytes;
    if (!pose->fine) continue;
    for (int i = 0; i < LANES; i++) terms[listed].scale[i] = weight * scale[i] * fine[i];
    terms[listed++].bytes = pose->fine;
  }
  memcpy(bias, sum, sizeof sum);
  if (listed % 2 == 1) terms[listed++] = (term){{0}, terms->bytes};
  return listed;
}

// Adding 1.5 * 2^23 to a float leaves it, rounded to a whole number, in the low bits, whatever its
// sign.
static const float rounder = 3 << 22;

static void plan(blend_job *job, const md25_mesh *mesh, const md25_weight *blend, int count) {
  term terms[2 * MD25_MAX_WEIGHTS];
  float largest[LANES] = {1e-30F, 1e-30F, 1e-30F, 1e-30F}, to_factor[LANES];
  int term_count = list_terms(mesh, blend, count, terms, job->bias);
  for (int k = 0; k < term_count; k++) {
    for (int i = 0; i < LANES; i++) {
      float size = fabsf(terms[k].scale[i]);
      largest[i] = size > largest[i] ? size : largest[i];
    }
  }
  float most = count == 1 ? 1 << 14 : INT16_MAX; // a power of two keeps a lone pose exact
  for (int i = 0; i < LANES; i++) job->step[i] = largest[i] / most;
  for (int i = 0; i < LANES; i++) to_factor[i] = most / largest[i];
  job->pair_count = term_count / 2;
  for (int k = 0; k < job->pair_count; k++) {
    const term *first = &terms[2 * k], *second = first + 1;
    float rounded[2][LANES];
    uint32_t bits[2][LANES];
    for (int i = 0; i < LANES; i++) rounded[0][i] = first->scale[i] * to_factor[i] + rounder;
    for (int i = 0; i < LANES; i++) rounded[1][i] = second->scale[i] * to_factor[i] + rounder;
    memcpy(bits, rounded, sizeof bits);
    for (int i = 0; i < LANES; i++)
      job->pairs[k].factors[i] = (bits[0][i] & 0xFFFF) | bits[1][i] << 16;
    job->pairs[k].bytes[0] = first->bytes;
    job->pairs[k].bytes[1] = second->bytes;
  }
  job->length = mesh->vertex_count * VERTEX_BYTES;
}

// ---- Blending ----------------------------------------------------------------------------------

static int32_t low_half(uint32_t bits) {
  return (int32_t)((bits & 0xFFFF) ^ 0x8000) - 0x8000;
}

static void blend_portably(const blend_job *job, float *out) {
  int32_t factors[MD25_MAX_WEIGHTS][2][VERTEX_BYTES];
  for (int k = 0; k < job->pair_count; k++) {
    for (int i = 0; i < VERTEX_BYTES; i++) {
      factors[k][0][i] = low_half(job->pairs[k].factors[lane_of(i)]);
      factors[k][1][i] = low_half(job->pairs[k].factors[lane_of(i)] >> 16);
    }
  }
  for (int at = 0; at < job->length; at += VERTEX_BYTES) {
    int32_t sums[VERTEX_BYTES] = {0};
    for (int k = 0; k < job->pair_count; k++) {
      const uint8_t *first = job->pairs[k].bytes[0] + at, *second = job->pairs[k].bytes[1] + at;
      for (int i = 0; i < VERTEX_BYTES; i++)
        sums[i] += first[i] * factors[k][0][i] + second[i] * factors[k][1][i];
    }
    for (int i = 0; i < VERTEX_BYTES; i++)
      out[at + i] = (float)sums[i] * job->step[lane_of(i)] + job->bias[lane_of(i)];
  }
}

void mdi_blend_vertices(kernel with, const md25_mesh *mesh, const md25_weight *blend, int count,
                        md25_vertex *out) {
#ifdef HAS_VECTOR_KERNELS
  if (with != KERNEL_PORTABLE)
    prefetch_start((const float *)out, mesh->vertex_count * VERTEX_BYTES);
#endif
  blend_job job;
  plan(&job, mesh, blend, count);
  switch (job.length < PATTERN_LENGTH ? KERNEL_PORTABLE : with) {
#ifdef HAS_X86_KERNELS
  case KERNEL_AVX2:
    mdi_blend_avx2(&job, (float *)out);
    break;
#endif
#ifdef HAS_VECTOR_KERNELS
  case KERNEL_128_BITS:
    mdi_blend_128_bits(&job, (float *)out);
    break;
#endif
  default:
    blend_portably(&job, (float *)out);
  }
}
