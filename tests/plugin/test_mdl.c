// Quake's MDL models: seams, frame groups, and the skins inside them.
#include "support/fixture.h"
#include "support/mdl.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void put_model(const char *skins, const char *frames) {
  put_palette(7);
  put_blob("m.mdl", make_mdl(skins, frames));
}

static const md25_mesh *mesh(void) {
  return md25_character_part(fixture.character, 0)->mesh;
}

static void show(const char *fields) {
  assert_true(load_character("m.mdl"));
  assert_true(load_update(text_of("local b = rig.body %s", fields)));
  step(0);
}

static void show_skin(const char *skin) {
  unload();
  md25_character_options options = {.size = sizeof options, .skin = skin};
  fixture.character = md25_character_load(&test_host, "m.mdl", &options);
  assert_true(load_rules(NULL));
  step(0);
}

// The image's path, or the number of the embedded image.
static const char *skin_at(double time) {
  const md25_skin *skin = posed_at("body", time)->skins;
  assert_false(skin->image && skin->pixels);
  if (skin->pixels) return text_of("%d", skin->pixels->rgba[0] / (WIDTH * HEIGHT));
  return skin->image ? skin->image : "nothing";
}

static const char *describe_scene(int number) {
  const md25_scene *s = md25_character_scene(fixture.character, 0, number);
  return s ? text_of("%s %d %d %g %d", s->name, s->first, s->count, s->fps, s->loop) : "none";
}

// ---- Meshes and scenes -------------------------------------------------------------------------

TEST(a_point_on_the_seam_is_split_for_the_back) {
  static const int points[] = {0, 1, 2, 2, 1, 3};
  static const double texcoords[][2] = {{0, 0},     {0.25, 0.5}, {0.125, 1},
                                        {0.125, 1}, {0.75, 0.5}, {1.25, -0.5}};
  put_model("0", "020");
  show("b.frame = 2");
  assert_silent();
  assert_true(mesh()->clockwise);
  assert_int_equal(mesh()->surfaces[0].index_count, 6);
  md25_vertex vertices[5];
  assert_int_equal(md25_part_vertices(posed("body"), vertices, 5), 5);
  for (int i = 0; i < 6; i++) {
    uint32_t v = mesh()->indices[i];
    assert_near(vertices[v].position[0], 14 + points[i] * 0.5, 0); // in pose 3
    assert_near(vertices[v].position[1], 3 + points[i] * 40, 0);
    assert_near(vertices[v].position[2], 163.75 - points[i] * 0.25, 0);
    assert_near(vertices[v].normal[2], 1, 0.01);
    assert_near(mesh()->texcoords[2 * v], texcoords[i][0], 0);
    assert_near(mesh()->texcoords[2 * v + 1], texcoords[i][1], 0);
  }
}

TEST(each_frame_is_a_scene_and_a_sidecar_counts_through_them) {
  put_model("0", "0310");
  show("b.frame = 1");
  assert_string_equal(describe_scene(0), "run0 0 1 10 1");
  assert_string_equal(describe_scene(1), "run1 1 3 4 1");
  assert_string_equal(describe_scene(2), "run4 4 1 4 1");
  assert_string_equal(describe_scene(3), "run5 5 1 10 1");
  assert_string_equal(describe_scene(4), "none");
  assert_string_equal(blend_of(posed_at("body", 0.625)), "1:0.5 3:0.5");

  put_text("m.mdl.framegroups", "2 4 20 0 across");
  show("");
  assert_string_equal(describe_scene(0), "across 2 4 20 0");
  assert_silent();
}

TEST(single_poses_are_gathered_into_runs_by_name) {
  put_model("0", "010");
  show("");
  assert_string_equal(describe_scene(1), "run1 1 1 10 1");
  assert_string_equal(describe_scene(3), "run 0 3 10 1");
}

