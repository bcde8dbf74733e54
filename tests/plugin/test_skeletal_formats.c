// The readers of IQM, DPM, ZYM, PSK and PSA, by the models that they give.
#include "formats/detect.h"
#include "formats/sidecar/pose_names.h"
#include "formats/skeletal/psk.h"
#include "formats/skeletal/skinned_mesh.h"
#include "model/joint_groups.h"
#include "support/fixture.h"
#include "support/skeletal_files.h"

#include <math.h>

enum { NOT_A_NUMBER = 0x7FC00000, INFINITE = 0x7F800000, MINUS_ONE = -0x40800000 }; // as floats

typedef draft maker(void);

static maker *const makers[] = {make_iqm, make_iqm1, make_dpm, make_zym, make_psk, make_psa};

static arena kept;
static model *loaded; // until the next read

static void read_files(loader *load, void *context) {
  (void)context;
  assert_true(mdi_open(load, "p/figure.any"));
  loaded = mdi_read_model(load, "p/figure.any", load->file);
  if (mdi_open(load, "p/figure.psa")) mdi_read_psa(load, "p/figure.psa", load->file, loaded);
  mdi_group_poses(load, loaded);
  if (loaded->scene_count > 0) return;
  scene_list guessed = mdi_scenes_from_pose_names(load, &loaded->mesh, PLAIN_NAMES);
  loaded->scenes = guessed.items;
  loaded->scene_count = guessed.count;
}

static void put_draft(const char *path, const draft *d) {
  put_bytes(path, d->bytes, (size_t)d->size);
}

// A PSA is read after the PSK that goes with it.
static bool try_read(maker *kind, const draft *d) {
  mdi_arena_free(&kept, &test_host);
  remove_file("p/figure.psa");
  put_draft(kind == make_psa ? "p/figure.psa" : "p/figure.any", d);
  if (kind == make_psa) {
    draft psk = make_psk();
    put_draft("p/figure.any", &psk);
  }
  return mdi_run_loader(&test_host, "figure", read_files, NULL, &kept);
}

static void read_draft(maker *kind, const draft *d) {
  bool accepted = try_read(kind, d);
  assert_silent();
  assert_true(accepted);
}

static void read_plain(maker *kind) {
  draft d = kind();
  read_draft(kind, &d);
}

static int forget_model(void **state) {
  mdi_arena_free(&kept, &test_host);
  return tear_down(state);
}

#undef FIXTURE_TEST
#define FIXTURE_TEST(function) cmocka_unit_test_teardown(function, forget_model)

// ---- What a model holds ------------------------------------------------------------------------

static void check_vector(vec3 actual, vec3 expected, int line) {
  check_near(actual.x, expected.x, 1e-4, __FILE__, line);
  check_near(actual.y, expected.y, 1e-4, __FILE__, line);
  check_near(actual.z, expected.z, 1e-4, __FILE__, line);
}

#define assert_vector(actual, ...) check_vector(actual, (vec3){__VA_ARGS__}, __LINE__)

static vec3 vector_of(const float v[3]) {
  return (vec3){v[0], v[1], v[2]};
}

static transform placed(int pose, int bone) {
  transform places[MD25_MAX_BONES];
  int count = loaded->mesh.bone_count;
  joint joints[MD25_MAX_BONES];
  for (int i = 0; i < count; i++) joints[i] = joint_at(grouped_pose(loaded, pose), i);
  mdi_place_bones(loaded->mesh.bones, count, joints, places);
  return places[bone];
}

static vec3 skinned(int pose, uint32_t vertex) {
  const md25_rigged_vertex *v = &loaded->mesh.rigged[vertex];
  vec3 sum = {0, 0, 0};
  for (int i = 0; i < 4; i++) {
    transform bone = placed(pose, v->bones[i]);
    transform moved = mdi_compose(&bone, &loaded->skeleton.inverse_binds[v->bones[i]]);
    vec3 at = add_scaled(moved.origin, mdi_rotate(&moved, vector_of(v->position)), 1);
    sum = add_scaled(sum, at, (float)v->weights[i] / 255);
  }
  return sum;
}

