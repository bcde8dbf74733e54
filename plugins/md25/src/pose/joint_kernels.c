#include "pose/joint_kernels.h"

#include <math.h>
#include <string.h>

static const float least_weight = 1e-12F; // a bone with no more than this has none

// ---- Portable ----------------------------------------------------------------------------------

joint mdi_blend_one_joint(const joint_blend *blend, int bone) {
  joint sum = {.scale = {0, 0, 0}};
  float weight = 0;
  for (const joint_term *t = blend->terms; t < blend->terms + blend->term_count; t++) {
    if (t->bones && !has_bone(t->bones, bone)) continue;
    joint j = joint_at(t->pose, bone);
    sum.translation = add_scaled(sum.translation, j.translation, t->weight);
    sum.rotation = add_rotation(sum.rotation, j.rotation, t->weight);
    sum.scale = add_scaled(sum.scale, j.scale, t->weight);
    weight += t->weight;
  }
  if (!(weight > least_weight)) return joint_at(blend->otherwise, bone);
  return (joint){scaled(sum.translation, 1 / weight), mdi_unit_rotation(sum.rotation),
                 scaled(sum.scale, 1 / weight)};
}

static void blend_portably(const joint_blend *blend, joint_group *out) {
  for (int i = 0; i < group_count(blend->bone_count) * GROUP_BONES; i++) {
    joint blended = mdi_blend_one_joint(blend, i);
    set_joint(out, i, &blended);
  }
}

static void place_portably(const md25_bone *bones, const joint_group *joints, int first, int end,
                           md25_transform *placed) {
  for (int i = first; i < end; i++) {
    joint j = joint_at(joints, i);
    transform local = mdi_transform_of(&j);
    set_md25_transform(&placed[i], in_model_space(&bones[i], &local, placed));
  }
}

// ---- Vectors -----------------------------------------------------------------------------------

#ifdef HAS_VECTOR_KERNELS

// The compiler's own vectors. This one is a column of a transform, with a lane to spare.
typedef float column __attribute__((vector_size(16)));

// The transforms of a group's joints, each relative to its parent: [column][axis][bone].
typedef struct local_group {
  float columns[4][3][GROUP_BONES];
} local_group;

// Each column of `parent`, times one number of a bone's column.
SPECIALISED column rotate_column(const column parent[4], const float by[3][GROUP_BONES], int lane) {
  return parent[0] * by[0][lane] + parent[1] * by[1][lane] + parent[2] * by[2][lane];
}

#ifdef __clang__
#define PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
typedef int32_t lane_numbers __attribute__((vector_size(16)));
#define PICK(a, b, ...) __builtin_shuffle(a, b, (lane_numbers){__VA_ARGS__})
#endif

// A transform is read in the same three pieces as it was written in. A load that spanned two recent
// stores would have to wait for them to reach the cache.
SPECIALISED void load_columns(const md25_transform *from, column c[4]) {
  column pieces[3];
#pragma GCC unroll 3
  for (size_t i = 0; i < 3; i++) memcpy(&pieces[i], (const char *)from + i * sizeof *c, sizeof *c);
  column left = PICK(pieces[0], pieces[1], 3, 3, 4, 5);
  c[0] = pieces[0];
  c[1] = PICK(left, left, 0, 2, 3, 3);
  c[2] = PICK(pieces[1], pieces[2], 2, 3, 4, 4);
  c[3] = PICK(pieces[2], pieces[2], 1, 2, 3, 3);
}

SPECIALISED void store_columns(md25_transform *to, const column c[4]) {
  column early = PICK(c[0], c[1], 2, 2, 4, 4), late = PICK(c[2], c[3], 2, 2, 4, 4);
  column pieces[] = {PICK(c[0], early, 0, 1, 4, 6), PICK(c[1], c[2], 1, 2, 4, 5),
                     PICK(late, c[3], 0, 2, 5, 6)};
#pragma GCC unroll 3
  for (size_t i = 0; i < 3; i++) memcpy((char *)to + i * sizeof *c, &pieces[i], sizeof *c);
}

// A bone needs its parent's place, so here a vector is one column of one bone.
SPECIALISED void place_bone(const md25_bone *bones, const local_group *locals, int bone,
                            md25_transform *placed) {
  int lane = (int)((unsigned)bone % GROUP_BONES);
  if (bones[bone].parent < 0) {
    for (int i = 0; i < 12; i++)
      placed[bone].columns[i / 3][i % 3] = locals->columns[i / 3][i % 3][lane];
    return;
  }
  column parent[4], own[4];
  load_columns(&placed[bones[bone].parent], parent);
#pragma GCC unroll 4
  for (int c = 0; c < 4; c++) own[c] = rotate_column(parent, locals->columns[c], lane);
  own[3] = parent[3] + own[3];
  store_columns(&placed[bone], own);
}

#ifdef HAS_X86_KERNELS
#include <immintrin.h>

#define WIDTH 8
#define NAMED(name) name##_avx2
#define TARGET __attribute__((target("avx2")))
#define SQUARE_ROOTS _mm256_sqrt_ps
#include "pose/joint_vectors.h"

#define SQUARE_ROOTS _mm_sqrt_ps
#else
#include <arm_neon.h>

#define SQUARE_ROOTS vsqrtq_f32
#endif

#define WIDTH 4
#define NAMED(name) name##_128_bits
#define TARGET
#include "pose/joint_vectors.h"

#endif

// ---- Choosing ----------------------------------------------------------------------------------

void mdi_blend_joints(kernel with, const joint_blend *blend, joint_group *out) {
  switch (with) {
#ifdef HAS_X86_KERNELS
  case KERNEL_AVX2:
    blend_avx2(blend, out);
    break;
#endif
#ifdef HAS_VECTOR_KERNELS
  case KERNEL_128_BITS:
    blend_128_bits(blend, out);
    break;
#endif
  default:
    blend_portably(blend, out);
  }
}

void mdi_place_joints(kernel with, const md25_bone *bones, const joint_group *joints, int first,
                      int end, md25_transform *placed) {
  switch (with) {
#ifdef HAS_X86_KERNELS
  case KERNEL_AVX2:
    place_avx2(bones, joints, first, end, placed);
    break;
#endif
#ifdef HAS_VECTOR_KERNELS
  case KERNEL_128_BITS:
    place_128_bits(bones, joints, first, end, placed);
    break;
#endif
  default:
    place_portably(bones, joints, first, end, placed);
  }
}