TEST(a_group_with_no_usable_time_plays_at_10) {
  static const float times[] = {0, 0.009F, -1, NAN, INFINITY};
  for (int i = 0; i < COUNT(times); i++) {
    blob file = make_mdl("", "2");
    memcpy(file.bytes + MDL_HEADER_SIZE + 60 + 32 + 16, &times[i], 4);
    file.size += 100; // what follows the frames is ignored
    put_blob("m.mdl", file);
    show("");
    assert_string_equal(describe_scene(0), "run0 0 2 10 1");
  }
}

// ---- Skins -------------------------------------------------------------------------------------

TEST(the_last_colour_is_clear_only_in_a_holey_model) {
  enum { AT_FLAGS = 76, AT_FIRST_PIXEL = 88 };
  put_palette(7);
  for (int holey = 0; holey < 2; holey++) {
    blob file = make_mdl("0", "0");
    set_int(file, AT_FLAGS, holey << 14);
    file.bytes[AT_FIRST_PIXEL + 1] = 255;
    put_blob("m.mdl", file);
    show_skin(NULL);
    const md25_skin *skin = posed("body")->skins;
    assert_false(skin->opaque);
    assert_int_equal(skin->pixels->rgba[3], 255);
    assert_int_equal(skin->pixels->rgba[7], holey ? 0 : 255);
  }
}

TEST(a_skin_takes_its_colours_from_the_palette) {
  put_model("00", "0");
  show("b.skin = '1'");
  const md25_pixels *pixels = posed("body")->skins->pixels;
  assert_int_equal(pixels->width, WIDTH);
  assert_int_equal(pixels->height, HEIGHT);
  for (int i = 0; i < WIDTH * HEIGHT; i++) {
    const uint8_t expected[] = {(uint8_t)(16 + i), (uint8_t)(239 - i), 7, 255};
    assert_memory_equal(pixels->rgba + 4 * i, expected, 4);
  }
  assert_silent();
}

TEST(without_a_palette_skins_are_grey_with_one_warning) {
  put_blob("m.mdl", make_mdl("08", "0"));
  show("b.skin = '1'");
  assert_message("m.mdl:0: warning: its skins are grey, for want of gfx/palette.lmp");
  const uint8_t *rising = posed_at("body", 0)->skins->pixels->rgba;
  const uint8_t *falling = posed_at("body", 1.8)->skins->pixels->rgba; // from index 128
  assert_memory_equal(rising + 4 * 3, "\x44\x44\x44\xFF", 4);
  assert_memory_equal(falling + 4 * 3, "\xB0\xB0\xB0\xFF", 4);

  put_text("gfx/palette.lmp", "short");
  show("");
  assert_message("gfx/palette.lmp:0: warning: it has 5 of a palette's 768 bytes");

  unload();
  md25_character_options server = {.size = sizeof server, .no_skins = true};
  fixture.character = md25_character_load(&test_host, "m.mdl", &server);
  assert_true(load_update("rig.body.skin = '1'"));
  step(0);
  assert_string_equal(skin_at(0.3), "nothing");
  assert_silent();
}

TEST(the_id_of_pixels_follows_their_contents) {
  put_model("2", "0");
  show("");
  uint64_t first = posed("body")->skins->pixels->id;
  assert_true(posed_at("body", 0.3)->skins->pixels->id != first);
  show("");
  assert_true(posed("body")->skins->pixels->id == first);
  put_palette(8);
  show("");
  assert_true(posed("body")->skins->pixels->id != first);

  put_palette(7);
  blob upright = make_mdl("2", "0");
  set_int(upright, MDL_WIDTH, HEIGHT);
  set_int(upright, MDL_HEIGHT, WIDTH);
  put_blob("m.mdl", upright);
  show("");
  assert_true(posed("body")->skins->pixels->id != first);
}

