// Reading MD2 files.
#include "support/fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const md25_mesh *load_model(blob file) {
  put_blob("m.md2", file);
  put_text("m.tga", "");
  return load_character("m.md2") ? md25_character_part(fixture.character, 0)->mesh : NULL;
}

static const md25_vertex *vertices_of(const md25_mesh *mesh, int pose) {
  static md25_vertex vertices[4096];
  md25_part part = {.mesh = mesh, .weight_count = 1, .weights = {{pose, 1}}};
  assert_in_range(md25_part_vertices(&part, vertices, COUNT(vertices)), 0, COUNT(vertices));
  return vertices;
}

static void read_normals(double normals[162][3]) {
  blob table = read_disk(SOURCE_DIR "/data/md2-normals.tsv");
  for (char *text = (char *)table.bytes, *row; (row = cut(&text, '\n'));) {
    if (row[0] < '0' || row[0] > '9') continue;
    long index = strtol(row, &row, 10);
    for (int axis = 0; axis < 3; axis++) normals[index][axis] = strtod(row, &row);
  }
  free(table.bytes);
}

// Every corner of every triangle in every pose, against the file decoded the slow way.
TEST(a_real_model_decodes_as_its_bytes_say) {
  double normals[162][3] = {{0}};
  read_normals(normals);
  blob file = read_disk(SYDNEY);
  assert_non_null(file.bytes);
  const md25_mesh *mesh = load_model(file);
  assert_int_equal(mesh->vertex_count, 482);
  assert_int_equal(mesh->pose_count, 198);
  assert_int_equal(mesh->index_count, 3 * get_int(file, AT_TRIANGLE_COUNT));
  for (int pose = 0; pose < 198; pose++) {
    const uint8_t *stored =
        file.bytes + get_int(file, AT_POSES_OFFSET) + pose * get_int(file, AT_POSE_SIZE);
    float scale_and_translation[6];
    memcpy(scale_and_translation, stored, 24);
    const md25_vertex *vertices = vertices_of(mesh, pose);
    for (int corner = 0; corner < mesh->index_count; corner++) {
      int at = get_int(file, AT_TRIANGLES_OFFSET) + corner / 3 * 12 + corner % 3 * 2;
      const uint8_t *bytes = stored + 40 + 4 * (get_int(file, at) & 0xFFFF);
      const md25_vertex *v = &vertices[mesh->indices[corner]];
      for (int axis = 0; axis < 3; axis++) {
        double position =
            bytes[axis] * (double)scale_and_translation[axis] + scale_and_translation[3 + axis];
        assert_near(v->position[axis], position, 1e-4);
        assert_near(v->normal[axis], normals[bytes[3]][axis], 0.004);
      }
      int32_t st =
          get_int(file, get_int(file, AT_TEXCOORDS_OFFSET) + 4 * (get_int(file, at + 6) & 0xFFFF));
      assert_near(mesh->texcoords[2 * mesh->indices[corner]] * (double)get_int(file, 8),
                  st & 0xFFFF, 1e-3);
      assert_near(mesh->texcoords[2 * mesh->indices[corner] + 1] * (double)get_int(file, 12),
                  st >> 16, 1e-3);
    }
  }
}

TEST(the_header_quirks_of_real_files_load) {
  static const int32_t quirks[][2] = {{AT_GL_OFFSET, -7},       {AT_GL_OFFSET, 1 << 30},
                                      {AT_GL_COUNT, 9999},      {AT_END_OFFSET, 100},
                                      {AT_END_OFFSET, 1 << 30}, {AT_SKINS_OFFSET, -1},
                                      {AT_TRIANGLE_COUNT, 0},   {AT_TEXCOORD_COUNT, 0}};
  for (int i = 0; i < COUNT(quirks); i++) {
    blob file = make_md2(2, NULL);
    set_int(file, quirks[i][0], quirks[i][1]);
    assert_non_null(load_model(file));
    assert_silent();
  }
}

TEST(texture_coordinates_may_leave_the_skin_or_be_missing) {
  const md25_mesh *mesh = load_model(make_md2(1, NULL));
  assert_memory_equal(mesh->texcoords, ((float[]){0, 0, 1, 0, -0.5F, 1.5F}), 6 * sizeof(float));
  blob file = make_md2(1, NULL);
  memset(file.bytes + AT_TRIANGLE + 10, 0xFF, 2);
  mesh = load_model(file);
  assert_message("warning: 1 of its corners use texture coordinates that are not there");
  assert_memory_equal(mesh->texcoords + 4, ((float[]){0, 0}), 2 * sizeof(float));
}

TEST(useless_normals_are_worked_out) {
  static const uint8_t indices[][3] = {{0, 0, 0}, {1, 163, 1}};
  for (int i = 0; i < COUNT(indices); i++) {
    blob file = make_md2(1, NULL);
    for (int v = 0; v < 4; v++) file.bytes[AT_POSES + 43 + 4 * v] = indices[i][v % 3];
    const md25_vertex *vertices = vertices_of(load_model(file), 0);
    for (int v = 0; v < 3; v++) assert_near(vertices[v].normal[2], 1, 1e-6);
  }
}