// As "bone:weight ...".
static const char *weights_of(const md25_rigged_vertex *v) {
  const char *text = "";
  for (int i = 0; i < 4 && v->weights[i] > 0; i++)
    text = text_of("%s%s%d:%d", text, i > 0 ? " " : "", v->bones[i], v->weights[i]);
  return text;
}

// As "name first+count@fps, ...", with a * after those that loop.
static const char *scenes(void) {
  const char *text = "";
  for (int i = 0; i < loaded->scene_count; i++) {
    const md25_scene *s = &loaded->scenes[i].info;
    assert_int_equal(s->rows, 1);
    text = text_of("%s%s%s %d+%d@%g%s", text, i > 0 ? ", " : "", s->name, s->first, s->count,
                   (double)s->fps, s->loop ? "*" : "");
  }
  return text;
}

// ---- Every format ------------------------------------------------------------------------------

TEST(every_format_gives_the_same_mesh) {
  static const vec3 corners[] = {{0, 0, 12}, {0, 6, 12}, {3, 6, 12},
                                 {0, 0, 12}, {3, 6, 12}, {3, 0, 12}};
  static const char *const weights[] = {"0:255", "1:255", "1:255", "0:255", "1:255", "0:191 1:64"};
  for (int k = 0; k < COUNT(makers); k++) {
    read_plain(makers[k]);
    const md25_mesh *mesh = &loaded->mesh;
    assert_true(mesh->clockwise && !loaded->uses_shaders);
    assert_string_equal(mesh->path, "p/figure.any");
    assert_int_equal(mesh->index_count, 6);
    for (int i = 0; i < 6; i++) {
      const md25_rigged_vertex *v = &mesh->rigged[mesh->indices[i]];
      check_vector(vector_of(v->position), corners[i], __LINE__);
      check_vector(skinned(0, mesh->indices[i]), corners[i], __LINE__);
      assert_vector(vector_of(v->normal), 0, 0, 1);
      assert_near(mesh->texcoords[2 * mesh->indices[i]], corners[i].x / 4, 0);
      assert_near(mesh->texcoords[2 * mesh->indices[i] + 1], corners[i].y / 8, 0);
      assert_string_equal(weights_of(v), makers[k] == make_zym && i == 5 ? "0:255" : weights[i]);
    }
    assert_int_equal(mesh->surface_count, 2);
    const surface_names *second = &loaded->surfaces[1];
    assert_memory_equal(mesh->surfaces, ((md25_surface[]){{0, 3}, {3, 3}}),
                        2 * sizeof(md25_surface));
    assert_string_equal(second->name,
                        makers[k] == make_iqm || makers[k] == make_iqm1 ? "bottom" : "cloth");
    assert_int_equal(second->skin_count, 1);
    assert_string_equal(second->skins[0], "cloth");
  }
}

TEST(every_format_gives_the_same_poses) {
  static const vec3 tips[] = {{0, 6, 12}, {3, 6, 10}, {2, 6, 8}};
  for (int k = 0; k < COUNT(makers); k++) {
    read_plain(makers[k]);
    assert_int_equal(loaded->mesh.bone_count, 3);
    assert_int_equal(loaded->mesh.pose_count, makers[k] == make_psk ? 1 : 3);
    assert_false(loaded->skeleton.nameless);
    assert_string_equal(loaded->mesh.bones[1].name, "arm");
    assert_int_equal(loaded->mesh.bones[0].parent, -1);
    assert_vector(loaded->skeleton.rest[1].translation, 4, 0, 0);
    for (int pose = 0; pose < loaded->mesh.pose_count && pose < COUNT(tips); pose++) {
      assert_vector(placed(pose, 0).forward, 0, 1, 0);
      assert_vector(placed(pose, 1).origin, (float)pose, 4, 10);
      assert_vector(placed(pose, 2).origin, 7, 8, 9);
      assert_vector(placed(pose, 2).forward, 1, 0, 0);
      check_vector(skinned(pose, loaded->mesh.indices[1]), tips[pose], __LINE__);
    }
  }
}

