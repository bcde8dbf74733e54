// Wavefront's OBJ models.
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define THREE_POINTS "v 0 0 0\nv 4 0 0\nv 0 0 -2\n" // anticlockwise from above, with Y up

static md25_vertex vertices[256];

static const md25_mesh *mesh(void) {
  return md25_character_part(fixture.character, 0)->mesh;
}

static bool show_file(const char *path) {
  put_text("m.tga", "");
  if (!load_character(path)) return false;
  assert_true(load_rules(NULL));
  step(0);
  assert_in_range(md25_part_vertices(posed("body"), vertices, COUNT(vertices)), 1, COUNT(vertices));
  return true;
}

static bool show(const char *text) {
  put_text("m.obj", text);
  return show_file("m.obj");
}

static const md25_vertex *corner(int index) {
  return &vertices[mesh()->indices[index]];
}

static const char *triangle(int number) {
  const float *a = corner(3 * number)->position, *b = corner(3 * number + 1)->position,
              *c = corner(3 * number + 2)->position;
  return text_of("%g %g %g, %g %g %g, %g %g %g", a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1],
                 c[2]);
}

static void assert_normal(int index, double x, double y, double z) {
  assert_near(corner(index)->normal[0], x, 0.01);
  assert_near(corner(index)->normal[1], y, 0.01);
  assert_near(corner(index)->normal[2], z, 0.01);
}

TEST(y_and_z_are_swapped_and_v_is_turned_over) {
  assert_true(show("v 1 2 3\nv 4 5 6\nv -7 8 0.5\nvt 0.25 0.125\nvt 2\nvn 0 3 4\nvn 1 0 0\n"
                   "f 1/1/1 2//2 3/2"));
  assert_silent();
  assert_int_equal(mesh()->pose_count, 1);
  assert_true(mesh()->clockwise);
  assert_string_equal(triangle(0), "1 3 2, 4 6 5, -7 0.5 8");
  const float *st = mesh()->texcoords;
  assert_string_equal(text_of("%g %g, %g %g, %g %g", st[0], st[1], st[2], st[3], st[4], st[5]),
                      "0.25 0.875, 0 0, 2 1");
  assert_normal(0, 0, 0.8, 0.6);
  assert_normal(1, 1, 0, 0);
}

TEST(missing_normals_are_the_mean_by_area_across_seams) {
  // A floor of area 4 and a wall of area 3 share the first two points.
  assert_true(show(THREE_POINTS "v 0 -1.5 0\nvt 0 0\nvn 0 0 0\nf 1 2 3//1\nf 2/1 1/1 4/1"));
  assert_int_equal(mesh()->vertex_count, 6);
  assert_normal(0, 0, 0.6, 0.8);
  assert_normal(2, 0, 0, 1);
  assert_normal(3, 0, 0.6, 0.8);
  assert_normal(5, 0, 1, 0);
}

TEST(only_faces_of_one_smoothing_group_share_normals) {
  static const struct {
    const char *floor, *wall;
    bool smooth;
  } cases[] = {{"s 1", "", true},       {"s on", "", true},  {"s 4294967294", "s -2", true},
               {"s off", "", false},    {"s 0", "", false},  {"s 1", "s 2", false},
               {"s 1", "s OFF", false}, {"", "s off", false}};
  for (int i = 0; i < COUNT(cases); i++) {
    assert_true(show(text_of(THREE_POINTS "v 0 -1.5 0\n%s\nf 1 2 3\n%s\nf 2 1 4", cases[i].floor,
                             cases[i].wall)));
    assert_normal(0, 0, cases[i].smooth ? 0.6 : 0, cases[i].smooth ? 0.8 : 1);
    assert_normal(3, 0, cases[i].smooth ? 0.6 : 1, cases[i].smooth ? 0.8 : 0);
  }
}

