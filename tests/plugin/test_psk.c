// PSK and PSA files as Unreal's exporters write them: other skeletons, names and sizes.
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BONES = 500, POSES = 2 };

// In pose 1 a bone takes its scale, and turns about Z by `angle`, in radians. Each bone has a
// triangle of its own, with a corner 1 along each axis.
typedef struct bone {
  char name[65];
  int parent;
  float offset[3], angle, scale[3];
} bone;

static bone bones[MOST_BONES];
static int bone_count;

static void make_skeleton(int count) {
  bone_count = count;
  for (int i = 0; i < count; i++) {
    bones[i] = (bone){.parent = i > 0 ? random_below(i) : -1, .scale = {1, 1, 1}};
    snprintf(bones[i].name, sizeof bones[i].name, "bone%d", i);
    for (int axis = 0; axis < 3; axis++) bones[i].offset[axis] = (float)random_between(-4, 4);
    bones[i].angle = (float)random_between(-3, 3);
  }
}

// Takes a point from a bone's space to the model's.
static void place(int number, int pose, double point[3]) {
  for (; number >= 0; number = bones[number].parent) {
    const bone *b = &bones[number];
    for (int axis = 0; axis < 3 && pose > 0; axis++) point[axis] *= b->scale[axis];
    double angle = (double)b->angle * pose, x = point[0], y = point[1];
    point[0] = b->offset[0] + x * cos(angle) - y * sin(angle);
    point[1] = b->offset[1] + x * sin(angle) + y * cos(angle);
    point[2] += b->offset[2];
  }
}

// ---- Writing -----------------------------------------------------------------------------------

static blob file;

static void put(const void *bytes, size_t size) {
  memcpy(file.bytes + file.size, bytes, size);
  file.size += size;
}

#define PUT(type, ...) put((const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}))

static void put_name(const char *name, size_t size) {
  memcpy(file.bytes + file.size, name, strlen(name));
  file.size += size;
}

static void begin_chunk(const char *id, int size, int count) {
  put_name(id, 20);
  PUT(int32_t, 0, size, count);
}

static void begin_file(const char *id) {
  file = (blob){calloc(1 << 22, 1), 0};
  begin_chunk(id, 0, 0);
}

static void put_bone(const bone *b, int parent) {
  put_name(b->name, 72);
  PUT(int32_t, parent);
  PUT(float, 0, 0, 0, 1, b->offset[0], b->offset[1], b->offset[2], 0, 0, 0, 0);
}