TEST(scenes_have_the_numbers_that_darkplaces_gives_them) {
  static const char *const expected[] = {
      "wave 0+2@12*, rest 2+1@5",
      "wave 0+2@12*, rest 2+1@5",
      "wave_0 0+1@10*, wave_1 1+1@10*, rest_0 2+1@10*, wave 0+2@10*",
      "wave 0+2@12*, rest 2+1@5",
      "base 0+1@10*",
      "wave_0 0+1@12*, wave_1 1+1@12*, rest_0 2+1@5*, wave 0+2@12*, rest 2+1@5*"};
  for (int k = 0; k < COUNT(makers); k++) {
    read_plain(makers[k]);
    assert_string_equal(scenes(), expected[k]);
    if (makers[k] != make_psk) assert_string_equal(loaded->mesh.poses[2].name, "rest_0");
  }
}

TEST(the_four_largest_weights_are_kept_in_order_and_total_255) {
  draft d = make_psk();
  alter_int(&d, "RAWWEIGHTS", -4, 9);
  static const int weights[][2] = {{2, 0}, {1, 2}, {4, 1}, {-8, 2}, {2, 2}};
  for (int i = 0; i < COUNT(weights); i++) {
    add_floats(&d, weights[i][0]);
    add_ints(&d, 3, weights[i][1]);
  }
  alter_int(&d, "RAWWEIGHTS", 16, 3); // a sixth, of 2 on bone 1
  alter_float(&d, "RAWWEIGHTS", 0, 3);
  read_draft(make_psk, &d);
  assert_string_equal(weights_of(&loaded->mesh.rigged[0]), "1:102 1:51 0:51 2:51");
  assert_string_equal(weights_of(&loaded->mesh.rigged[3]), "1:128 0:127");
}

// The second triangle gets vertices of its own, and is folded down along the diagonal.
static vec3 normal_at_fold(double drop) {
  draft d = make_dpm();
  for (int i = 0; i < 5; i++) {
    int weight = 36 * i + (i < 4 ? 4 : 0);
    alter_float(&d, "vertices", weight + 24, 0);
    alter_float(&d, "second vertices", weight + 24, 0);
  }
  alter_float(&d, "second vertices", 3 * 36 + 4 + 8, 1 - 2 * drop);
  read_draft(make_dpm, &d);
  return vector_of(loaded->mesh.rigged[0].normal);
}

TEST(missing_normals_are_smooth_across_a_seam_but_not_a_sharp_edge) {
  float length = sqrtf(6 * 6 + 3 * 3 + 36 * 36); // of (0 0 18) + (6 -3 18)
  assert_vector(normal_at_fold(1), 6 / length, -3 / length, 36 / length);
  assert_vector(normal_at_fold(30), 0, 0, 1);
}

// ---- IQM ---------------------------------------------------------------------------------------

static void clear_fields(draft *d, const int32_t *offsets, int count) {
  for (int i = 0; i < count; i++) alter_int(d, "header", offsets[i], 0);
}

TEST(an_iqm_of_animations_alone_is_nameless_and_rests_in_its_first_pose) {
  draft d = make_iqm();
  clear_fields(&d, LIST_OF(int32_t, 36, 40, 44, 48, 52, 56, 60, 68, 72));
  alter_float(&d, "tracks", 8, 50);
  alter_int(&d, "animations", 0, 0);
  alter_float(&d, "animations", 12, 0);
  alter_int(&d, "animations", 28, 0);
  read_draft(make_iqm, &d);
  assert_true(loaded->skeleton.nameless);
  assert_int_equal(loaded->mesh.vertex_count + loaded->mesh.surface_count, 0);
  assert_vector(loaded->skeleton.rest[0].translation, 50, 0, 10);
  assert_vector(placed(2, 1).origin, 52, 4, 10);
  assert_string_equal(scenes(), "figure 0+2@24*, rest 0+1@5");
}