TEST(positions_have_16_bits_at_any_size) {
  seed_random(16);
  for (int power = -3; power <= 6; power++) {
    double size = pow(10, power), given[90];
    char text[4096], *end = text;
    for (int i = 0; i < 90; i++) given[i] = random_between(0, size);
    for (const double *v = given; v < given + 90; v += 3) {
      end += sprintf(end, "v %.9g %.9g %.9g\n", v[0], v[2], v[1]);
    }
    for (int i = 1; i < 30; i += 3) end += sprintf(end, "f %d %d %d\n", i, i + 1, i + 2);
    assert_true(show(text));
    for (int i = 0; i < 90; i++)
      assert_near(corner(i / 3)->position[i % 3], given[i], size / 65000);
  }
}

TEST(convex_polygons_are_fans_and_corners_are_shared) {
  assert_true(show("v 0 0 0\nv 1 0 0\nv 2 0 1\nv 1 0 2\nv 0 0 1\nf 1 2 3 4 5"));
  assert_int_equal(mesh()->vertex_count, 5);
  assert_int_equal(mesh()->index_count, 9);
  assert_string_equal(triangle(1), "0 0 0, 2 1 0, 1 2 0");
  assert_string_equal(triangle(2), "0 0 0, 1 2 0, 0 1 0");
}

TEST(each_material_is_a_surface_with_its_own_image) {
  put_text("tr\xC3\xA4.png", "");
  put_text("textures/wall/brick.jpg", "");
  assert_true(show(THREE_POINTS "f 1 2 3\nusemtl unused\nusemtl tr\xC3\xA4 # more\nf 2 3 1\n"
                                "usemtl wall/brick\nf 3 1 2\nusemtl tr\xC3\xA4\nf 3 2 1\n"));
  assert_silent();
  assert_int_equal(mesh()->surface_count, 3);
  const md25_surface expected[] = {{0, 3}, {3, 6}, {9, 3}};
  assert_memory_equal(mesh()->surfaces, expected, sizeof expected);
  assert_string_equal(triangle(2), "0 -2 0, 4 0 0, 0 0 0");
  const md25_skin *skins = posed("body")->skins;
  assert_string_equal(text_of("%s %s %s", skins[0].image, skins[1].image, skins[2].image),
                      "m.tga tr\xC3\xA4.png textures/wall/brick.jpg");
}

static const char *image_of_material(const char *libraries, const char *material) {
  put_text("p/m.obj", text_of("%s\n" THREE_POINTS "usemtl %s\nf 1 2 3", libraries, material));
  assert_true(show_file("p/m.obj"));
  assert_silent();
  return posed("body")->skins[0].image;
}

TEST(a_material_s_name_may_have_spaces) {
  put_text("p/red apple #2.png", "");
  assert_string_equal(image_of_material("", "red apple #2 \t# ripe"), "p/red apple #2.png");
  assert_string_equal(image_of_material("", "\"red apple #2\""), "p/red apple #2.png");
}

TEST(an_mtl_names_a_material_s_image) {
  static const char *const cases[][4] = {
      // the library's path, the OBJ's line, what follows map_Kd, and the image
      {"p/a.mtl", "mtllib a.mtl", "oak.png", "p/oak.png"},
      {"p/A B.MTL", "mtllib a b.mtl", "old oak.png", "p/old oak.png"},
      {"p/a.mtl", "mtllib none.mtl a.mtl", "-bm 2 -clamp on -mm 0 1 -t 1 2 3 2 x.png", "p/2 x.png"},
      {"p/a.mtl", "mtllib C:\\work\\a.mtl", "C:\\work\\OAK.PNG", "p/oak.png"},
      {"p/m.mtl", "mtllib renamed.mtl", "\".\\maps\\far\\elm.png\"", "p/maps/far/elm.png"},
      {"p/lib/a.mtl", "mtllib ./lib/a.mtl", "ash.png", "p/lib/ash.png"},
      {"p/a.mtl", "mtllib a.mtl", "../shared/yew.png", "shared/yew.png"},
      {"lib/a.mtl", "mtllib ../lib/a.mtl", "fir.png", "lib/fir.png"},
      {"lib/a.mtl", "mtllib ..\\lib\\a.mtl", "..\\maps\\box.png", "maps/box.png"},
      {"p/a.mtl", "mtllib a.mtl", "-texres 512x512 -bm 1 3 x.png", "p/3 x.png"},
      {"p/a.mtl", "mtllib a.mtl", "", "p/Material #1.png"}};
  put_text("p/Material #1.png", "");
  for (int i = 0; i < COUNT(cases); i++) {
    put_text(cases[i][3], "");
    put_text(cases[i][0], text_of("\xEF\xBB\xBFnewmtl Material #2\r\nmap_Kd no.png\r\n"
                                  "newmtl Material #1\r\n\tKd 1 1 1\r\n\tmap_Kd %s\r\n"
                                  "\tmap_Ks no.png\r\n",
                                  cases[i][2]));
    assert_string_equal(image_of_material(cases[i][1], "Material #1"), cases[i][3]);
    remove_file(cases[i][0]);
  }
}