TEST(names_may_fill_their_field_or_have_junk_after_them) {
  blob file = make_md2(2, NULL);
  memcpy(file.bytes + AT_POSES + 24, "run\0junk\xff\xff", 11);
  memset(file.bytes + AT_POSES + POSE_SIZE + 24, 'x', 16);
  memset(file.bytes + AT_SKIN, 's', 64);
  set_int(file, AT_SKIN_COUNT, 1);
  const md25_mesh *mesh = load_model(file);
  assert_string_equal(mesh->poses[0].name, "run");
  assert_string_equal(mesh->poses[1].name, "xxxxxxxxxxxxxxxx");
}

TEST(poses_go_past_the_limits_of_quake_2) {
  load_model(make_md2(1007, NULL));
  load_update("rig.body.frame = 1006");
  step(0);
  assert_blend("body", "1006:1");
  assert_near(vertices_of(posed("body")->mesh, 1006)[0].position[0], 1006, 0);
}

TEST(a_mesh_id_follows_the_contents) {
  uint64_t id = load_model(make_md2(2, NULL))->id;
  assert_true(load_model(make_md2(2, NULL))->id == id);
  blob moved = make_md2(2, NULL);
  moved.bytes[moved.size - 2]++;
  assert_true(load_model(moved)->id != id);
}

TEST(damage_is_named) {
  static const struct {
    int offset;
    int32_t value;
    const char *message;
  } cases[] = {{0, 0x39504449, "not an MD2"},
               {AT_VERSION, 15, "version 15"},
               {AT_POSE_COUNT, 0, "counts 0 poses"},
               {AT_VERTEX_COUNT, -1, "counts -1 vertices"},
               {AT_VERTEX_COUNT, 70000, "over the limit of 65536"},
               {AT_VERTEX_COUNT, 2, "triangle 0 uses vertex 2 of 2"},
               {AT_POSE_SIZE, 44, "cannot hold 4 vertices"},
               {AT_POSE_SIZE, INT32_MAX, "truncated or damaged: its poses"},
               {AT_TRIANGLES_OFFSET, -12, "truncated or damaged: its triangles"}};
  for (int i = 0; i < COUNT(cases); i++) {
    blob file = make_md2(2, NULL);
    set_int(file, cases[i].offset, cases[i].value);
    assert_null(load_model(file));
    assert_message(cases[i].message);
  }
  blob lone = make_md2(1, NULL);
  set_int(lone, AT_POSES, 0x7FC00000);
  assert_null(load_model(lone));
  assert_message("error: damaged: pose 0 has no usable size");
}

// A file of 1.5 MB whose corners would weld to 60,000 vertices in each of 20,000 poses.
TEST(a_small_file_cannot_ask_for_gigabytes) {
  enum { TRIANGLES = 20000 };
  blob file = make_md2(20000, NULL);
  int at = (int)file.size;
  file.size += (size_t)TRIANGLES * 12;
  file.bytes = realloc(file.bytes, file.size); // NOLINT(bugprone-suspicious-realloc-usage)
  for (int i = 0; i < TRIANGLES; i++) {
    const uint16_t triangle[] = {0, 1, 2, (uint16_t)i, (uint16_t)i, (uint16_t)i};
    memcpy(file.bytes + at + 12 * i, triangle, 12);
  }
  set_int(file, AT_TRIANGLES_OFFSET, at);
  set_int(file, AT_TRIANGLE_COUNT, TRIANGLES);
  assert_null(load_model(file));
  assert_message("over the limit of 256 MiB");
}

TEST(a_file_cut_anywhere_is_one_error) {
  for (size_t size = 0; size < AT_POSES + 2 * POSE_SIZE; size++) {
    blob file = make_md2(2, NULL);
    file.size = size;
    assert_null(load_model(file));
    assert_message("error: truncated");
  }
  blob real = read_disk(SYDNEY);
  real.size -= 100; // within its GL commands
  assert_non_null(load_model(real));
  assert_message("warning: truncated");
}

TEST(random_damage_is_refused_or_gives_a_valid_mesh) {
  seed_random(4);
  int loaded = 0;
  for (int round = 0; round < 5000; round++) {
    blob file = make_md2(3, "skin.pcx");
    for (int i = random_below(4); i >= 0; i--)
      file.bytes[random_below((int)file.size)] = (uint8_t)random_below(256);
    clear_messages();
    const md25_mesh *mesh = load_model(file);
    assert_int_equal(error_count, mesh ? 0 : 1);
    if (!mesh) continue;
    const md25_vertex *vertices = vertices_of(mesh, mesh->pose_count - 1);
    for (int i = 0; i < mesh->index_count; i++) {
      assert_in_range(mesh->indices[i], 0, mesh->vertex_count - 1);
      assert_true(isfinite(vertices[mesh->indices[i]].position[0]));
    }
    loaded++;
  }
  assert_in_range(loaded, 1000, 4900);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_real_model_decodes_as_its_bytes_say),
      FIXTURE_TEST(the_header_quirks_of_real_files_load),
      FIXTURE_TEST(texture_coordinates_may_leave_the_skin_or_be_missing),
      FIXTURE_TEST(useless_normals_are_worked_out),
      FIXTURE_TEST(names_may_fill_their_field_or_have_junk_after_them),
      FIXTURE_TEST(poses_go_past_the_limits_of_quake_2),
      FIXTURE_TEST(a_mesh_id_follows_the_contents),
      FIXTURE_TEST(damage_is_named),
      FIXTURE_TEST(a_small_file_cannot_ask_for_gigabytes),
      FIXTURE_TEST(a_file_cut_anywhere_is_one_error),
      FIXTURE_TEST(random_damage_is_refused_or_gives_a_valid_mesh),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