TEST(an_iqm_with_no_poses_holds_its_rest_pose_and_one_with_no_bones_gets_one) {
  draft d = make_iqm();
  clear_fields(&d, LIST_OF(int32_t, 76, 80, 84, 88, 92, 96, 100));
  alter_float(&d, "joints", 36, 2); // the hip's scale along its x
  read_draft(make_iqm, &d);
  assert_string_equal(scenes(), "base 0+1@10*");
  assert_vector(placed(0, 1).origin, 0, 8, 10);
  assert_vector(skinned(0, 2), 3, 6, 12);
  clear_fields(&d, LIST_OF(int32_t, 68, 72));
  read_draft(make_iqm, &d);
  assert_int_equal(loaded->mesh.bone_count, 1);
  assert_false(loaded->skeleton.nameless);
  assert_string_equal(weights_of(&loaded->mesh.rigged[2]), "0:255");
  assert_vector(skinned(0, 2), 3, 6, 12);
}

TEST(an_iqm_with_poses_but_no_animations_still_plays) {
  draft d = make_iqm();
  clear_fields(&d, LIST_OF(int32_t, 84, 88));
  read_draft(make_iqm, &d);
  assert_int_equal(loaded->scene_count, 4);
  assert_non_null(strstr(scenes(), " 2+1@10*, poses_all 0+3@10*"));
}

TEST(an_iqm_s_arrays_may_have_any_format) {
  static const struct {
    int32_t low, high;
    double value;
  } formats[] = {
      {0x80, 0, -1},        {51, 0, 0.2F},          {0x7FFF, 0, 1},
      {13107, 0, 0.2F},     {-(1 << 29), 0, -0.25}, {INT32_MIN, 0, 0.5},
      {0xC120, 0, -2.5625}, {0x3FC00000, 0, 1.5},   {1 << 30, 0x40040000, 2.5 + 0x1p-21}};
  for (int format = 0; format < COUNT(formats); format++) {
    draft d = make_iqm();
    alter_int(&d, "arrays", 28, format);
    alter_int(&d, "texcoords", 0, formats[format].low);
    alter_int(&d, "texcoords", 4, formats[format].high);
    read_draft(make_iqm, &d);
    assert_near(loaded->mesh.texcoords[0], formats[format].value, 0);
  }
}

TEST(an_iqm_s_integer_positions_are_scaled_and_its_bone_numbers_are_not) {
  draft d = make_iqm();
  alter_int(&d, "arrays", 8, 1);
  alter_int(&d, "positions", 0, 255 | 51 << 16);
  read_draft(make_iqm, &d);
  assert_vector(skinned(0, 0), 1, 0, 0.2F);
  assert_string_equal(weights_of(&loaded->mesh.rigged[1]), "1:255");
}

TEST(an_iqm_s_vertex_with_no_weight_follows_its_nearest_neighbour) {
  draft d = make_iqm();
  alter_int(&d, "weights", 4, 0);
  read_draft(make_iqm, &d);
  assert_string_equal(weights_of(&loaded->mesh.rigged[1]), "1:255");
}

TEST(a_small_iqm_cannot_ask_for_much_memory) {
  enum { TRACKS = 30 };
  draft d = make_iqm();
  clear_fields(&d, LIST_OF(int32_t, 68, 96));
  alter_int(&d, "header", 76, TRACKS);
  alter_int(&d, "header", 80, d.size);
  for (int i = 0; i < TRACKS * 22; i++) add_ints(&d, i % 22 == 0 ? -1 : 0);
  alter_int(&d, "header", 92, 1000);
  read_draft(make_iqm, &d);
  alter_int(&d, "header", 92, MAX_POSES);
  assert_false(try_read(make_iqm, &d));
  assert_message("its poses come to 75 MiB decoded, too much for a file of");
}

// ---- DPM and ZYM -------------------------------------------------------------------------------

