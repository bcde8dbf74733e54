// Blends stored poses into vertices. A vertex is six bytes in and six floats out, so a kernel sees
// only a flat run of numbers: out[i] = bias[i % 6] + the sum over poses of bytes[i] * scale[i % 6].
// All kernels add in the same order, without fusing, and so give the same bits.
#ifndef MD25_POSE_KERNELS_H
#define MD25_POSE_KERNELS_H

#include "model/model.h"

// Four vertices: the shortest run that fills whole vectors of four floats, and of eight.
enum { PATTERN_LENGTH = 4 * VERTEX_BYTES };

typedef struct blend_job {
  int pose_count; // a pose's fine bytes count as another
  const uint8_t *bytes[2 * MD25_MAX_WEIGHTS];
  float scale[2 * MD25_MAX_WEIGHTS][PATTERN_LENGTH];
  float bias[PATTERN_LENGTH];
  float *out;
  int length; // in floats
} blend_job;

typedef enum kernel { KERNEL_PORTABLE, KERNEL_SSE2, KERNEL_AVX2 } kernel;

// The fastest that this processor can run. It can run all the ones before that too.
kernel mdi_best_kernel(void);

void mdi_blend_vertices(kernel with, const md25_mesh *mesh, const md25_weight *blend, int count,
                        md25_vertex *out);

#if defined(__SSE2__) && defined(__GNUC__)
#define HAS_X86_KERNELS
// Each does the job as far as whole patterns reach, and returns how many floats that is.
int mdi_blend_sse2(const blend_job *job);
int mdi_blend_avx2(const blend_job *job);
#endif

#endif
