// Bones with a scale, even or not, and negative too: controls, what they hold, and borrowed scenes.
#include "support/fixture.h"
#include "support/rigs.h"

#include <string.h>

enum { JOINT_SIZE = 48, TRACK_SIZE = 88, MOST_VERTICES = 256 };
enum { TRANSLATION = 0, SCALE = 7 }; // the first of each one's three channels

// ---- Altering a rig ----------------------------------------------------------------------------

static int joint_at(blob rig, int bone) {
  return get_int(rig, 72) + bone * JOINT_SIZE;
}

static int find_bone(blob rig, const char *name) {
  const char *text = (const char *)rig.bytes + get_int(rig, 32);
  int bone = 0;
  while (strcmp(text + get_int(rig, joint_at(rig, bone)), name) != 0) bone++;
  return bone;
}

static void multiply(uint8_t *floats, const float by[3]) {
  float values[3];
  memcpy(values, floats, sizeof values);
  for (int i = 0; i < 3; i++) values[i] *= by[i];
  memcpy(floats, values, sizeof values);
}

static void alter_rest(blob rig, int bone, int channel, const float by[3]) {
  multiply(rig.bytes + joint_at(rig, bone) + 8 + 4 * channel, by);
}

// Only for channels that no scene changes.
static void alter_poses(blob rig, int bone, int channel, const float by[3]) {
  if (get_int(rig, 76) > 0)
    multiply(rig.bytes + get_int(rig, 80) + bone * TRACK_SIZE + 8 + 4 * channel, by);
}

// Mirrors the axes of the upper body's bones, and leaves each bone where it was.
static blob mirrored(blob rig, const float signs[3]) {
  int top = find_bone(rig, "spine1");
  alter_rest(rig, top, SCALE, signs);
  alter_poses(rig, top, SCALE, signs);
  for (int bone = top + 1; bone < get_int(rig, 68); bone++) {
    int above = bone;
    while (above > top) above = get_int(rig, joint_at(rig, above) + 4);
    if (above != top) continue;
    alter_rest(rig, bone, TRANSLATION, signs);
    alter_poses(rig, bone, TRANSLATION, signs);
  }
  return rig;
}

static void start(const char *parts, const char *update) {
  put_text("p/skin.tga", "");
  put_text("p/character.lua", text_of("return { parts = { %s } }", parts));
  if (!load_character("p") || !load_update(update)) fail_msg("%s", messages);
  step(0);
}

// ---- Tests -------------------------------------------------------------------------------------

TEST(set_bone_leaves_the_scale_that_the_scene_gives) {
  blob rig = make_rig((rig_options){0});
  int head = find_bone(rig, "head");
  alter_poses(rig, head, SCALE, (const float[]){2, 3, -4});
  put_blob("p/a.iqm", rig);
  start("{ name = 'body', model = 'a.iqm' }", "rig.body:set_bone('head', 1, 2, 3, 90)");
  const float expected[4][3] = {{0, 2, 0}, {-3, 0, 0}, {0, 0, -4}, {1, 2, 35}};
  for (int i = 0; i < 12; i++)
    assert_near(posed("body")->bones[head].columns[i / 3][i % 3], expected[i / 3][i % 3], 1e-3);
}

static const float mirrors[][3] = {{1, -1, 1}, {-1, 1, 1}, {1, 1, -1}, {-1, -1, -1}};

TEST(a_part_on_a_mirrored_bone_keeps_its_front_top_and_place_and_is_not_mirrored) {
  for (int i = 0; i < COUNT(mirrors); i++) {
    const float *by = mirrors[i];
    put_blob("p/a.iqm", mirrored(make_rig((rig_options){.still = true}), by));
    put_blob("p/hat.md2", make_md2(1, NULL));
    start("{ name = 'body', model = 'a.iqm' }, "
          "{ name = 'hat', model = 'hat.md2', parent = 'body', at = 'head', offset = { 1, 2, 3 } }",
          "");
    const float expected[4][3] = {
        {by[0], 0, 0}, {0, by[0] * by[2], 0}, {0, 0, by[2]}, {by[0], 2 * by[1], 34 + 3 * by[2]}};
    for (int k = 0; k < 12; k++)
      assert_near(posed("hat")->matrix[k / 3 * 4 + k % 3], expected[k / 3][k % 3], 1e-3);
  }
}

static int flinch(blob borrower, blob lender, md25_vertex *out) {
  put_blob("p/b.iqm", borrower);
  put_blob("p/a.iqm", lender);
  start("{ name = 'body', model = 'b.iqm', borrow = { 'a.iqm' } }", "rig.body:play('flinch')");
  assert_scene("body", "flinch");
  return md25_part_vertices(posed("body"), out, MOST_VERTICES);
}

// The lender's scenes turn about Y alone, so a mirror in Y leaves them as they look.
TEST(a_mirrored_rig_borrows_and_lends_as_its_plain_twin_does) {
  static const float plain[3] = {1, 1, 1};
  const rig_options borrowers[] = {{.still = true}, {.still = true, .large = true, .legs = 1.5F}};
  for (int i = 0; i < 4 * (COUNT(mirrors) + 1); i++) {
    rig_options own = borrowers[i % 2], theirs = {0};
    md25_vertex twin[MOST_VERTICES], seen[MOST_VERTICES];
    int count = flinch(make_rig(own), make_rig(theirs), twin);
    bool lender_mirrored = i / 2 % 2;
    const float *by = i / 4 < COUNT(mirrors) ? mirrors[i / 4] : plain;
    flinch(mirrored(make_rig(own), by),
           mirrored(make_rig(theirs), lender_mirrored ? mirrors[0] : plain), seen);
    for (int k = 0; k < 3 * count; k++)
      assert_near(seen[k / 3].position[k % 3], twin[k / 3].position[k % 3], 0.01);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(set_bone_leaves_the_scale_that_the_scene_gives),
      FIXTURE_TEST(a_part_on_a_mirrored_bone_keeps_its_front_top_and_place_and_is_not_mirrored),
      FIXTURE_TEST(a_mirrored_rig_borrows_and_lends_as_its_plain_twin_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
