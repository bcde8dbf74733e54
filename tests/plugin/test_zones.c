// Zones of the body. The heights that are expected were read off pictures of the models.
#include "support/demo.h"
#include "support/rigs.h"

#include <math.h>
#include <string.h>

#define FAERIE "/usr/share/assimp/models/MD2/faerie.md2"
#define MRFIXIT "/usr/share/assimp/models/IQM/mrfixit.iqm"

static md25_pose pose = {.size = sizeof pose};

static void load_and_pose(const char *character, const char *update) {
  if (!load_character(character) || !load_update(update)) fail_msg("%s", messages);
  step(0);
  assert_true(md25_actor_pose(fixture.world, fixture.actor, 0, MD25_THIRD_PERSON, &pose));
}

// The zones that rays from the front meet at a height, across a range of Y, as bits.
static unsigned zones_across(float z, float right, float left) {
  unsigned zones = 0;
  for (int i = 0; i <= 40; i++) {
    float y = right + (left - right) * (float)i / 40;
    md25_hit hit;
    if (md25_pose_ray(&pose, (float[]){99, y, z}, (float[]){-99, y, z}, &hit))
      zones |= 1U << md25_pose_zone(&pose, &hit);
  }
  return zones;
}

enum { HEAD = 1 << MD25_ZONE_HEAD, TORSO = 1 << MD25_ZONE_TORSO, LEGS = 1 << MD25_ZONE_LEGS };

static md25_zone zone_of(const md25_part *part, int triangle) {
  return md25_pose_zone(&pose, &(md25_hit){.part = part->index, .triangle = triangle});
}

TEST(a_model_in_one_piece_has_a_head_a_torso_and_legs) {
  load_and_pose(SYDNEY, "");
  assert_int_equal(zones_across(27, -3, 3), HEAD);
  assert_int_equal(zones_across(25, 6, 20), TORSO); // her raised hand
  assert_int_equal(zones_across(15, -20, 20), TORSO);
  assert_int_equal(zones_across(-8, -20, 20), LEGS);
  load_and_pose(FAERIE, "");
  assert_int_equal(zones_across(20, -1, 1), HEAD);
  assert_int_equal(zones_across(25, -20, 20), TORSO); // her wings
  assert_int_equal(zones_across(-12, -20, 20), LEGS);
  load_and_pose(MRFIXIT, "");
  assert_int_equal(zones_across(7, -0.4F, 0.4F), HEAD);
  assert_int_equal(zones_across(5, -5, 5), TORSO);
  assert_int_equal(zones_across(1.5F, -5, 5), LEGS);
}

// The bounds of a zone's vertices, as they are drawn.
static md25_box box_of_zone(md25_zone zone) {
  static point vertices[MAX_VERTICES];
  md25_box box = {{99, 99, 99}, {-99, -99, -99}};
  const md25_part *body = &pose.parts[0];
  place_vertices(body, vertices);
  for (int triangle = 0; triangle < body->mesh->index_count / 3; triangle++) {
    if (zone_of(body, triangle) != zone) continue;
    point at = vertices[body->mesh->indices[3 * triangle]];
    for (int axis = 0; axis < 3; axis++) {
      float value = (float)(double[]){at.x, at.y, at.z}[axis];
      box.low[axis] = fminf(box.low[axis], value);
      box.high[axis] = fmaxf(box.high[axis], value);
    }
  }
  return box;
}

TEST(the_head_stays_one_small_thing_as_she_runs_crouches_and_dies) {
  load_and_pose(SYDNEY, "rig.body.frame = input.a");
  float lowest = INFINITY;
  for (int scene = 0; md25_character_scene(fixture.character, 0, scene); scene++) {
    set_number("a", scene);
    step(scene + 1.55);
    md25_actor_pose(fixture.world, fixture.actor, fixture.now, MD25_THIRD_PERSON, &pose);
    md25_box head = box_of_zone(MD25_ZONE_HEAD);
    for (int axis = 0; axis < 3; axis++) assert_in_range(head.high[axis] - head.low[axis], 3, 18);
    lowest = fminf(lowest, head.high[2]);
  }
  assert_true(lowest < -5);
}

