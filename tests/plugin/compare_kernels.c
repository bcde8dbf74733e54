// Each vector kernel that this processor has, against the portable one. It needs only the C
// library, so that scripts/test-neon can build it for another processor.
#include "pose/joint_kernels.h"
#include "vertices/skinning.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { VERTICES = 100, FLOATS = 6 * VERTICES, POSES = 8, BONES = 9, ROUNDS = 2000 };

static float random_below(float limit) {
  static uint32_t state = 5;
  state = state * 1664525 + 1013904223;
  return (float)(state >> 8) / (1 << 24) * limit;
}

static md25_mesh random_mesh(bool fine) {
  static uint8_t bytes[POSES][2][FLOATS];
  static md25_stored_pose poses[POSES];
  for (int p = 0; p < POSES; p++) {
    poses[p] = (md25_stored_pose){.bytes = bytes[p][0], .fine = fine ? bytes[p][1] : NULL};
    for (int i = 0; i < 2 * FLOATS; i++) bytes[p][i % 2][i / 2] = (uint8_t)random_below(256);
    for (int i = 0; i < 3; i++) poses[p].scale[i] = random_below(0.3F) - 0.05F;
    for (int i = 0; i < 3; i++) poses[p].translate[i] = -random_below(30);
  }
  return (md25_mesh){.vertex_count = (int)random_below(VERTICES), .poses = poses};
}

// At any alignment, with any length of tail, and writing nothing past the end.
static bool blends_agree(kernel with, int round) {
  float expected[FLOATS], room[FLOATS + 8], *actual = room + round / 2 % 8;
  memset(expected, 0x55, sizeof expected);
  memset(room, 0x55, sizeof room);
  md25_mesh mesh = random_mesh(round % 2);
  md25_weight blend[MD25_MAX_WEIGHTS];
  int count = round % (MD25_MAX_WEIGHTS + 1);
  for (int k = 0; k < count; k++) {
    blend[k].pose = (int)random_below(POSES);
    blend[k].weight = random_below(1.5F);
  }
  mdi_blend_vertices(KERNEL_PORTABLE, &mesh, blend, count, (md25_vertex *)expected);
  mdi_blend_vertices(with, &mesh, blend, count, (md25_vertex *)actual);
  for (int i = 0; i < FLOATS; i++) {
    if (!(fabsf(actual[i] - expected[i]) <= (with == KERNEL_AVX2 ? 1e-4F : 0))) return false;
  }
  return true;
}

static bool skins_agree(kernel with) {
  md25_transform palette[BONES];
  md25_rigged_vertex rigged[VERTICES] = {0};
  for (int i = 0; i < 12 * BONES; i++) palette[i / 12].columns[i % 12 / 3][i % 3] = random_below(2);
  for (int v = 0; v < VERTICES; v++) {
    for (int k = 0; k <= v % 4; k++) {
      rigged[v].bones[k] = (uint8_t)random_below(BONES);
      rigged[v].weights[k] = (uint8_t)(k == 0 ? 255 - 40 * (v % 4) : 40);
    }
    for (int i = 0; i < 3; i++) rigged[v].position[i] = rigged[v].normal[2 - i] = random_below(9);
  }
  md25_mesh mesh = {
      .vertex_count = (int)random_below(VERTICES), .bone_count = BONES, .rigged = rigged};
  float expected[FLOATS] = {0}, actual[FLOATS] = {0};
  mdi_skin_vertices(KERNEL_PORTABLE, &mesh, palette, (md25_vertex *)expected);
  mdi_skin_vertices(with, &mesh, palette, (md25_vertex *)actual);
  for (int i = 0; i < FLOATS; i++) {
    if (actual[i] != expected[i]) return false;
  }
  return true;
}

// ---- Joints ------------------------------------------------------------------------------------