TEST(names_may_be_empty_or_repeat_or_fill_their_field) {
  const char *full = "abcdefghijklmnopqrstuvwxyz_78901";
  draft d = make_zym();
  alter_name(&d, "materials", 0, "", 32);
  alter_name(&d, "bones", 0, full, 32);
  alter_name(&d, "bones", 80, "ARM", 32);
  read_draft(make_zym, &d);
  assert_int_equal(loaded->surfaces[0].skin_count, 0);
  assert_string_equal(loaded->mesh.bones[0].name, full);
  assert_int_equal(mdi_find_bone(&loaded->mesh, "Arm"), 1);
  d = make_dpm();
  alter_name(&d, "poses", 0, full, 32);
  alter_name(&d, "poses", 68, "99999999999999999999999999999999", 32);
  read_draft(make_dpm, &d);
  assert_string_equal(loaded->mesh.poses[0].name, "abcdefghijklmnopq_78901");
}

TEST(a_first_bone_with_no_rotation_scales_nothing) {
  draft d = make_zym();
  static const int terms[] = {4, 16, 40};
  for (int i = 0; i < COUNT(terms); i++) alter_float(&d, "matrices", terms[i], 0);
  read_draft(make_zym, &d);
  assert_vector(placed(0, 1).origin, 8, 0, 10);
}

TEST(a_dpm_s_normals_turn_with_their_bones) {
  draft d = make_dpm();
  alter_float(&d, "vertices", 20, 1);
  alter_float(&d, "vertices", 28, 0);
  read_draft(make_dpm, &d);
  assert_vector(vector_of(loaded->mesh.rigged[0].normal), 0, 1, 0);
}

TEST(a_dpm_s_meshes_cannot_multiply_its_tables) {
  draft d = make_dpm();
  alter_int(&d, "header", 60, 20);
  alter_int(&d, "header", 72, d.size);
  for (int i = 0; i < 20; i++) {
    add_name(&d, "skin", 32);
    add_ints(&d, 4, 1, offset_of(&d, "vertices"), offset_of(&d, "texcoords"),
             offset_of(&d, "triangles"), 0);
  }
  assert_false(try_read(make_dpm, &d));
  assert_message("damaged: its meshes overlap");
}

// ---- PSK and PSA -------------------------------------------------------------------------------

TEST(a_psk_s_root_is_taken_as_stored) {
  draft d = make_psk();
  alter_float(&d, "REFSKELT", 80, sqrt(0.5)); // a quarter turn about y, in place of z
  alter_float(&d, "REFSKELT", 84, 0);
  read_draft(make_psk, &d);
  assert_vector(placed(0, 1).origin, 0, 0, 6);
}

// Empties a chunk, and makes its records a chunk of an unknown kind.
static void empty_chunk(draft *d, const char *id, int bytes) {
  alter_int(d, id, -4, 0);
  alter_name(d, id, 0, "SPARE", 20);
  alter_int(d, id, 24, 1);
  alter_int(d, id, 28, bytes - 32);
}

TEST(a_psk_may_have_no_weights_bones_or_materials) {
  draft d = make_psk();
  empty_chunk(&d, "RAWWEIGHTS", 4 * 12);
  read_draft(make_psk, &d);
  assert_string_equal(weights_of(&loaded->mesh.rigged[2]), "0:255");
  empty_chunk(&d, "REFSKELT", 3 * 120);
  empty_chunk(&d, "MATT0000", 2 * 88);
  alter_int(&d, "FACE0000", 4, 3);
  read_draft(make_psk, &d);
  assert_int_equal(loaded->mesh.bone_count, 1);
  assert_int_equal(loaded->mesh.surfaces[0].index_count, 6);
  assert_vector(skinned(0, 2), 3, 6, 12);
}

static const md25_mesh *load_described(const char *file) {
  put_text("p/character.lua", text_of("return {parts = {{name = 'body', model = '%s'}}}", file));
  assert_true(load_character("p"));
  return md25_character_part(fixture.character, 0)->mesh;
}

TEST(a_psa_serves_the_psk_beside_it_and_no_other_model) {
  draft psk = make_psk(), psa = make_psa();
  put_draft("p/figure.psk", &psk);
  put_blob("p/figure.md2", make_md2(5, NULL));
  uint64_t alone = load_described("figure.psk")->id;
  put_draft("p/Figure.PSA", &psa);
  const md25_mesh *animated = load_described("figure.psk");
  assert_int_equal(animated->pose_count, 3);
  assert_true(animated->id != alone);
  assert_int_equal(load_described("figure.md2")->pose_count, 5);
}

