// The work that a blending kernel is given. A vertex is six bytes in and six floats out, so a
// kernel sees only a flat run of numbers:
//
//   out[i] = bias[i % 6] + step[i % 6] * the sum over poses of bytes[i] * factor[i % 6]
//
// A factor is a whole number of 16 bits, so the sum is exact and one instruction takes in two
// poses. A lone pose loses nothing by that, and each further one at most 1/65,000 of the model's
// size. AVX2 rounds once where the other kernels round twice, so its last bit can differ.
#ifndef MD25_VERTICES_BLEND_JOB_H
#define MD25_VERTICES_BLEND_JOB_H

#include "base/processor.h"
#include "model/model.h"

// Four vertices: the shortest run that fills whole vectors of four floats, and of eight.
enum { PATTERN_LENGTH = 4 * VERTEX_BYTES };

// What differs between a vertex's six floats is in four lanes: X, Y, Z, and one for all of its
// normal.
enum { LANES = 4, NORMAL_LANE = 3 };

static inline int lane_of(int index) {
  return index % VERTEX_BYTES < NORMAL_LANE ? index % VERTEX_BYTES : NORMAL_LANE;
}

// A pose's fine bytes count as another pose, and an odd one out is paired with a factor of 0.
typedef struct pose_pair {
  const uint8_t *bytes[2];
  uint32_t factors[LANES]; // the first pose's in the low half, and the second's in the high
} pose_pair;

typedef struct blend_job {
  pose_pair pairs[MD25_MAX_WEIGHTS];
  int pair_count;
  float step[LANES], bias[LANES];
  int length; // in floats
} blend_job;

#ifdef HAS_VECTOR_KERNELS

// Each needs at least one whole pattern. The last overlaps the one before, to end with the job.
// Each is compiled again for the common counts of pairs, so that its inner loop unrolls.
void mdi_blend_128_bits(const blend_job *restrict job, float *restrict out);
void mdi_blend_avx2(const blend_job *restrict job, float *restrict out);

// A crowd's output is not in the cache, so it is asked for ahead of time. Both count floats.
enum { PREFETCH_DISTANCE = 256, CACHE_LINE = 16 };

SPECIALISED void prefetch_start(const float *out, int length) {
  if (length < PREFETCH_DISTANCE) return;
#pragma GCC unroll 16
  for (int at = 0; at < PREFETCH_DISTANCE; at += CACHE_LINE) __builtin_prefetch(out + at, 1);
}

// Kernels stop this before it passes the end of the output. The page there may never have been
// touched, and some processors then search the page tables at every prefetch.
SPECIALISED void prefetch_ahead(const float *pattern) {
  __builtin_prefetch(pattern + PREFETCH_DISTANCE, 1);
  __builtin_prefetch(pattern + PREFETCH_DISTANCE + PATTERN_LENGTH / 2, 1);
}
#endif

#endif
