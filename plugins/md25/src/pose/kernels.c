#include "pose/kernels.h"

#include <string.h>

_Static_assert(sizeof(md25_vertex) == VERTEX_BYTES * sizeof(float), "a vertex is six bare floats");

kernel mdi_best_kernel(void) {
#ifdef HAS_X86_KERNELS
  return __builtin_cpu_supports("avx2") ? KERNEL_AVX2 : KERNEL_SSE2;
#else
  return KERNEL_PORTABLE;
#endif
}

static void repeat_pattern(float pattern[PATTERN_LENGTH], const float one[VERTEX_BYTES]) {
  for (int i = 0; i < PATTERN_LENGTH; i += VERTEX_BYTES) {
    memcpy(pattern + i, one, VERTEX_BYTES * sizeof *one);
  }
}

static void add_bytes(blend_job *job, const uint8_t *bytes, const float scale[VERTEX_BYTES]) {
  job->bytes[job->pose_count] = bytes;
  repeat_pattern(job->scale[job->pose_count++], scale);
}

static void plan(blend_job *job, const md25_mesh *mesh, const md25_weight *blend, int count) {
  float bias[VERTEX_BYTES] = {0};
  job->pose_count = 0;
  job->length = mesh->vertex_count * VERTEX_BYTES;
  for (int k = 0; k < count; k++) {
    const md25_stored_pose *pose = &mesh->poses[blend[k].pose];
    float weight = blend[k].weight, scale[VERTEX_BYTES];
    for (int axis = 0; axis < 3; axis++) {
      scale[axis] = weight * pose->scale[axis];
      bias[axis] += weight * pose->translate[axis];
      scale[3 + axis] = weight * (1.0F / 127);
      bias[3 + axis] -= weight * (128.0F / 127);
    }
    add_bytes(job, pose->bytes, scale);
    if (!pose->fine) continue;
    add_bytes(job, pose->fine,
              (float[VERTEX_BYTES]){scale[0] / 256, scale[1] / 256, scale[2] / 256});
  }
  repeat_pattern(job->bias, bias);
}

static void blend_portably(const blend_job *job, int from) {
  for (int at = from; at < job->length; at += VERTEX_BYTES) {
    float sum[VERTEX_BYTES];
    memcpy(sum, job->bias, sizeof sum);
    for (int k = 0; k < job->pose_count; k++) {
      for (int i = 0; i < VERTEX_BYTES; i++)
        sum[i] += (float)job->bytes[k][at + i] * job->scale[k][i];
    }
    memcpy(job->out + at, sum, sizeof sum);
  }
}

void mdi_blend_vertices(kernel with, const md25_mesh *mesh, const md25_weight *blend, int count,
                        md25_vertex *out) {
  blend_job job;
  plan(&job, mesh, blend, count);
  job.out = (float *)out;
  int done = 0;
#ifdef HAS_X86_KERNELS
  if (with == KERNEL_SSE2) done = mdi_blend_sse2(&job);
  if (with == KERNEL_AVX2) done = mdi_blend_avx2(&job);
#else
  (void)with;
#endif
  blend_portably(&job, done);
}