// ---- Bad files ---------------------------------------------------------------------------------

static const struct {
  maker *kind;
  const char *mark;
  int offset;
  int32_t value;
  const char *message;
} faults[] = {
    {make_iqm, "header", 16, 3, "version 3 of an IQM model is unknown; export it as version 2"},
    {make_iqm, "header", 68, 4097, "it has 4097 bones, and the limits are 1 and 4096"},
    {make_iqm, "header", 92, 65537, "it has 65537 poses, and the limits are 1 and 65536"},
    {make_iqm, "header", 76, 2, "it has 3 bones, but animates 2"},
    {make_iqm, "header", 96, 4, "its bones use 3 channels, but its header counts 4"},
    {make_iqm, "joints", 52, 2, "bone 1, \"arm\", has the parent 2, which does not come before"},
    {make_iqm, "joints", 0, 999, "a name is at byte 999 of a text of 48"},
    {make_iqm, "joints", 68, NOT_A_NUMBER, "\"arm\" has a transform that is not finite"},
    {make_iqm, "tracks", 48, INFINITE, "\"hip\" has a transform that is not finite"},
    {make_iqm, "tracks", 36, 0x4E000000, "\"arm\" has a transform that is not finite, or is huge"},
    {make_iqm, "animations", 8, 4, "\"wave\" has 4 poses from pose 0, but the model has 3"},
    {make_iqm, "triangles", 12, 4, "triangle 0 uses vertex 4 of 4"},
    {make_iqm, "meshes", 16, 2, "mesh 0 has 1 triangles from triangle 2"},
    {make_iqm, "meshes", 44, 2, "mesh 1 has 2 triangles from triangle 0, which overlap"},
    {make_iqm, "arrays", 0, 17, "its vertices have no positions"},
    {make_iqm, "arrays", 8, 9, "its positions have 3 components of format 9"},
    {make_iqm, "bone numbers", 4, 3, "a weight of 200 on bone 3 of 3"},
    {make_iqm, "positions", 12, INFINITE, "vertex 1 has no usable position"},
    {make_dpm, "header", 16, 3, "version 3 of a DPM model is unknown"},
    {make_dpm, "header", 56, 4097, "it has 4097 bones"},
    {make_dpm, "header", 64, 0, "it has 0 poses"},
    {make_dpm, "bones", 72, 1, "bone 1, \"arm\", has the parent 1, which does not come before"},
    {make_dpm, "matrices", 4 * 48, NOT_A_NUMBER, "\"arm\" has a transform that is not finite"},
    {make_dpm, "vertices", 0, 257, "its 257 weights on a vertex are over the limit of 256"},
    {make_dpm, "vertices", 32, 3, "a weight of 1 on bone 3 of 3"},
    {make_dpm, "triangles", 0, 4, "triangle 0 of a mesh uses vertex 4 of 4"},
    {make_zym, "header", 12, 2, "version 2 of a ZYM model is unknown"},
    {make_zym, "header", 60, 4097, "it has 4097 bones"},
    {make_zym, "bones", 36, 1, "bone 0, \"hip\", has the parent 1, which does not come before"},
    {make_zym, "matrices", 0, INFINITE, "\"hip\" has a transform that is not finite"},
    {make_zym, "scenes", 68, 2, "\"wave\" has 2 poses from pose 2, but the model has 3"},
    {make_zym, "scenes", 60, MINUS_ONE, "\"wave\" has a rate of -1"},
    {make_zym, "weight counts", 4, 2, "vertex 1 follows 2 bones"},
    {make_zym, "vertices", 0, -1, "a weight of 1 on bone -1 of 3"},
    {make_zym, "triangles", 0, 3, "triangles do not add up to its 2"},
    {make_zym, "triangles", 16, 0, "triangles do not add up to its 2"},
    {make_zym, "triangles", 4, 4, "triangle 0 uses vertex 4 of 4"},
    {make_psk, "PNTS0000", -4, -1, "damaged: it has no REFSKELT chunk"},
    {make_psk, "REFSKELT", -4, -1, "has -1 records of 120 bytes"},
    {make_psk, "RAWWEIGHTS", -8, 8, "has 4 records of 8 bytes"},
    {make_psk, "REFSKELT", -4, 257, "its REFSKELT should be at bytes"},
    {make_psk, "FACE0000", -28, 0x39393939, "it has no FACE0000 chunk"},
    {make_psk, "REFSKELT", 192, 2, "bone 1, \"arm\", has the parent 2, which does not come before"},
    {make_psk, "REFSKELT", 88, NOT_A_NUMBER, "\"hip\" has a transform that is not finite"},
    {make_psk, "VTXW0000", 0, 4, "a vertex uses point 4 of 4"},
    {make_psk, "FACE0000", 0, 4, "triangle 1 uses vertex 4 of 4"},
    {make_psk, "FACE0000", 6, 2, "a triangle uses material 2 of 2"},
    {make_psk, "RAWWEIGHTS", 0, INFINITE, "a weight of inf on bone 1 of 3"},
    {make_psk, "RAWWEIGHTS", 4, 4, "a weight is on point 4 of 4"},
    {make_psk, "RAWWEIGHTS", 8, 3, "a weight of 1 on bone 3 of 3"},
    {make_psa, "header", 0, 0, "figure.psa:0: error: not a PSA file"},
    {make_psa, "ANIMINFO", 164, 3, "it has 9 keys for 3 bones in 4 poses"},
    {make_psa, "ANIMINFO", 152, INFINITE, "\"wave\" has a rate of inf"},
    {make_psa, "ANIMKEYS", 32, NOT_A_NUMBER, "\"arm\" has a transform that is not finite"},
};

