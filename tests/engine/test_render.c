// md25 render: sizes, sheets, framing, skins and the shadow.
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

static picture render(const char *arguments) {
  md25_ok(FORMAT("render -o out.png %s", arguments));
  return read_png("out.png");
}

static void write_red_box(void) {
  write_sliding_box();
  write_tga("box.tga", 1, 1, (unsigned[]){0xFF0000});
}

static void frames_the_model_in_any_shape_of_picture(void **state) {
  (void)state;
  write_red_box();
  static const int sizes[][2] = {{201, 67}, {67, 201}};
  for (int i = 0; i < COUNT_OF(sizes); i++) {
    int width = sizes[i][0], height = sizes[i][1];
    picture image = render(FORMAT("box.md2 --at 0.3 --size %dx%d", width, height));
    assert_int_equal(image.width, width);
    assert_int_equal(image.height, height);
    int red = count_hue(image, RED);
    assert_true(red > 67 * 67 / 4);
    assert_int_equal(count_hue(crop(image, 2, 2, width - 4, height - 4), RED), red);
  }
}

static void a_sheet_keeps_the_order_asked_for(void **state) {
  (void)state;
  write_red_box();
  picture sheet = render("box.md2 --at 0.3,0,0.3 --columns 2 --size 160x120 --camera 90,0");
  assert_int_equal(sheet.width, 320);
  assert_int_equal(sheet.height, 240);
  // From its left, a box that slides forwards goes from the right of the picture to the left.
  static const int red_halves[2][4] = {{1, 0, 0, 1}, {1, 0, 0, 0}};
  for (int i = 0; i < 8; i++) {
    int red = count_hue(crop(sheet, i % 4 * 80, i / 4 * 120, 80, 120), RED);
    assert_int_equal(red > 0, red_halves[i / 4][i % 4]);
  }
  picture first_caption = crop(sheet, 0, 0, 160, 28);
  assert_true(count_differences(first_caption, crop(sheet, 160, 0, 160, 28)) > 20);
  assert_int_equal(count_differences(first_caption, crop(sheet, 0, 120, 160, 28)), 0);
}

static int brightness(picture image, int left, int top) {
  picture patch = crop(image, left, top, 8, 8);
  int sum = 0;
  for (int i = 0; i < 64; i++) sum += patch.pixels[i][1];
  return sum / 64;
}

static void casts_a_shadow_away_from_the_sun(void **state) {
  (void)state;
  write_red_box();
  picture image = render("box.md2 --size 200x200 --camera 0,89,80");
  // The sun is low on the left, so of two places as far from the box the upper right is dark.
  assert_int_equal(count_hue(crop(image, 126, 76, 8, 8), GREY), 64);
  assert_true(brightness(image, 126, 76) < brightness(image, 66, 116) * 3 / 4);
}

// Five pixels wide and two high, in lines of six bytes. A reader that ignored the padding would
// start the second row with the green byte that ends the first.
static void write_padded_pcx(const char *path) {
  enum { HEADER = 128, PIXELS = 12 };
  uint8_t bytes[HEADER + PIXELS + 1 + 768] = {10, 5, 1, 8, [8] = 4, [10] = 1, [65] = 1, [66] = 6};
  static const uint8_t rows[PIXELS] = {0, 0, 0, 0, 0, 1, 2, 2, 2, 2, 2, 1};
  static const uint8_t palette[] = {12, 255, 0, 0, 0, 255, 0, 0, 0, 255};
  memcpy(bytes + HEADER, rows, sizeof rows);
  memcpy(bytes + HEADER + PIXELS, palette, sizeof palette);
  write_bytes(path, bytes, sizeof bytes);
}

static void reads_a_pcx_with_padded_lines(void **state) {
  (void)state;
  write_box("box.md2", "skin.pcx");
  write_padded_pcx("skin.pcx");
  picture image = render("box.md2 --size 100x100 --camera 0,0");
  for (int x = 15; x <= 85; x += 10) {
    assert_int_equal(hue_at(image, x, 29), RED);
    assert_int_equal(hue_at(image, x, 71), BLUE);
  }
  assert_int_equal(count_hue(image, GREEN), 0);
}

