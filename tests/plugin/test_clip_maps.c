// Clip shapes from Build maps, rule by rule, and their binding to parts.
#include "support/fixture.h"
#include "support/maps.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARALLAX = 1, SLOPED = 2, TRANSLUCENT = 2, FLOOR_ALIGNED = 32, CENTRED = 128 };

#define SQUARE "-100,-100 100,-100 100,100 -100,100"
#define EAST_WING "-10,-10 100,-10 100,10 -10,10"

typedef struct layer_parts {
  int outer, inner, wall, sprite;
} layer_parts;

static void put_map(const char *path) {
  size_t size = 0;
  const uint8_t *bytes = finish_map(&size);
  put_bytes(path, bytes, size);
}

// Adds a layer that is solid from z = -1600 to -1280, and from -320 to 0.
static layer_parts add_layer(int picnum, const char *outline) {
  layer_parts made = {.outer = add_sector(-1600, 0)};
  add_loop("-999,-999 999,-999 999,999 -999,999", -1);
  add_loop(outline, made.outer + 1);
  made.inner = add_sector(-1280, -320);
  made.wall = add_loop(outline, made.outer);
  made.sprite = add_sprite(picnum, made.inner, 0, 0, 0);
  return made;
}

static layer_parts start_map(const char *outline) {
  new_map();
  return add_layer(5, outline);
}

// The solid ranges of z at a point, in the map's units, from the top, for a sprite that faces
// north.
static const char *ranges_in(const md25_shape *shape, const float matrix[16], double x, double y) {
  const char *text = "";
  float at[3] = {(float)x, (float)-y, 1e6F}, top, bottom;
  while (!md25_shape_probe(shape, matrix, at, &top, NULL) && isfinite(top)) {
    at[2] = top - 0.01F;
    assert_true(md25_shape_probe(shape, matrix, at, NULL, &bottom));
    text =
        text_of("%s%s%ld..%ld", text, *text ? " " : "", lroundf(-16 * top), lroundf(-16 * bottom));
    at[2] = bottom - 0.01F;
  }
  return text;
}