TEST(a_skin_group_loops_on_the_time_of_the_pose) {
  static const struct {
    double time;
    const char *image;
  } cases[] = {{0, "1"},    {0.24, "1"}, {0.25, "2"}, {0.5, "3"},
               {0.75, "1"}, {-0.1, "3"}, {1e6, "2"}};
  put_model("030", "0");
  show("b.skin = '1'");
  for (int i = 0; i < COUNT(cases); i++)
    assert_string_equal(skin_at(cases[i].time), cases[i].image);
  show_skin("1");
  assert_string_equal(skin_at(0.3), "2");
  assert_true(load_update("rig.body.skin = '0'"));
  step(0);
  assert_string_equal(skin_at(0.3), "0");
  show_skin("2");
  assert_string_equal(skin_at(0.3), "4");
  assert_silent();
}

TEST(images_beside_the_model_replace_skins_or_add_more) {
  static const char *const files[] = {"m.tga",       "m.mdl_1_1.png", "m.mdl_2.jpg",
                                      "M.MDL_3.TGA", "m.mdl_5.tga",   "red.tga"};
  static const char *const cases[][3] = {{"0", "0", "0"},
                                         {"1", "1", "m.mdl_1_1.png"},
                                         {"2", "m.mdl_2.jpg", "m.mdl_2.jpg"},
                                         {"3", "M.MDL_3.TGA", "M.MDL_3.TGA"},
                                         {"red", "red.tga", "red.tga"}};
  put_model("020", "0");
  for (int i = 0; i < COUNT(files); i++) put_text(files[i], "");
  for (int i = 0; i < COUNT(cases); i++) {
    show_skin(cases[i][0]);
    assert_string_equal(skin_at(0), cases[i][1]);
    assert_string_equal(skin_at(0.3), cases[i][2]);
  }
  put_text("m.mdl_1.skin", "default,red");
  show_skin("1");
  assert_string_equal(skin_at(0.3), "red.tga");
  assert_silent();
  show_skin("5"); // the numbers stop at the first gap
  assert_message("no skin \"5\"");
  assert_string_equal(skin_at(0), "nothing");
}

TEST(a_model_that_shows_no_pixels_needs_no_palette) {
  put_blob("m.mdl", make_mdl("", "0"));
  put_text("m.tga", "");
  show("");
  assert_string_equal(skin_at(0), "m.tga");
  put_blob("m.mdl", make_mdl("0", "0"));
  put_text("m.mdl_0.tga", "");
  show("");
  assert_string_equal(skin_at(0), "m.mdl_0.tga");
  assert_silent();
}

TEST(a_part_with_fewer_skins_uses_its_first) {
  put_palette(7);
  put_blob("p/body.mdl", make_mdl("000", "0"));
  put_blob("p/gun.mdl", make_mdl("00", "0"));
  put_text("p/character.lua", "return { parts = { { name = 'body', model = 'body.mdl' },"
                              "{ name = 'gun', model = 'gun.mdl', parent = 'body' } } }");
  assert_true(load_character("p"));
  assert_true(load_update("rig.gun.skin = input.name"));
  for (int skin = 0; skin < 3; skin++) {
    set_text("name", text_of("%d", skin));
    step(0);
    assert_int_equal(posed("gun")->skins->pixels->rgba[0], skin == 1 ? 16 : 0);
  }
  assert_silent();
}

// ---- Bad files ---------------------------------------------------------------------------------

TEST(damage_is_named) {
  enum { SKIN = MDL_HEADER_SIZE, TRIANGLES = SKIN + 16 + 32 + 60, FRAME = TRIANGLES + 32 };
  static const struct {
    int offset;
    int32_t value;
    const char *message;
  } cases[] = {{4, 50, "version 50 of an MDL model is unknown"},
               {MDL_SCALE, 0x7FC00000, "no usable size or position"},
               {MDL_SKINS, 257, "its 257 skins are over the limit of 256"},
               {MDL_WIDTH, 0, "its header counts 0 columns of skin"},
               {MDL_HEIGHT, 20000, "20000 rows of skin are over the limit of 16384"},
               {MDL_VERTICES, -1, "its header counts -1 vertices"},
               {MDL_FRAMES, 0, "its header counts 0 frames"},
               {SKIN + 4, 0, "a group has 0 skin images"},
               {SKIN + 4, 1025, "its skin images are over the limit of 1024"},
               {TRIANGLES + 20, POINTS, "triangle 1 uses vertex 5 of 5"},
               {TRIANGLES + 4, -1, "triangle 0 uses vertex -1 of 5"},
               {FRAME + 4, -3, "a group has -3 poses"},
               {FRAME + 4, INT32_MAX, "its poses are over the limit of 65536"}};
  for (int i = 0; i < COUNT(cases); i++) {
    blob file = make_mdl("2", "2");
    set_int(file, cases[i].offset, cases[i].value);
    put_blob("m.mdl", file);
    assert_false(load_character("m.mdl"));
    assert_message(cases[i].message);
  }
  blob huge = make_mdl("0", "0");
  set_int(huge, MDL_WIDTH, 8192);
  set_int(huge, MDL_HEIGHT, 8192);
  put_blob("m.mdl", huge);
  assert_false(load_character("m.mdl"));
  assert_message("its skins are over the limit of 256 MiB");
}

