// Blends stored poses into vertices, with the kernel that suits the processor.
#ifndef MD25_VERTICES_KERNELS_H
#define MD25_VERTICES_KERNELS_H

#include "vertices/blend_job.h"

typedef enum kernel {
  KERNEL_PORTABLE,
  KERNEL_128_BITS, // SSE2 or NEON
  KERNEL_AVX2
} kernel;

// The fastest that this processor can run. It can run all the ones before that too.
kernel mdi_best_kernel(void);

void mdi_blend_vertices(kernel with, const md25_mesh *mesh, const md25_weight *blend, int count,
                        md25_vertex *out);

#endif