TEST(each_fault_has_its_own_message) {
  for (int i = 0; i < COUNT(faults); i++) {
    draft d = faults[i].kind();
    alter_int(&d, faults[i].mark, faults[i].offset, faults[i].value);
    bool accepted = try_read(faults[i].kind, &d);
    assert_message(faults[i].message);
    assert_false(accepted);
  }
}

TEST(a_file_that_is_cut_at_any_byte_is_called_truncated) {
  for (int k = 0; k < COUNT(makers); k++) {
    for (draft d = makers[k](); d.size-- > 0;) {
      assert_false(try_read(makers[k], &d));
      assert_message("truncated");
    }
  }
}

TEST(running_out_of_memory_is_an_error_that_leaks_nothing) {
  for (int k = 0; k < COUNT(makers); k++) {
    draft d = makers[k]();
    allocations_made = 0;
    read_draft(makers[k], &d);
    for (long allowed = allocations_made - 1; allowed >= 0; allowed--) {
      allocations_made = 0;
      refuse_allocations_from = allowed;
      assert_false(try_read(makers[k], &d));
      assert_message("out of memory");
      assert_int_equal(blocks_allocated, 0);
    }
    refuse_allocations_from = -1;
  }
}

static void assert_valid_vertex(int number) {
  const md25_mesh *mesh = &loaded->mesh;
  const md25_rigged_vertex *v = &mesh->rigged[number];
  assert_int_equal(v->weights[0] + v->weights[1] + v->weights[2] + v->weights[3], 255);
  for (int i = 0; i < 4; i++) assert_true(v->bones[i] < mesh->bone_count);
  for (int i = 0; i < 3; i++) assert_true(v->weights[i] >= v->weights[i + 1]);
  assert_near(dot(vector_of(v->normal), vector_of(v->normal)), 1, 1e-4);
  assert_true(isfinite(mesh->texcoords[2 * number]) && isfinite(mesh->texcoords[2 * number + 1]));
  vec3 at = skinned(mesh->pose_count - 1, (uint32_t)number);
  assert_true(isfinite(at.x) && isfinite(at.y) && isfinite(at.z));
}

