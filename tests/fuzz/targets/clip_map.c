// Build maps, alone and bound to a part.
#include "exercise.h"
#include "support/maps.h"
#include "support/models.h"

enum { PICNUM = 5, PICNUMS_TRIED = 12, SLOPED = 2, FLOOR_ALIGNED = 32 };

static bool use_map(const char *path) {
  static const float turned[16] = {0.6F, 0.8F, 0, 0, -0.8F, 0.6F, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1};
  md25_clip_map *map = md25_clip_map_load(&fuzz_host, path);
  assert_true(map || error_count > 0);
  if (!map) return false;
  for (int picnum = 0; picnum < PICNUMS_TRIED; picnum++) {
    use_shape(md25_clip_map_shape(map, picnum, false), turned);
    use_shape(md25_clip_map_shape(map, picnum, true), turned);
  }
  md25_clip_map_free(map);
  return true;
}

// Returns its sprite.
static int add_layer(const char *outline) {
  int outer = add_sector(-1600, 0);
  add_loop("-999,-999 999,-999 0,999", -1);
  add_loop(outline, outer + 1);
  int inner = add_sector(-1280, -320);
  int wall = add_loop(outline, outer);
  set_sector(inner, FLOOR_FLAGS, SLOPED);
  set_sector(inner, FLOOR_SLOPE, 300);
  set_wall(wall, LOTAG, PICNUM + 1 + outer);
  return add_sprite(PICNUM, inner, 0, 0, 0);
}

static void put_map(const char *path) {
  size_t size = 0;
  const uint8_t *bytes = finish_map(&size);
  put_bytes(path, bytes, size);
}

static void put_files(void) {
  new_map();
  add_layer("-100,-100 100,-100 20,20 -100,100");
  put_map("prop/_clipshape0.map");
  put_blob("prop/m.md2", make_md2(1, NULL));
  put_text("prop/character.lua", "return { parts = { { name = 'body', model = 'm.md2' } },"
                                 "shapes = { body = { picnum = 5 } } }");
  add_layer("-10,-10 100,-10 0,10");
  set_sprite(add_layer("-50,-50 50,-50 0,50"), SPRITE_FLAGS, FLOOR_ALIGNED);
  put_map("shapes.map");
}

static const fuzzed_file files[] = {{"shapes.map", use_map, NULL},
                                    {"prop/_clipshape0.map", use_model, "prop"}};

const fuzz_target clip_map_target = {put_files, files, COUNT(files), NULL};