TEST(a_file_cut_anywhere_is_one_error) {
  blob good = make_mdl("020", "020");
  for (size_t size = 0; size < good.size; size++) {
    put_bytes("m.mdl", good.bytes, size);
    assert_false(load_character("m.mdl"));
    assert_message("error: truncated");
  }
  free(good.bytes);
}

static void assert_valid(void) {
  assert_true(load_rules(NULL));
  step(0.3);
  const md25_part *part = posed("body");
  md25_vertex vertices[64];
  int count = md25_part_vertices(part, vertices, COUNT(vertices));
  for (int i = 0; i < mesh()->index_count; i++) {
    assert_in_range(mesh()->indices[i], 0, count - 1);
    assert_true(isfinite(vertices[mesh()->indices[i]].position[0]));
    assert_true(isfinite(mesh()->texcoords[2 * mesh()->indices[i]]));
  }
  const md25_pixels *pixels = part->skins->pixels;
  if (pixels) assert_int_equal(pixels->rgba[4 * pixels->width * pixels->height - 1], 255);
}

TEST(random_damage_is_refused_or_gives_a_valid_model) {
  static const int32_t values[] = {0, 1, -1, 3, 255, 70000, INT32_MAX, INT32_MIN, 0x7FC00000};
  put_palette(7);
  seed_random(6);
  int loaded = 0;
  for (int round = 0; round < 3000; round++) {
    blob file = make_mdl("20", "20");
    set_int(file, 4 * random_below((int)file.size / 4), values[random_below(COUNT(values))]);
    file.bytes[random_below((int)file.size)] = (uint8_t)random_below(256);
    put_blob("m.mdl", file);
    clear_messages();
    bool accepted = load_character("m.mdl");
    assert_int_equal(error_count, !accepted);
    if (accepted) assert_valid();
    loaded += accepted;
  }
  assert_in_range(loaded, 500, 2500);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_point_on_the_seam_is_split_for_the_back),
      FIXTURE_TEST(each_frame_is_a_scene_and_a_sidecar_counts_through_them),
      FIXTURE_TEST(single_poses_are_gathered_into_runs_by_name),
      FIXTURE_TEST(a_group_with_no_usable_time_plays_at_10),
      FIXTURE_TEST(the_last_colour_is_clear_only_in_a_holey_model),
      FIXTURE_TEST(a_skin_takes_its_colours_from_the_palette),
      FIXTURE_TEST(without_a_palette_skins_are_grey_with_one_warning),
      FIXTURE_TEST(the_id_of_pixels_follows_their_contents),
      FIXTURE_TEST(a_skin_group_loops_on_the_time_of_the_pose),
      FIXTURE_TEST(images_beside_the_model_replace_skins_or_add_more),
      FIXTURE_TEST(a_model_that_shows_no_pixels_needs_no_palette),
      FIXTURE_TEST(a_part_with_fewer_skins_uses_its_first),
      FIXTURE_TEST(damage_is_named),
      FIXTURE_TEST(a_file_cut_anywhere_is_one_error),
      FIXTURE_TEST(random_damage_is_refused_or_gives_a_valid_model),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