static md25_zone zone_of_bone(const char *name) {
  if (strstr("head ponytail0 ponytail1 ponytail2", name)) return MD25_ZONE_HEAD;
  return strstr("thigh calf foot toe", name + 2) ? MD25_ZONE_LEGS : MD25_ZONE_TORSO;
}

TEST(a_skeleton_goes_by_its_bones_whole_or_in_sets) {
  put_blob("p/a.iqm", make_rig((rig_options){.hips = "Legionary"}));
  put_text("p/character.lua", "return { parts = { { name = 'legs', model = 'a.iqm' }, "
                              "{ name = 'torso', parent = 'legs', bones = 'spine1' } } }");
  for (int in_sets = 0; in_sets < 2; in_sets++) {
    load_and_pose(in_sets ? "p" : "p/a.iqm", "");
    for (const md25_part *part = pose.parts; part < pose.parts + pose.part_count; part++) {
      const md25_mesh *mesh = part->mesh;
      for (int i = 0; i < mesh->index_count; i += 3) {
        const char *bone = mesh->bones[mesh->rigged[mesh->indices[i]].bones[0]].name;
        if (zone_of(part, i / 3) != zone_of_bone(bone)) fail_msg("%s is in another zone", bone);
      }
    }
  }
}

TEST(a_split_character_goes_by_its_parts) {
  static const md25_zone expected[] = {MD25_ZONE_LEGS, MD25_ZONE_TORSO, MD25_ZONE_HEAD,
                                       MD25_ZONE_NONE};
  load_and_pose(DEMO_DIR, "");
  assert_int_equal(pose.part_count, COUNT(expected));
  for (int p = 0; p < COUNT(expected); p++) {
    int count = pose.parts[p].mesh->index_count / 3;
    for (int i = 0; i < count; i++) assert_int_equal(zone_of(&pose.parts[p], i), expected[p]);
    assert_int_equal(zone_of(&pose.parts[p], count), MD25_ZONE_NONE);
  }
  assert_int_equal(md25_pose_zone(&pose, &(md25_hit){.part = -1, .triangle = -1}), MD25_ZONE_NONE);
}

// The number in the file of a vertex near a height, from an MD2's first pose.
static int vertex_near(blob file, float z) {
  const uint8_t *first = file.bytes + get_int(file, AT_POSES_OFFSET);
  float placing[6];
  memcpy(placing, first, sizeof placing);
  int i = 0;
  while (fabsf((float)first[40 + 4 * i + 2] * placing[2] + placing[5] - z) > 1) i++;
  return i;
}

TEST(attachments_move_the_neck_and_the_waist) {
  put_blob("p/a.md2", read_disk(SYDNEY));
  put_text("p/character.lua",
           text_of("return { parts = { { name = 'all', model = 'a.md2' } }, attachments = { "
                   "['a.md2'] = { neck = { %d, 1, 2 }, waist = { %d, 1, 2 } } } }",
                   vertex_near(file_at("p/a.md2"), 10), vertex_near(file_at("p/a.md2"), -15)));
  load_and_pose("p", "");
  assert_int_equal(zones_across(18, -20, 20), HEAD);
  assert_int_equal(zones_across(-4, -20, 20), TORSO);
  assert_int_equal(zones_across(-22, -20, 20), LEGS);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_model_in_one_piece_has_a_head_a_torso_and_legs),
      FIXTURE_TEST(the_head_stays_one_small_thing_as_she_runs_crouches_and_dies),
      FIXTURE_TEST(a_skeleton_goes_by_its_bones_whole_or_in_sets),
      FIXTURE_TEST(a_split_character_goes_by_its_parts),
      FIXTURE_TEST(attachments_move_the_neck_and_the_waist),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