static const float north[16] = {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static const char *ranges_of(int picnum, bool flat, double x, double y) {
  put_map("_clipshape0.map");
  md25_clip_map *map = md25_clip_map_load(&test_host, "_clipshape0.map");
  if (!map) fail_msg("%s", messages);
  const md25_shape *shape = md25_clip_map_shape(map, picnum, flat);
  const char *text = shape ? ranges_in(shape, north, x, y) : "no shape";
  md25_clip_map_free(map);
  return text;
}

#define BOTH "-1600..-1280 -320..0"
#define assert_ranges(x, y, expected) assert_string_equal(ranges_of(5, false, x, y), expected)

// ---- What is solid -----------------------------------------------------------------------------

TEST(an_inner_sector_has_two_slabs_about_its_sprite) {
  start_map(SQUARE);
  assert_ranges(99, -99, BOTH);
  assert_ranges(101, 0, "");
  assert_silent();
  add_sprite(6, 0, 500, 500, 0); // in an outer sector
  assert_string_equal(ranges_of(6, false, 0, 0), "no shape");

  new_map();
  add_layer(0, SQUARE);
  add_sprite(5, 1, 50, -80, -320);
  assert_ranges(-149, 179, "-1280..-960 0..320");
  assert_ranges(51, 0, "");
  assert_ranges(0, -21, "");
}

TEST(parallax_removes_a_slab) {
  layer_parts layer = start_map(SQUARE);
  set_sector(layer.inner, CEILING_FLAGS, PARALLAX);
  assert_ranges(0, 0, "-320..0");
  set_sector(layer.inner, CEILING_FLAGS, 0);
  set_sector(layer.inner, FLOOR_FLAGS, PARALLAX);
  assert_ranges(0, 0, "-1600..-1280");
}

// The first wall runs along y = -100, and z grows by slope / 256 for each unit south of it.
TEST(a_slope_hinges_on_the_first_wall_and_may_run_out) {
  layer_parts layer = start_map(SQUARE);
  set_sector(layer.inner, FLOOR_SLOPE, 1024);
  set_sector(layer.inner, CEILING_SLOPE, 512);
  assert_ranges(0, -50, BOTH);
  set_sector(layer.inner, FLOOR_FLAGS, SLOPED);
  assert_ranges(70, -50, "-1600..-1280 -120..0");
  assert_ranges(70, -10, "-1600..-1280");
  set_sector(layer.inner, CEILING_FLAGS, SLOPED);
  assert_ranges(-30, 50, "-1600..-980");
  set_sector(layer.outer, CEILING_FLAGS, SLOPED);
  set_sector(layer.outer, CEILING_SLOPE, -256);
  assert_ranges(-30, 50, "-2649..-980");

  layer = start_map("0,-100 100,0 0,100 -100,0");
  set_sector(layer.inner, FLOOR_FLAGS, SLOPED);
  set_sector(layer.inner, FLOOR_SLOPE, -1024);
  assert_ranges(0, 0, "-1600..-1280 -603..0"); // 70.7 from the wall
}

TEST(sectors_may_be_concave_have_holes_and_lie_side_by_side) {
  new_map();
  int outer = add_sector(-1600, 0);
  add_loop("-999,-999 999,-999 999,999 -999,999", -1);
  int ring = add_sector(-1600, -320);
  add_loop("-80,-80 -80,-40 -40,-40 -40,-80", ring + 1); // the hole comes first
  add_loop("-100,-100 100,-100 100,100 20,100 20,0 -20,0 -20,100 -100,100", outer);
  add_sector(-1600, -800);
  add_loop("-80,-80 -40,-80 -40,-40 -80,-40", ring);
  add_sprite(5, ring, 0, 0, 0);
  assert_ranges(0, -1, "-320..0");
  assert_ranges(0, 50, "");
  assert_ranges(50, 50, "-320..0");
  assert_ranges(-20, -50, "-320..0"); // on a joint between pieces
  assert_ranges(-60, -60, "-800..0");
  set_sector(ring + 1, FLOOR_FLAGS, PARALLAX);
  assert_ranges(-60, -60, "");
}

// ---- Layers and aliases ------------------------------------------------------------------------

TEST(layers_add_up_at_the_first_ones_size_and_touching_ranges_merge) {
  start_map(SQUARE);
  layer_parts second = add_layer(5, "-150,-150 150,-150 150,150 -150,150");
  set_sprite(second.sprite, REPEATS, 128 | 16 << 8); // half as wide, and four times as tall
  assert_ranges(74, 0, "-6400..-5120 -1600..0");
  assert_ranges(76, 0, BOTH);
  set_sprite(second.sprite, SPRITE_FLAGS, CENTRED);
  assert_ranges(76, 0, BOTH);
  assert_message("in sectors 1 and 3, only one is centred");
}

TEST(floor_aligned_layers_are_a_shape_of_their_own) {
  layer_parts first = start_map(SQUARE);
  assert_string_equal(ranges_of(5, true, 0, 0), "no shape");
  layer_parts flat = add_layer(5, "-300,-300 300,-300 300,300 -300,300");
  set_sprite(flat.sprite, SPRITE_FLAGS, FLOOR_ALIGNED);
  assert_ranges(200, 0, "");
  assert_string_equal(ranges_of(5, true, 200, 0), BOTH);
  set_sprite(first.sprite, SPRITE_FLAGS, FLOOR_ALIGNED);
  set_sprite(flat.sprite, REPEATS, 128 | 32 << 8); // X and Z are halved, and Y doubled
  assert_string_equal(ranges_of(5, true, 149, 599), "-800..-640 -160..0");
  assert_string_equal(ranges_of(5, true, 151, 0), "");
}

TEST(aliases_are_inclusive_in_either_order_and_give_way_to_layers) {
  layer_parts first = start_map(SQUARE), second = add_layer(5, "200,0 300,0 300,50");
  add_layer(12, EAST_WING);
  set_wall(first.wall, LOTAG, 14);
  set_wall(first.wall, HITAG, 10);
  set_wall(first.wall + 1, HITAG, 32767);
  set_wall(second.wall, LOTAG, 20);
  for (int picnum = 9; picnum <= 15; picnum++) {
    const char *expected = picnum == 12 ? "" : picnum == 9 || picnum == 15 ? "no shape" : BOTH;
    assert_string_equal(ranges_of(picnum, false, -50, 50), expected);
  }
  assert_string_equal(ranges_of(32767, false, 290, 10), ""); // it stops at the layer that names it
  assert_string_equal(ranges_of(20, false, 290, 10), BOTH);
  assert_string_equal(ranges_of(20, false, 0, 0), BOTH);
  md25_clip_map *map = md25_clip_map_load(&test_host, "_clipshape0.map");
  assert_string_equal(text_of("%d %d %d", map->layer_count, map->picnum_count, map->alias_count),
                      "3 2 6");
  md25_clip_map_free(map);
}

TEST(numbered_maps_are_read_as_one_with_gaps_and_in_any_case) {
  start_map(SQUARE);
  put_map("g/_clipshape2.map");
  put_map("g/level.map");
  start_map("200,0 300,0 300,50");
  put_map("g/_CLIPSHAPE9.MAP");
  static const char *const paths[] = {"g", "g/", "g/_clipshape9.map", "g/level.map"};
  for (int i = 0; i < COUNT(paths); i++) {
    md25_clip_map *map = md25_clip_map_load(&test_host, paths[i]);
    assert_string_equal(ranges_in(md25_clip_map_shape(map, 5, false), north, 0, 0), BOTH);
    assert_string_equal(ranges_in(md25_clip_map_shape(map, 5, false), north, 290, 10),
                        i < 3 ? BOTH : "");
    md25_clip_map_free(map);
  }
  assert_null(md25_clip_map_load(&test_host, "g/_clipshape0.map"));
  assert_message("not found");
}

// ---- Placing -----------------------------------------------------------------------------------

static void bind_shapes(const char *shapes, const char *update) {
  put_blob("p/m.md2", make_md2(1, NULL));
  put_blob("p/n.md2", make_md2(1, NULL));
  put_text("p/skin.tga", "");
  put_text("p/character.lua", text_of("return { parts = { { name = 'body', model = 'm.md2', models "
                                      "= { n = 'n.md2' } } },\nshapes = { %s } }",
                                      shapes));
  if (!load_character("p") || !load_update(update)) return;
  step(0);
}

static const char *bound_at(double x, double y) {
  return ranges_in(posed("body")->shape, posed("body")->matrix, x, y);
}

TEST(a_bound_shape_follows_its_parts_yaw_unless_its_sprite_is_translucent) {
  layer_parts layer = start_map(EAST_WING); // on the right of a sprite that faces north
  put_map("_clipshape0.map");
  bind_shapes("body = { picnum = 5, scale = 0.5 }", "rig.body.pitch = 20");
  assert_string_equal(bound_at(0, 49), "-800..-640 -160..0");
  assert_string_equal(bound_at(0, 51), "");
  bind_shapes("body = { picnum = 5, scale = { 1, -1, 1 }, offset = { 0, 0, 10 } }",
              "rig.body.yaw = 90");
  assert_string_equal(bound_at(-99, 0), "-1760..-1440 -480..-160");
  assert_string_equal(bound_at(99, 0), "");

  set_sprite(layer.sprite, ANGLE, 512); // now it is on the left
  put_map("_clipshape0.map");
  bind_shapes("body = { picnum = 5 }", "");
  assert_string_equal(bound_at(0, -99), BOTH);

  set_sprite(layer.sprite, ANGLE, 100);
  set_sprite(layer.sprite, SPRITE_FLAGS, TRANSLUCENT);
  put_map("p/_clipshape3.map"); // the character's own come first
  bind_shapes("body = { picnum = 5, scale = { -1, 1, 1 } }", "rig.body.yaw = 123");
  assert_string_equal(bound_at(99, 0), BOTH);
  assert_silent();
  set_sprite(layer.sprite, SPRITE_FLAGS, 0);
  ranges_of(5, false, 0, 0);
  assert_message("warning: sprite 0 in sector 1 is askew");
}

TEST(a_hosts_matrix_moves_scales_and_flips_a_slope) {
  bind_shapes("body = { prisms = { { outline = { {0,0}, {8,0}, {8,4}, {0,4} }, bottom = 0, top = { "
              "1, 0.5, 0.25 } } } }",
              "");
  const float matrix[16] = {0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 100, 200, 10, 1};
  assert_string_equal(ranges_in(posed("body")->shape, matrix, 100 + 3 * 2, -(200 + 2 * 6)),
                      "-448..-160");
  assert_string_equal(ranges_in(posed("body")->shape, matrix, 100 - 3 * 2, -(200 + 2 * 6)), "");
  md25_line lines[12];
  assert_int_equal(md25_shape_edges(posed("body")->shape, matrix, lines, 12), 12);
  const float *end = lines[1].ends[1];
  assert_string_equal(text_of("%g %g %g", end[0], end[1], end[2]), "100 216 30");
}

TEST(a_models_shape_comes_before_its_parts) {
  bind_shapes(
      "body = { prisms = { { outline = { {0,0}, {8,0}, {0,-8} }, bottom = 0, top = 1 } } },"
      "['N.md2'] = { prisms = { { outline = { {0,0}, {8,0}, {0,-8} }, bottom = 0, top = 2 } } }",
      "rig.body.model = input.name");
  assert_string_equal(bound_at(1, 1), "-16..0");
  set_text("name", "n");
  step(1);
  assert_string_equal(bound_at(1, 1), "-32..0");
}

// ---- Bad input ---------------------------------------------------------------------------------

static void assert_refused(const char *message) {
  put_map("a.map");
  assert_null(md25_clip_map_load(&test_host, "a.map"));
  assert_message(text_of("a.map:0: error: %s", message));
}

TEST(a_bad_map_names_the_sector) {
  static const struct {
    void (*set)(int, int, int);
    int number, field, value;
    const char *message;
  } cases[] = {
      {set_wall, 9, SECTOR_BEHIND, 2, "the layer around sector 1 has two outer sectors, 0 and 2"},
      {set_wall, 20, SECTOR_BEHIND, 0, "sector 0 is in the layers of sprites 0 and 1"},
      {set_sprite, 1, SPRITE_SECTOR, 1, "sector 1 is in the layers of sprites 0 and 1"},
      {set_wall, 11, NEXT_WALL, 9, "sector 1 has a loop of walls that does not close"},
      {set_wall, 11, NEXT_WALL, 12, "sector 1 has a loop of walls that does not close"},
      {set_wall, 11, NEXT_WALL, -1, "sector 1 has a loop of walls that does not close"},
      {set_wall, 9, SECTOR_BEHIND, 4, "sector 1 has sector 4 behind its wall 9"},
      {set_sector, 3, WALL_COUNT, 5, "sector 3 has 5 walls from number 20, and the map has 24"},
      {set_sector, 3, FIRST_WALL, -2, "sector 3 has 4 walls from number -2"},
      {set_sprite, 1, SPRITE_SECTOR, 4, "sprite 1 is in sector 4, and the last is 3"},
      {set_sprite, 1, REPEATS, 0, "sprite 1 in sector 3 has a repeat of 0"}};
  for (int i = 0; i < COUNT(cases); i++) {
    start_map(SQUARE);
    add_layer(6, SQUARE);
    cases[i].set(cases[i].number, cases[i].field, cases[i].value);
    assert_refused(cases[i].message);
  }
  layer_parts layer = start_map(SQUARE);
  for (int i = 0; i < 4; i++) set_wall(layer.wall + i, SECTOR_BEHIND, layer.inner);
  assert_refused("the layer around sector 1 has no outer sector");
  start_map("0,0 100,100 100,0 0,100");
  assert_refused("sector 1 has walls that cross");
  static char parabola[513 * 12];
  for (int i = 0; i < 513; i++)
    sprintf(parabola + strlen(parabola), "%s%d,%d", i > 0 ? " " : "", i, i * i);
  start_map(parabola);
  assert_refused("sector 1 has 513 walls, over the limit of 512");
  new_map();
  for (int i = 0; i < 257; i++) add_layer(i + 1, SQUARE);
  assert_refused("the layer in sector 513 is over the limit of 256");
}

TEST(a_bad_binding_names_its_line) {
  static const char *const cases[][2] = {
      {"body = { picnum = 5 }", "picnum 5 has only floor-aligned layers; set floor_aligned = true"},
      {"body = { picnum = 6 }", "the map has no shape for picnum 6"},
      {"body = { picnum = 5, map = 'x.map' }", "the map x.map is missing"},
      {"bdoy = { picnum = 5, floor_aligned = true }", "did you mean \"body\"?"},
      {"body = { picnum = 5, scael = 2 }", "did you mean \"scale\"?"},
      {"body = { picnum = 5, scale = 0 }", "scale must be a number other than 0"},
      {"body = { prisms = { { outline = { {0,0}, {8,0} } } } }", "outline must be three or more"},
      {"body = { prisms = { { outline = { {0,0}, {8,0}, {0,8} }, top = 1 } } }", "number 1 is not"},
      {"body = { prisms = { { outline = { {0,0}, {8,0}, {0,8} }, top = 0, bottom = 1 } } }",
       "prism 1 of body is empty"},
      {"body = { prisms = { { outline = { {0,0}, {8,8}, {8,0}, {0,8} }, top = 1, bottom = 0 } } }",
       "has edges that cross"}};
  set_sprite(start_map(SQUARE).sprite, SPRITE_FLAGS, FLOOR_ALIGNED);
  put_map("_clipshape0.map");
  for (int i = 0; i < COUNT(cases); i++) {
    bind_shapes(cases[i][0], "");
    assert_non_null(strstr(messages, "p/character.lua:2: error: "));
    assert_message(cases[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(an_inner_sector_has_two_slabs_about_its_sprite),
      FIXTURE_TEST(parallax_removes_a_slab),
      FIXTURE_TEST(a_slope_hinges_on_the_first_wall_and_may_run_out),
      FIXTURE_TEST(sectors_may_be_concave_have_holes_and_lie_side_by_side),
      FIXTURE_TEST(layers_add_up_at_the_first_ones_size_and_touching_ranges_merge),
      FIXTURE_TEST(floor_aligned_layers_are_a_shape_of_their_own),
      FIXTURE_TEST(aliases_are_inclusive_in_either_order_and_give_way_to_layers),
      FIXTURE_TEST(numbered_maps_are_read_as_one_with_gaps_and_in_any_case),
      FIXTURE_TEST(a_bound_shape_follows_its_parts_yaw_unless_its_sprite_is_translucent),
      FIXTURE_TEST(a_hosts_matrix_moves_scales_and_flips_a_slope),
      FIXTURE_TEST(a_models_shape_comes_before_its_parts),
      FIXTURE_TEST(a_bad_map_names_the_sector),
      FIXTURE_TEST(a_bad_binding_names_its_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