static void assert_valid(void) {
  const md25_mesh *mesh = &loaded->mesh;
  int covered = 0;
  for (int i = 0; i < mesh->surface_count; i++) {
    assert_int_equal(mesh->surfaces[i].first_index, covered);
    covered += mesh->surfaces[i].index_count;
  }
  assert_int_equal(covered, mesh->index_count);
  for (int i = 0; i < mesh->index_count; i++)
    assert_true(mesh->indices[i] < (uint32_t)mesh->vertex_count);
  for (int i = 0; i < mesh->bone_count; i++) assert_in_range(mesh->bones[i].parent + 1, 0, i);
  for (int i = 0; i < mesh->vertex_count; i++) assert_valid_vertex(i);
  for (int i = 0; i < loaded->scene_count; i++) {
    const md25_scene *s = &loaded->scenes[i].info;
    assert_true(s->first >= 0 && s->count > 0 && s->first + s->count <= mesh->pose_count);
    assert_true(s->fps > 0 && isfinite(s->fps));
  }
}

static void mutate(draft *d) {
  static const int32_t values[] = {
      0, 1, 2, 3, -1, 255, 256, 70000, INT32_MAX, INT32_MIN, NOT_A_NUMBER, INFINITE, MINUS_ONE};
  int offset = random_below(d->size - 3);
  if (random_below(3) == 0) {
    d->bytes[offset] = (uint8_t)random_below(256);
  } else {
    alter_int(d, "header", offset / 4 * 4, values[random_below(COUNT(values))]);
  }
}

TEST(an_altered_file_is_refused_or_valid) {
  enum { ROUNDS = 6000 };
  seed_random(7);
  for (int k = 0; k < COUNT(makers); k++) {
    const draft good = makers[k]();
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      draft d = good;
      for (int i = 0; i <= round % 3; i++) mutate(&d);
      bool accepted = try_read(makers[k], &d);
      assert_int_equal(error_count, !accepted);
      if (accepted) assert_valid();
      refused += !accepted;
      clear_messages();
    }
    assert_in_range(refused, ROUNDS / 10, ROUNDS * 9 / 10);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(every_format_gives_the_same_mesh),
      FIXTURE_TEST(every_format_gives_the_same_poses),
      FIXTURE_TEST(scenes_have_the_numbers_that_darkplaces_gives_them),
      FIXTURE_TEST(the_four_largest_weights_are_kept_in_order_and_total_255),
      FIXTURE_TEST(missing_normals_are_smooth_across_a_seam_but_not_a_sharp_edge),
      FIXTURE_TEST(an_iqm_of_animations_alone_is_nameless_and_rests_in_its_first_pose),
      FIXTURE_TEST(an_iqm_with_no_poses_holds_its_rest_pose_and_one_with_no_bones_gets_one),
      FIXTURE_TEST(an_iqm_with_poses_but_no_animations_still_plays),
      FIXTURE_TEST(an_iqm_s_arrays_may_have_any_format),
      FIXTURE_TEST(an_iqm_s_integer_positions_are_scaled_and_its_bone_numbers_are_not),
      FIXTURE_TEST(an_iqm_s_vertex_with_no_weight_follows_its_nearest_neighbour),
      FIXTURE_TEST(a_small_iqm_cannot_ask_for_much_memory),
      FIXTURE_TEST(names_may_be_empty_or_repeat_or_fill_their_field),
      FIXTURE_TEST(a_first_bone_with_no_rotation_scales_nothing),
      FIXTURE_TEST(a_dpm_s_normals_turn_with_their_bones),
      FIXTURE_TEST(a_dpm_s_meshes_cannot_multiply_its_tables),
      FIXTURE_TEST(a_psk_s_root_is_taken_as_stored),
      FIXTURE_TEST(a_psk_may_have_no_weights_bones_or_materials),
      FIXTURE_TEST(a_psa_serves_the_psk_beside_it_and_no_other_model),
      FIXTURE_TEST(each_fault_has_its_own_message),
      FIXTURE_TEST(a_file_that_is_cut_at_any_byte_is_called_truncated),
      FIXTURE_TEST(running_out_of_memory_is_an_error_that_leaks_nothing),
      FIXTURE_TEST(an_altered_file_is_refused_or_valid),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
