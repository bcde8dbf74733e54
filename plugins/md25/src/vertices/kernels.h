// Blends stored poses into vertices, with the kernel that suits the processor.
#ifndef MD25_VERTICES_KERNELS_H
#define MD25_VERTICES_KERNELS_H

#include "vertices/blend_job.h"

void mdi_blend_vertices(kernel with, const md25_mesh *mesh, const md25_weight *blend, int count,
                        md25_vertex *out);

#endif