static const double corners[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void put_faces(int first, bool wide) {
  begin_chunk(wide ? "FACE3200" : "FACE0000", wide ? 18 : 12, bone_count);
  for (int i = first; i < first + 3 * bone_count; i += 3) {
    for (int k = 0; k < 3; k++) put(&(int32_t){i + k}, wide ? 4 : 2);
    PUT(uint8_t, 0, 9, 9, 9, 9, 9);
  }
}

// `spare` points and vertices come before those that are used.
static void put_psk(const char *path, int spare, const char *material) {
  int count = spare + 3 * bone_count;
  begin_file("ACTRHEAD");
  begin_chunk("PNTS0000", 12, count);
  file.size += 12 * (size_t)spare;
  for (int i = 0; i < 3 * bone_count; i++) {
    double at[3] = {corners[i % 3][0], corners[i % 3][1], corners[i % 3][2]};
    place(i / 3, 0, at);
    PUT(float, (float)at[0], (float)at[1], (float)at[2]);
  }
  begin_chunk("VTXW0000", 16, count);
  for (int i = 0; i < count; i++) PUT(int32_t, i, 0, 0, 0);
  put_faces(spare, count > 65536);
  begin_chunk("MATT0000", 88, 1);
  put_name(material, 88);
  begin_chunk("REFSKELT", 120, bone_count);
  for (int i = 0; i < bone_count; i++) put_bone(&bones[i], bones[i].parent);
  begin_chunk("RAWWEIGHTS", 12, 3 * bone_count);
  for (int i = 0; i < 3 * bone_count; i++) {
    PUT(float, 1);
    PUT(int32_t, spare + i, i / 3);
  }
  put_blob(path, file);
}

// Its bones are those that `order` lists, and their parents are dummies.
static void put_psa(const int *order, int count, const char *animation) {
  begin_file("ANIMHEAD");
  begin_chunk("BONENAMES", 120, count);
  for (int i = 0; i < count; i++) put_bone(&bones[order[i]], i > 0 ? 0 : -1);
  begin_chunk("ANIMINFO", 168, 1);
  put_name(animation, 164);
  PUT(int32_t, POSES);
  begin_chunk("ANIMKEYS", 32, POSES * count);
  for (int i = 0; i < POSES * count; i++) {
    const bone *b = &bones[order[i % count]];
    float half = i < count ? 0 : b->angle / (b->parent < 0 ? 2.0F : -2.0F);
    PUT(float, b->offset[0], b->offset[1], b->offset[2], 0, 0, sinf(half), cosf(half), 1);
  }
  begin_chunk("SCALEKEYS", 16, POSES * count);
  for (int i = 0; i < POSES * count; i++) {
    put(i < count ? (const float[]){1, 1, 1} : bones[order[i % count]].scale, 12);
    PUT(float, 1);
  }
  put_blob("m.psa", file);
}

static void put_whole_psa(void) {
  int order[MOST_BONES] = {0};
  for (int i = 0; i < bone_count; i++) order[i] = i;
  put_psa(order, bone_count, "move");
}

// ---- Checking ----------------------------------------------------------------------------------

static const md25_part *show_pose_1(const char *path) {
  put_text("m.tga", "");
  if (!load_character(path) || !load_update("rig.body.frame = 1")) fail_msg("%s", messages);
  step(0);
  return posed("body");
}

static md25_vertex *vertices_of(const md25_part *part) {
  md25_vertex *vertices = calloc((size_t)part->mesh->vertex_count, sizeof *vertices);
  md25_part_vertices(part, vertices, part->mesh->vertex_count);
  return vertices;
}

static void assert_triangles_in_place(const md25_part *part) {
  md25_vertex *vertices = vertices_of(part);
  assert_int_equal(part->mesh->index_count, 3 * bone_count);
  for (int i = 0; i < 3 * bone_count; i++) {
    double at[3] = {corners[i % 3][0], corners[i % 3][1], corners[i % 3][2]};
    place(i / 3, 1, at);
    for (int axis = 0; axis < 3; axis++)
      assert_near(vertices[part->mesh->indices[i]].position[axis], at[axis], 2e-3);
  }
  free(vertices);
}

static void assert_bones_in_place(const md25_part *part) {
  for (int i = 0; i < bone_count; i++) {
    float matrix[16];
    double at[3] = {0, 0, 0};
    place(i, 1, at);
    assert_true(md25_part_attachment(part, bones[i].name, matrix));
    for (int axis = 0; axis < 3; axis++) assert_near(matrix[12 + axis], at[axis], 2e-3);
  }
}

// ---- Tests -------------------------------------------------------------------------------------

TEST(a_psa_may_have_other_bones_in_any_order) {
  seed_random(1);
  for (int round = 0; round < 50; round++) {
    enum { ALL = 12 };
    make_skeleton(ALL);
    int order[ALL] = {0}, keyed = ALL - random_below(3);
    for (int i = 0; i < ALL; i++) {
      int other = random_below(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    for (int i = keyed; i < ALL; i++) bones[order[i]].angle = 0;
    put_psa(order, keyed, "move");
    bone_count -= random_below(3);
    put_psk("m.psk", 0, "");
    assert_triangles_in_place(show_pose_1("m.psk"));
    assert_silent();
  }
}

TEST(bones_of_one_name_pair_in_order_and_strangers_are_refused) {
  seed_random(2);
  make_skeleton(6);
  for (int i = 1; i < 6; i++) snprintf(bones[i].name, sizeof bones[i].name, "twin%d", i % 2);
  put_psk("m.psk", 0, "");
  put_psa((const int[]){1, 3, 5, 0, 2, 4}, 6, "move");
  assert_triangles_in_place(show_pose_1("m.psk"));
  make_skeleton(6);
  put_psa((const int[]){1, 2}, 2, "move");
  assert_false(load_character("m.psk"));
  assert_message("m.psa:0: error: it has none of the bones of m.psk, such as \"bone0\"");
}

// Every triangle leans to all three axes, so any uneven scale tilts it.
TEST(scale_keys_apply_and_normals_stay_square_to_their_triangles) {
  seed_random(3);
  make_skeleton(10);
  for (int i = 0; i < 30; i++) bones[i / 3].scale[i % 3] = (float)random_between(0.4, 1.6);
  put_psk("m.psk", 0, "");
  put_whole_psa();
  const md25_part *part = show_pose_1("m.psk");
  assert_triangles_in_place(part);
  md25_vertex *v = vertices_of(part);
  for (int i = 0; i < 30; i++) {
    const float *n = v[i].normal, *from = v[i].position, *to = v[i - i % 3 + (i + 1) % 3].position;
    assert_near(n[0] * n[0] + n[1] * n[1] + n[2] * n[2], 1, 1e-4);
    assert_near(n[0] * (to[0] - from[0]) + n[1] * (to[1] - from[1]) + n[2] * (to[2] - from[2]), 0,
                1e-4);
  }
  free(v);
}

TEST(names_may_be_in_windows_1252_or_padded) {
  seed_random(4);
  make_skeleton(2);
  snprintf(bones[1].name, sizeof bones[1].name, "%-64s", "\x9Cil");
  put_psk("m.psk", 0, "\xE9t\xE9  ");
  put_text("\xC3\xA9t\xC3\xA9.png", "");
  snprintf(bones[1].name, sizeof bones[1].name, "\xC5\x93il");
  put_psa((const int[]){0, 1}, 2, "caf\xE9 ");
  const md25_part *part = show_pose_1("m.psk");
  assert_bones_in_place(part);
  assert_string_equal(part->scene->name, "caf\xC3\xA9_1");
  assert_string_equal(part->skins[0].image, "\xC3\xA9t\xC3\xA9.png");
}

TEST(a_pskx_may_have_more_vertices_than_16_bits_can_number) {
  seed_random(5);
  make_skeleton(4);
  put_psk("m.pskx", 65536, "");
  put_whole_psa();
  assert_triangles_in_place(show_pose_1("m.pskx"));
}

TEST(bones_past_the_limit_that_never_move_lose_nothing) {
  seed_random(6);
  make_skeleton(481);
  for (int i = 100; i < 480; i++) bones[i].angle = 0;
  bones[480].parent = 3; // so the last is one that has to stay
  put_psk("m.psk", 0, "");
  put_whole_psa();
  const md25_part *part = show_pose_1("m.psk");
  assert_silent();
  assert_int_equal(part->mesh->bone_count, MD25_MAX_BONES);
  assert_triangles_in_place(part);
  assert_bones_in_place(part);
}

TEST(still_bones_within_a_limb_give_way_to_moving_ones_at_its_end) {
  seed_random(8);
  for (int limbs = 1; limbs < 40; limbs += 19) {
    make_skeleton(481);
    for (int i = 1; i < 481; i++) {
      bones[i].parent = i > limbs ? i - limbs : 0;
      if (i < 481 - limbs && random_below(4) > 0) bones[i].angle = 0;
    }
    put_psk("m.psk", 0, "");
    put_whole_psa();
    const md25_part *part = show_pose_1("m.psk");
    assert_silent();
    assert_triangles_in_place(part);
    assert_bones_in_place(part);
  }
}

TEST(moving_bones_past_the_limit_follow_their_parents_with_a_warning) {
  seed_random(7);
  make_skeleton(300);
  put_psk("m.psk", 0, "");
  put_whole_psa();
  const md25_part *part = show_pose_1("m.psk");
  assert_message("warning: its 300 bones are over the limit of 256 that can move, so 44, such as");
  for (int i = MD25_MAX_BONES; i < 300; i++)
    bones[strtol(md25_mesh_attachment(part->mesh, i) + strlen("bone"), NULL, 10)].angle = 0;
  assert_triangles_in_place(part);
  for (int i = 0; i < 300; i++) bones[i].parent = -1;
  put_psk("m.psk", 0, "");
  assert_false(load_character("m.psk"));
  assert_message("over the limit of 256 bones that have no parent");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_psa_may_have_other_bones_in_any_order),
      FIXTURE_TEST(bones_of_one_name_pair_in_order_and_strangers_are_refused),
      FIXTURE_TEST(scale_keys_apply_and_normals_stay_square_to_their_triangles),
      FIXTURE_TEST(names_may_be_in_windows_1252_or_padded),
      FIXTURE_TEST(a_pskx_may_have_more_vertices_than_16_bits_can_number),
      FIXTURE_TEST(bones_past_the_limit_that_never_move_lose_nothing),
      FIXTURE_TEST(still_bones_within_a_limb_give_way_to_moving_ones_at_its_end),
      FIXTURE_TEST(moving_bones_past_the_limit_follow_their_parents_with_a_warning),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
