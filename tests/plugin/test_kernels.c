// Each kernel that this processor can run, against the portable one and against doubles.
#include "support/fixture.h"
#include "vertices/skinning.h"

#include <string.h>

enum { ROOM = 512 };

static double slow_position(const md25_mesh *mesh, const md25_weight *blend, int count, int vertex,
                            int axis) {
  double sum = 0;
  for (int k = 0; k < count; k++) {
    const md25_stored_pose *pose = &mesh->poses[blend[k].pose];
    sum += blend[k].weight *
           (pose->bytes[6 * vertex + axis] * (double)pose->scale[axis] + pose->translate[axis]);
  }
  return sum;
}

TEST(kernels_agree_at_any_alignment_and_write_no_more) {
  static md25_vertex expected[ROOM];
  static float room[6 * ROOM + 8];
  assert_true(load_character(SYDNEY));
  md25_mesh mesh = *md25_character_part(fixture.character, 0)->mesh;
  print_message("comparing %d kernels with the portable one\n", mdi_best_kernel());
  seed_random(5);
  for (int round = 0; round < 400; round++) {
    md25_weight blend[MD25_MAX_WEIGHTS];
    int count = round % (MD25_MAX_WEIGHTS + 1);
    for (int k = 0; k < count; k++)
      blend[k] = (md25_weight){random_below(198), (float)random_between(0, 1.5)};
    mesh.vertex_count = round < 40 ? round : 482 - random_below(8); // every length of tail
    memset(expected, 0x55, sizeof expected);
    mdi_blend_vertices(KERNEL_PORTABLE, &mesh, blend, count, expected);
    for (int i = 0; i < 3 * mesh.vertex_count; i++) {
      assert_near(expected[i / 3].position[i % 3], slow_position(&mesh, blend, count, i / 3, i % 3),
                  count < 2 ? 2e-5 : 1.5e-3 * (count - 1));
    }
    assert_int_equal(*(const uint8_t *)&expected[mesh.vertex_count], 0x55);
    for (kernel with = KERNEL_128_BITS; with <= mdi_best_kernel(); with++) {
      float *actual = room + round / 3 % 8;
      memset(room, 0x55, sizeof room);
      mdi_blend_vertices(with, &mesh, blend, count, (md25_vertex *)actual);
      for (int i = 0; i < 6 * ROOM; i++)
        assert_near(actual[i], ((const float *)expected)[i], with == KERNEL_AVX2 ? 1e-4 : 0);
    }
  }
}

TEST(a_buffer_that_is_too_small_is_left_alone) {
  md25_vertex vertices[2] = {{{7, 7, 7}, {7, 7, 7}}};
  load_sidecar(NULL);
  load_rules(NULL);
  assert_int_equal(md25_part_vertices(posed("body"), vertices, 2), 3);
  assert_int_equal(md25_part_vertices(posed("body"), NULL, 0), 3);
  assert_near(vertices[0].position[0], 7, 0);
}

TEST(every_skinning_kernel_gives_the_weighted_sum) {
  enum { BONES = 9, VERTICES = 200 };
  md25_transform palette[BONES];
  md25_rigged_vertex rigged[VERTICES] = {0};
  seed_random(40);
  for (int i = 0; i < 12 * BONES; i++)
    palette[i / 12].columns[i % 12 / 3][i % 3] = (float)random_between(-2, 2);
  for (int v = 0; v < VERTICES; v++) {
    for (int k = 0; k <= v % 4; k++) {
      rigged[v].bones[k] = (uint8_t)random_below(BONES);
      rigged[v].weights[k] = (uint8_t)(k == 0 ? 255 - 40 * (v % 4) : 40);
    }
    for (int i = 0; i < 3; i++)
      rigged[v].position[i] = rigged[v].normal[2 - i] = (float)random_between(-9, 9);
  }
  md25_mesh mesh = {.vertex_count = VERTICES, .bone_count = BONES, .rigged = rigged};
  md25_vertex portable[VERTICES], fastest[VERTICES];
  mdi_skin_vertices(KERNEL_PORTABLE, &mesh, palette, portable);
  mdi_skin_vertices(mdi_best_kernel(), &mesh, palette, fastest);
  assert_memory_equal(portable, fastest, sizeof portable);
  for (int i = 0; i < 3 * VERTICES; i++) {
    const md25_rigged_vertex *v = &rigged[i / 3];
    double expected = 0;
    for (int k = 0; k < 16; k++) {
      expected += v->weights[k >> 2] / 255.0 * palette[v->bones[k / 4]].columns[k % 4][i % 3] *
                  (k % 4 < 3 ? v->position[k % 4] : 1);
    }
    assert_near(portable[i / 3].position[i % 3], expected, 1e-4);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(kernels_agree_at_any_alignment_and_write_no_more),
      FIXTURE_TEST(a_buffer_that_is_too_small_is_left_alone),
      FIXTURE_TEST(every_skinning_kernel_gives_the_weighted_sum),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