TEST(an_image_s_path_counts_from_a_model_outside_any_game) {
  put_text("/disk/m.obj", THREE_POINTS "usemtl a\nf 1 2 3");
  put_text("/disk/m.mtl", "newmtl a\nmap_Kd maps/far/elm.png");
  put_text("/disk/maps/far/elm.png", "");
  assert_true(show_file("/disk/m.obj"));
  assert_string_equal(posed("body")->skins[0].image, "/disk/maps/far/elm.png");
}

TEST(a_path_that_climbs_from_a_model_on_disk_leads_only_into_the_search_path) {
  put_text("/disk/source/m.obj", THREE_POINTS "usemtl a\nf 1 2 3");
  put_text("/disk/source/m.mtl", "newmtl a\nmap_Kd ../maps/elm.png");
  put_text("/disk/maps/elm.png", "");
  assert_true(show_file("/disk/source/m.obj"));
  assert_message("a path with .. is followed only on the search path");
  put_text("maps/elm.png", "");
  assert_true(show_file("/disk/source/m.obj"));
  assert_string_equal(posed("body")->skins[0].image, "maps/elm.png");
}

TEST(an_mtl_may_scale_and_offset_one_material_s_image) {
  put_text("m.mtl", "newmtl a\nmap_Kd -s 2 4 1 -o 0.25 m.tga\n");
  assert_true(show(THREE_POINTS "vt 0.5 0.125\nf 1/1 2/1 3/1\nusemtl a\nf 1/1 2/1 3/1"));
  const float *plain = mesh()->texcoords + 2 * mesh()->indices[0];
  const float *moved = mesh()->texcoords + 2 * mesh()->indices[3];
  assert_string_equal(text_of("%g %g, %g %g", plain[0], plain[1], moved[0], moved[1]),
                      "0.5 0.875, 1.25 0.5");
  uint64_t id = mesh()->id;
  put_text("m.mtl", "newmtl a\nmap_Kd m.tga\n");
  assert_true(show_file("m.obj"));
  assert_true(mesh()->id != id);
}

TEST(text_loads_however_it_is_saved) {
  char long_line[2048];
  sprintf(long_line, THREE_POINTS "f 1 2 %1500d\n", 3);
  const char *const texts[] = {
      "\xEF\xBB\xBFv 0 0 0\r\nv 4 0 0\r\nv 0 0 -2\r\nf 1 2 3\r\n",
      "v 0 0 0\rv 4 0 0\rv 0 0 -2\rf 1 2 3",
      "  v\t0 0  0 # it's \"here\" \\\n\n#v 1 1 1\nv 4 0 0 1\nv 0 0 -2 .5 .5 .5\nf 1 2 3 # /*\n",
      "v -0 +0. .0\nv 0.4E+1 0 0\nv 0,0 0 -20.e-1\nf 1/ 2// 3/0/0\n",
      "mtllib no such.mtl\no 2\ng 1\ns off\nusemtl\n" THREE_POINTS "l 1 2\np 1\nf 1 2 3\n",
      THREE_POINTS "vt 0 0\nvn 0 1 0\nf -3/-1/-1 -2/-1/-1 -1/-1/-1\nv 1 1 1\n",
      THREE_POINTS "g a \\\n b\nf 1 \\ \n 2\\\n3\n",
      "f 1 2 3\n" THREE_POINTS,
      long_line};
  for (int i = 0; i < COUNT(texts); i++) {
    put_text("M.OBJ", texts[i]);
    assert_true(show_file("M.OBJ"));
    assert_silent();
    assert_int_equal(mesh()->index_count, 3);
    assert_string_equal(triangle(0), "0 0 0, 4 0 0, 0 -2 0");
  }
  const char narrow[] = THREE_POINTS "f 1 2 3";
  uint8_t wide[2 * sizeof narrow] = {0xFF, 0xFE};
  for (size_t i = 0; narrow[i]; i++) wide[2 + 2 * i] = (uint8_t)narrow[i];
  put_bytes("m.obj", wide, sizeof wide);
  assert_true(show_file("m.obj"));
  assert_string_equal(triangle(0), "0 0 0, 4 0 0, 0 -2 0");
}