static void a_missing_or_broken_skin_gets_a_placeholder(void **state) {
  (void)state;
  static const char arguments[] = "render box.md2 -o out.png --size 100x100 --at 0,0.1";
  write_box("box.md2", "skin.pcx");
  md25_fails(arguments, 0, "box.md2: warning: ");
  picture missing = read_png("out.png");
  assert_true(count_hue(missing, MAGENTA) > 500);

  write_text("skin.pcx", "\x0A\x05\x01\x08 cut short");
  md25_fails(arguments, 0, "skin.pcx: warning: cannot use this skin");
  assert_int_equal(count_differences(read_png("out.png"), missing), 0);

  write_box("box.md2", "skin.tga");
  write_tga("skin.tga", 2, 1, (unsigned[]){0xFF0000, 0xFF0000});
  assert_int_equal(run_program("truncate -s -1 skin.tga").status, 0);
  md25_fails(arguments, 0, "it is cut short");
}

static void a_skin_cannot_ask_for_gigabytes(void **state) {
  (void)state;
  static const uint8_t header[18] = {[2] = 2, [13] = 100, [15] = 100, [16] = 24}; // 25600 a side
  write_box("box.md2", "skin.tga");
  write_bytes("skin.tga", header, sizeof header);
  md25_fails("render box.md2 -o out.png --size 8x8", 0, "more pixels than the limit");
}

static void needs_no_display_and_writes_nothing_on_failure(void **state) {
  (void)state;
  static const char blind[] = "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER build/md25";
  assert_int_equal(run_program(FORMAT("%s render -o demo.png", blind)).status, 0);
  assert_int_equal(read_png("demo.png").width, 960);

  write_rules("", "error('broken')");
  md25_fails("render --rules rules.lua -o out.png", 1, "rules.lua:3: error: ");
  assert_false(exists("out.png"));
  md25_fails("render --size 8x8 -o missing/out.png", 1, "cannot write it");
}

// The rules print on every tick, and md25_fails allows just one line.
static void refuses_before_the_first_tick(void **state) {
  (void)state;
  static const struct {
    const char *arguments;
    int status;
    const char *message;
  } cases[] = {
      {"-o out.png --at 1,2,200000", 1, "the limit of 10000000 ticks"},
      {"-o out.png --animate --fps 1 --seconds 2000 --hz 10000", 1, "the limit of 10000000 ticks"},
      {"-o out.png --animate --seconds 9999", 1, "the limit of 100000 pictures"},
      {"-o gone/out.png --at 1", 1, "gone/out.png: error: "},
      {"-o box.tga/out.png --animate", 1, "box.tga/out.png: error: "},
      {"-o out.png --at 1,2 --size 8192x8192", 2, "a sheet of 2 pictures"},
      {"-o out.png --sheet --seconds 1000 --size 4000x4000", 2, "a sheet of 12 pictures"},
  };
  write_red_box();
  write_rules("", "print(input.time)");
  for (int i = 0; i < COUNT_OF(cases); i++) {
    md25_fails(FORMAT("render box.md2 --rules rules.lua %s", cases[i].arguments), cases[i].status,
               cases[i].message);
  }
}

static void a_sheet_of_highlights_is_refused_once_it_is_too_large(void **state) {
  (void)state;
  write_red_box();
  write_rules("", "rig.body.yaw = input.time if input.time > 30 then error('too late') end");
  md25_fails("render box.md2 --rules rules.lua --sheet --seconds 60 --size 4000x4000 -o out.png", 2,
             "pictures of 4000x4000 is over the limit");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(frames_the_model_in_any_shape_of_picture),
      TEST(a_sheet_keeps_the_order_asked_for),
      TEST(casts_a_shadow_away_from_the_sun),
      TEST(reads_a_pcx_with_padded_lines),
      TEST(a_missing_or_broken_skin_gets_a_placeholder),
      TEST(a_skin_cannot_ask_for_gigabytes),
      TEST(refuses_before_the_first_tick),
      TEST(a_sheet_of_highlights_is_refused_once_it_is_too_large),
      TEST(needs_no_display_and_writes_nothing_on_failure),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
