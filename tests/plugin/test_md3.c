// MD3 models, and tags in them and beside an MD2.
#include "support/fixture.h"
#include "support/quake3.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const md25_mesh *mesh(void) {
  return md25_character_part(fixture.character, 0)->mesh;
}

static void show(const char *path, const char *fields) {
  put_text("m.tga", "");
  assert_true(load_character(path));
  assert_true(load_update(text_of("local b = rig.body %s", fields)));
  step(0);
  assert_silent();
}

TEST(positions_keep_all_16_bits_and_blend_across_surfaces) {
  put_blob("m.md3", make_md3(9, "a= b= c=", ""));
  show("m.md3", "b.frame, b.frame2, b.lerpfrac = input.a, 8, input.b");
  assert_int_equal(mesh()->surface_count, 3);
  assert_int_equal(mesh()->indices[mesh()->surfaces[2].first_index + 1], 2 * MD3_VERTICES + 2);
  assert_near(mesh()->texcoords[2 * MD3_VERTICES + 3], 0.375, 0);
  for (int round = 0; round < 16; round++) {
    int pose = round / 2;
    double share = round % 2 * 0.25;
    set_number("a", pose);
    set_number("b", share);
    step(0);
    md25_vertex vertices[3 * MD3_VERTICES];
    assert_int_equal(md25_part_vertices(posed("body"), vertices, COUNT(vertices)), COUNT(vertices));
    for (int v = 0; v < COUNT(vertices); v++) {
      for (int axis = 0; axis < 3; axis++) {
        double expected =
            md3_coordinate(pose, v, axis) * (1 - share) + md3_coordinate(8, v, axis) * share;
        assert_near(vertices[v].position[axis], expected / 64, share > 0 ? 1024 / 65000.0 : 0);
      }
      assert_near(vertices[v].normal[0], cos(v * atan(1)), 0.01);
      assert_near(vertices[v].normal[1], sin(v * atan(1)), 0.01);
    }
  }
}

TEST(tags_are_listed_and_blend_with_axes_of_unit_length) {
  put_blob("m.md3", make_md3(5, "", "tag_head turned"));
  show("m.md3", "b.frame, b.frame2, b.lerpfrac = 2, 4, 0.25");
  assert_string_equal(md25_mesh_attachment(mesh(), 1), "turned");
  assert_null(md25_mesh_attachment(mesh(), 2));
  float matrix[16];
  const float expected[] = {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 2.5F, 1, 10, 1};
  assert_true(md25_part_attachment(posed("body"), "TURNED", matrix));
  for (int i = 0; i < 16; i++) assert_near(matrix[i], expected[i], 1e-6);
  assert_true(md25_part_attachment(posed("body"), "head", matrix));
}

TEST(a_tag_file_gives_an_md2_tags) {
  put_blob("m.md2", make_md2(3, NULL));
  put_blob("M.TAG", make_tag_file("tag_muzzle"));
  show("m.md2", "b.frame = 2");
  float matrix[16];
  assert_true(md25_part_attachment(posed("body"), "muzzle", matrix));
  assert_string_equal(text_of("%g %g %g, %g", matrix[12], matrix[13], matrix[14], yaw_of(matrix)),
                      "2 1 7, 90");
}

TEST(a_tag_file_may_have_other_poses_than_its_md2) {
  put_blob("m.tag", make_tag_file("tag_muzzle"));
  put_text("m.tga", "");
  for (int poses = 2; poses <= 5; poses += 3) {
    put_blob("m.md2", make_md2(poses, NULL));
    assert_true(load_character("m.md2"));
    assert_message(text_of("m.tag:0: warning: it has 3 poses, but m.md2 has %d", poses));
    for (int pose = 0; pose < poses; pose++) {
      md25_part still = {.mesh = mesh(),
                         .matrix = {1, [5] = 1, [10] = 1, [15] = 1},
                         .weight_count = 1,
                         .weights = {{pose, 1}}};
      float matrix[16];
      assert_true(md25_part_attachment(&still, "muzzle", matrix));
      assert_near(matrix[12], pose < 3 ? pose : 2, 0);
      assert_near(matrix[13], 1, 0);
    }
  }
}

TEST(an_md2_s_tag_file_leaves_its_namesakes_alone) {
  put_blob("m.tag", make_tag_file("tag_muzzle"));
  put_blob("m.md3", make_md3(4, "a=", ""));
  put_text("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
  show("m.md3", "");
  assert_null(md25_mesh_attachment(mesh(), 0));
  show("m.obj", "");
  assert_null(md25_mesh_attachment(mesh(), 0));
}

TEST(a_waist_tag_places_the_torso_by_position_alone) {
  put_split_character("p");
  put_blob("p/l_tris.md2", make_md2(3, NULL));
  put_text("p/l_tris.md2.framegroups", "0 1\n2 1 10 1 low // @offset 9");
  put_blob("p/l_tris.tag", make_tag_file("tag_waist"));
  assert_true(load_character("p"));
  load_update("rig.legs.frame2, rig.legs.lerpfrac = 'low', 0.75");
  step(0);
  const float *m = posed("torso")->matrix;
  assert_string_equal(text_of("%g %g %g, %g", m[12], m[13], m[14], yaw_of(m)), "1.5 1 7, 0");
}

static void assert_valid(void) {
  for (int i = 0; i < mesh()->index_count; i++)
    assert_in_range(mesh()->indices[i], 0, mesh()->vertex_count - 1);
  load_rules(NULL);
  step(0.25);
  md25_vertex vertices[64];
  md25_part_vertices(posed("body"), vertices, COUNT(vertices));
  for (int i = 0; i < 16; i++) assert_true(isfinite(posed("body")->matrix[i]));
}

TEST(a_cut_or_altered_file_is_refused_or_valid) {
  put_blob("m.md2", make_md2(3, NULL));
  seed_random(31);
  for (int tag_file = 0; tag_file < 2; tag_file++) {
    blob good = tag_file ? make_tag_file("b") : make_md3(2, "a=x b=y", "t u");
    const char *path = tag_file ? "m.tag" : "m.md3", *model = tag_file ? "m.md2" : "m.md3";
    for (size_t size = 0; size < good.size; size++) {
      put_bytes(path, good.bytes, size);
      assert_false(load_character(model));
      assert_message("truncated");
    }
    static const int32_t values[] = {0, 1, -1, 3, 255, 70000, INT32_MAX, INT32_MIN, 0x7FC00000};
    for (int round = 0; round < 4000; round++) {
      int offset = 4 * random_below((int)good.size / 4), was = get_int(good, offset);
      set_int(good, offset, values[random_below(COUNT(values))]);
      put_bytes(path, good.bytes, good.size);
      set_int(good, offset, was);
      bool loaded = load_character(model);
      assert_int_equal(error_count, !loaded);
      if (loaded) assert_valid();
      clear_messages();
    }
    free(good.bytes);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(positions_keep_all_16_bits_and_blend_across_surfaces),
      FIXTURE_TEST(tags_are_listed_and_blend_with_axes_of_unit_length),
      FIXTURE_TEST(a_tag_file_gives_an_md2_tags),
      FIXTURE_TEST(a_tag_file_may_have_other_poses_than_its_md2),
      FIXTURE_TEST(an_md2_s_tag_file_leaves_its_namesakes_alone),
      FIXTURE_TEST(a_waist_tag_places_the_torso_by_position_alone),
      FIXTURE_TEST(a_cut_or_altered_file_is_refused_or_valid),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