// Some are mirrored, or scaled unequally.
static void randomize_pose(joint_group *pose) {
  for (int i = 0; i < MD25_MAX_BONES; i++) {
    float n[10];
    for (int k = 0; k < 10; k++) n[k] = random_below(2) - 1;
    joint j = {{9 * n[0], 9 * n[1], 9 * n[2]},
               mdi_unit_rotation((quaternion){n[3], n[4], n[5], n[6]}),
               i % 3 ? (vec3){1, 1, 1} : (vec3){n[7], n[8], n[9]}};
    set_joint(pose, i, &j);
  }
}

// Runs of bones, some of which take in whole vectors and some of which miss them.
static bone_set random_set(void) {
  bone_set set = {0};
  bool inside = random_below(2) < 1;
  for (int i = 0; i < MD25_MAX_BONES; i++) {
    if (random_below(8) < 1) inside = !inside;
    if (inside) add_bone(&set, i);
  }
  return set;
}

static bool same_bits(const void *a, const void *b, size_t size) {
  return memcmp(a, b, size) == 0;
}

// In two runs, which may start and end anywhere, and writing no other bone.
static bool places_agree(kernel with, const joint_group *joints, int count) {
  md25_bone bones[MD25_MAX_BONES];
  for (int i = 0; i < count; i++)
    bones[i].parent = i - 1 - (int)random_below(i < 5 ? (float)i + 1 : 6);
  md25_transform expected[MD25_MAX_BONES], actual[MD25_MAX_BONES];
  memset(expected, 0x55, sizeof expected);
  memset(actual, 0x55, sizeof actual);
  int ends[] = {0, (int)random_below((float)count), count};
  for (int run = 0; run < 2; run++) {
    mdi_place_joints(KERNEL_PORTABLE, bones, joints, ends[run], ends[run + 1], expected);
    mdi_place_joints(with, bones, joints, ends[run], ends[run + 1], actual);
    if (!same_bits(actual, expected, sizeof actual)) return false;
  }
  return true;
}

// The tolerance is 0. The output is also one of the poses, as it is for an upper layer. Weights are
// now and then 0, or too small to count, or too large to square.
static bool joints_agree(kernel with, int round) {
  static joint_group poses[POSES][MAX_GROUPS], expected[MAX_GROUPS], actual[MAX_GROUPS];
  static const float sizes[] = {1, 1, 1, 1, 1, 1, 1, 1, 0, 1e-13F, 1e25F};
  for (int p = 0; p < POSES && round % 100 == 0; p++) randomize_pose(poses[p]);
  joint_term terms[POSES];
  bone_set sets[POSES];
  joint_blend blend = {terms, (int)random_below(POSES + 1), 1 + round % MD25_MAX_BONES, NULL};
  for (int k = 0; k < blend.term_count; k++) {
    sets[k] = random_set();
    terms[k] = (joint_term){poses[k], random_below(sizes[round % COUNT_OF(sizes)]), NULL};
    if (random_below(3) < 2) terms[k].bones = &sets[k];
  }
  memcpy(expected, poses[1], sizeof expected);
  memcpy(actual, poses[1], sizeof actual);
  terms[1].pose = blend.otherwise = expected;
  mdi_blend_joints(KERNEL_PORTABLE, &blend, expected);
  terms[1].pose = blend.otherwise = actual;
  mdi_blend_joints(with, &blend, actual);
  return same_bits(actual, expected, sizeof actual) && places_agree(with, actual, blend.bone_count);
}

int main(void) {
  enum { SKIPPED = 77 };
  for (kernel with = KERNEL_128_BITS; with <= mdi_best_kernel(); with++) {
    for (int round = 0; round < ROUNDS; round++) {
      const char *fault = !blends_agree(with, round) ? "blend" : !skins_agree(with) ? "skin" : NULL;
      if (!fault && !joints_agree(with, round)) fault = "skeleton";
      if (!fault) continue;
      printf("kernel %d gives another %s in round %d\n", with, fault, round);
      return 1;
    }
    printf("kernel %d agrees in %d rounds\n", with, ROUNDS);
  }
  return mdi_best_kernel() == KERNEL_PORTABLE ? SKIPPED : 0;
}