TEST(a_folder_may_be_named_like_an_obj) {
  put_blob("troll.obj/tris.md2", make_md2(2, NULL));
  assert_true(load_character("troll.obj"));
  assert_string_equal(mesh()->path, "troll.obj/tris.md2");
}

TEST(an_attachment_may_be_made_of_points_that_no_face_uses) {
  put_text("p/m.obj", "v 1 2 3\nv 0 2 3\nv 1 3 3\n" THREE_POINTS "f 4 5 6");
  put_text("p/character.lua", "return { parts = { { name = 'body', model = 'm.obj' } },"
                              "attachments = { ['m.obj'] = { muzzle = { 0, 1, 2 } } } }");
  assert_true(show_file("p"));
  float m[16];
  assert_true(md25_part_attachment(posed("body"), "muzzle", m));
  assert_string_equal(text_of("%g %g %g, %g", m[12], m[13], m[14], m[0]), "1 3 2, 1");
}

TEST(a_bad_line_is_named) {
  static const char *const cases[][2] = {
      {"v 1 2", "4: error: a coordinate is missing; write v X Y Z"},
      {"vt", "4: error: a coordinate is missing; write vt U V"},
      {"\nvn 0 nan 0", "5: error: the coordinate, \"nan\", is not a number"},
      {"v 0 \\\n 1e30 0", "5: error: the coordinate, \"1e30\", is not a number"},
      {"f 0 1 2", "4: error: \"0\" is not a corner"},
      {"f 1 2 3x", "4: error: \"3x\" is not a corner"},
      {"f 1 2 2.5", "4: error: \"2.5\" is not a corner"},
      {"f 1 2 3///1", "4: error: \"3///1\" is not a corner"},
      {"f 1 2 99999999999", "4: error: \"99999999999\" is not a corner"},
      {"f 1 2 -4", "4: error: the corner \"-4\" counts back 4, but only 3 come before it"},
      {"f 1 2 4\nf 1 2 3", "4: error: this face uses \"v\" number 4, but the file has 3"},
      {"f 1 2 3/1", "4: error: this face uses \"vt\" number 1, but the file has 0"},
      {"f 1 2 3//2", "4: error: this face uses \"vn\" number 2, but the file has 0"},
      {"l 1 2", "0: error: it has no faces"}};
  for (int i = 0; i < COUNT(cases); i++) {
    assert_false(show(text_of(THREE_POINTS "%s", cases[i][0])));
    assert_message(text_of("m.obj:%s", cases[i][1]));
  }
  assert_true(show(THREE_POINTS "face 1 2 3\nf 1 2 3"));
  assert_message("m.obj:4: warning: \"face\" is not an OBJ statement");
  assert_true(show(THREE_POINTS "usemtl line\nf 1 2\nusemtl\nf 1 2 3"));
  assert_message("m.obj:5: warning: this face has fewer than 3 corners, so it is skipped");
  assert_int_equal(mesh()->surface_count, 1);
  assert_string_equal(triangle(0), "0 0 0, 4 0 0, 0 -2 0");
}

