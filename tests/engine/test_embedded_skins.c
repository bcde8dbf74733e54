// Skins that are inside a model, on the screen and in the cache of textures.
#include "render/display.h"
#include "render/skins.h"
#include "support/results.h"
#include "support/test.h"

// A square that faces +X. Skin 0 is red above blue. Skin 1 is green, then yellow, a second each.
static void write_sign(void) {
  static const struct {
    char magic[4];
    int32_t version;
    float scale[3], unused[7];
    int32_t counts[9];
    int32_t single;
    uint8_t image[4];
    int32_t group[2];
    float times[2];
    uint8_t images[2][4];
    int32_t texcoords[4][3], triangles[2][4], frame[7];
    uint8_t points[4][4];
  } sign = {{'I', 'D', 'P', 'O'},
            6,
            .scale = {1, 1, 1},
            .counts = {2, 1, 4, 4, 2, 1},
            .image = {0, 0, 1, 1},
            .group = {1, 2},
            .times = {1, 2},
            .images = {{2, 2, 2, 2}, {3, 3, 3, 3}},
            .texcoords = {{0, 0, 4}, {0, 0, 0}, {0, 1, 0}, {0, 1, 4}},
            .triangles = {{1, 0, 1, 2}, {1, 0, 2, 3}},
            .points = {{0, 0, 0}, {0, 0, 10}, {0, 10, 10}, {0, 10, 0}}};
  static const uint8_t palette[256][3] = {{255, 0, 0}, {0, 0, 255}, {0, 255, 0}, {255, 255, 0}};
  write_bytes("sign.mdl", &sign, sizeof sign);
  write_bytes("id1/gfx/palette.lmp", palette, sizeof palette);
}

static picture render(const char *arguments) {
  md25_ok(
      FORMAT("render sign.mdl --game id1 -o out.png --size 100x100 --camera 0,0 %s", arguments));
  return read_png("out.png");
}

static void an_embedded_skin_is_drawn_upright_and_a_group_loops(void **state) {
  (void)state;
  write_sign();
  picture still = render("--at 0");
  assert_int_equal(hue_at(still, 50, 32), RED);
  assert_int_equal(hue_at(still, 50, 68), BLUE);
  picture sheet = render("--skin 1 --at 0.5,1.5,2.5 --columns 3");
  assert_int_equal(hue_at(sheet, 50, 50), GREEN);
  assert_int_equal(hue_at(sheet, 150, 50), YELLOW);
  assert_int_equal(hue_at(sheet, 250, 50), GREEN);
}

// As after a reload, the same address holds other pixels, and then the first ones again.
static void the_cache_holds_one_texture_for_each_id(void **state) {
  (void)state;
  display hidden = {0};
  assert_true(display_open_hidden(&hidden));
  skin_cache cache = {0};
  for (int round = 0; round < 6; round++) {
    uint8_t rgba[4] = {round % 2 ? 255 : 0, 0, 0, 255}, bound[4];
    md25_pixels pixels = {.id = round % 2 ? 11 : 22, .width = 1, .height = 1, .rgba = rgba};
    skin_cache_bind(&cache, &(md25_skin){.pixels = &pixels});
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, bound);
    assert_memory_equal(bound, rgba, sizeof rgba);
  }
  assert_int_equal(cache.count, 2);
  skin_cache_free(&cache);
  display_close(&hidden);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(an_embedded_skin_is_drawn_upright_and_a_group_loops),
      TEST(the_cache_holds_one_texture_for_each_id),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