TEST(materials_and_triangles_are_limited) {
  char *text = malloc(3 << 20), *end = text + sprintf(text, THREE_POINTS);
  for (int i = 0; i <= 1024; i++) end += sprintf(end, "usemtl m%d\nf 1 2 3\n", i);
  assert_false(show(text));
  assert_message("m.obj:2053: error: its materials are over the limit of 1024");
  end = text + sprintf(text, THREE_POINTS "f 1 2");
  for (int i = 0; i <= 1 << 20; i++, end += 2) memcpy(end, " 3", 3);
  assert_false(show(text));
  assert_message("m.obj:4: error: its triangles are over the limit of 1048576");
  free(text);
}

TEST(an_obj_may_be_larger_than_other_texts) {
  for (size_t mib = 20; mib <= 129; mib += 109) {
    blob big = {calloc((mib << 20) + 1, 1), mib << 20};
    size_t used = (size_t)sprintf((char *)big.bytes, THREE_POINTS "f 1 2 3 ");
    memset(big.bytes + used, '#', ((size_t)20 << 20) - used);
    put_blob("m.obj", big);
    assert_int_equal(show_file("m.obj"), mib == 20);
  }
  assert_message("m.obj:0: error: it is over the limit of 128 MiB for an OBJ; split or simplify");
}

static const char sample[] = THREE_POINTS "v 1.5e1 -2 3\nvt 0.5 1\nvn 0 1 0\nf 1/1/1 2//1 -1/1\n"
                                          "usemtl a # b\nf 1 2 \\\n3 4\n";

static bool is_refused_or_valid(const void *bytes, size_t size) {
  put_bytes("m.obj", bytes, size);
  clear_messages();
  bool loaded = show_file("m.obj");
  assert_int_equal(error_count, !loaded);
  for (int i = 0; loaded && i < mesh()->index_count; i++) {
    assert_in_range(mesh()->indices[i], 0, mesh()->vertex_count - 1);
    assert_true(isfinite(corner(i)->position[0] + corner(i)->position[1] + corner(i)->position[2]));
  }
  return loaded;
}

TEST(a_cut_or_altered_file_is_refused_or_valid) {
  static const char letters[] = "0123456789-+./e \n\\#fvtn\xFF"; // and the zero that ends it
  int loaded = 0;
  for (size_t size = 0; size < sizeof sample; size++) loaded += is_refused_or_valid(sample, size);
  assert_in_range(loaded, 10, 40);
  seed_random(9);
  for (int round = 0; round < 3000; round++) {
    char text[sizeof sample];
    memcpy(text, sample, sizeof sample);
    for (int i = random_below(3); i >= 0; i--) {
      text[random_below(COUNT(sample) - 1)] = letters[random_below(COUNT(letters))];
    }
    loaded += is_refused_or_valid(text, sizeof sample - 1);
  }
  assert_in_range(loaded, 300, 2500);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(y_and_z_are_swapped_and_v_is_turned_over),
      FIXTURE_TEST(missing_normals_are_the_mean_by_area_across_seams),
      FIXTURE_TEST(positions_have_16_bits_at_any_size),
      FIXTURE_TEST(convex_polygons_are_fans_and_corners_are_shared),
      FIXTURE_TEST(each_material_is_a_surface_with_its_own_image),
      FIXTURE_TEST(only_faces_of_one_smoothing_group_share_normals),
      FIXTURE_TEST(a_material_s_name_may_have_spaces),
      FIXTURE_TEST(an_mtl_names_a_material_s_image),
      FIXTURE_TEST(an_image_s_path_counts_from_a_model_outside_any_game),
      FIXTURE_TEST(a_path_that_climbs_from_a_model_on_disk_leads_only_into_the_search_path),
      FIXTURE_TEST(an_mtl_may_scale_and_offset_one_material_s_image),
      FIXTURE_TEST(an_obj_may_be_larger_than_other_texts),
      FIXTURE_TEST(text_loads_however_it_is_saved),
      FIXTURE_TEST(a_folder_may_be_named_like_an_obj),
      FIXTURE_TEST(an_attachment_may_be_made_of_points_that_no_face_uses),
      FIXTURE_TEST(a_bad_line_is_named),
      FIXTURE_TEST(materials_and_triangles_are_limited),
      FIXTURE_TEST(a_cut_or_altered_file_is_refused_or_valid),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
