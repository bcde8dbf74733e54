// Which images md25 split copies, and what --force does with the files of an earlier split.
#include "support/box.h"
#include "support/classic_player.h"
#include "support/test.h"

#include <SDL_image.h>

static const char sydney[] = "assimp/sydney.md2"; // its header says that skins are 308x193

// The format goes by the ending. No two images are alike.
static void write_image(const char *path, int width, int height) {
  static unsigned colour;
  colour += 0x030507;
  unsigned *pixels = keep(allocate((size_t)width * (size_t)height, sizeof *pixels));
  for (int i = 0; i < width * height; i++) pixels[i] = colour & 0xFFFFFF;
  write_tga(path, width, height, pixels);
  if (text_ends_with(path, ".tga")) return;
  SDL_Surface *image = SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, 4 * width,
                                                          SDL_PIXELFORMAT_RGB888);
  int status =
      text_ends_with(path, ".png") ? IMG_SavePNG(image, path) : IMG_SaveJPG(image, path, 50);
  SDL_FreeSurface(image);
  assert_int_equal(status, 0);
}

static void write_skin(const char *path) {
  write_image(path, 308, 193);
}

// Adds Exif data to a JPEG, with one entry: the camera's make is tag 0x010F, the software 0x0131.
static void add_exif(const char *path, int tag) {
  char start[] = "\xFF\xD8\xFF\xE1\0\x22"
                 "Exif\0\0II*\0\x08\0\0\0\x01\0..\x02\0\x04\0\0\0Ace\0\0\0\0\0";
  start[22] = (char)(tag & 0xFF);
  start[23] = (char)(tag >> 8);
  size_t size = 0, length = sizeof start - 1;
  char *old = SDL_LoadFile(path, &size), *all = keep(allocate(length + size, 1));
  memcpy(all, start, length);
  memcpy(all + length, old + 2, size - 2);
  SDL_free(old);
  write_bytes(path, all, length + size - 2);
}

static void write_body(const char *path, int skin_width, int skin_height) {
  size_t size = 0;
  Uint32 *header = SDL_LoadFile(sydney, &size);
  header[2] = SDL_SwapLE32((Uint32)skin_width);
  header[3] = SDL_SwapLE32((Uint32)skin_height);
  write_bytes(path, header, size);
  SDL_free(header);
}

static char *listing(const char *folder) {
  return run_program(FORMAT("env LC_ALL=C ls -A %s", folder)).out;
}

static char *split_with_warnings(const char *arguments) {
  result ran = md25(FORMAT("split %s", arguments));
  assert_int_equal(ran.status, 0);
  return ran.err;
}

// ---- Which images are skins --------------------------------------------------------------------

typedef struct sample {
  const char *stem, *ending;
  int width, height;
  bool copied;
} sample;

static void assert_choice(const sample *images, int count) {
  for (const sample *s = images; s < images + count; s++) {
    if (s->width > 0) write_image(FORMAT("in/%s.%s", s->stem, s->ending), s->width, s->height);
  }
  const char *warnings = split_with_warnings("in -o out");
  for (const sample *s = images; s < images + count; s++) {
    const char *ending = strcmp(s->ending, "bmp") == 0 ? "tga" : s->ending;
    const char *copy = FORMAT(strchr(s->stem, '_') ? "out/%s.%s" : "out/%s_u.%s", s->stem, ending);
    bool warned = strstr(warnings, FORMAT("in/%s.%s: warning: left out", s->stem, s->ending));
    if (exists(copy) != s->copied || warned == s->copied) fail_msg("%s\n%s", copy, warnings);
  }
  assert_contains(md25_ok("check out"), " 0 errors, 0 warnings");
}

static void skins_are_copied_and_other_pictures_are_not(void **state) {
  (void)state;
  static const sample images[] = {
      {"aaa", "jpg", 640, 480, false}, // first by name, so the classic player wears it
      {"real", "bmp", 0, 0, true},        {"plain", "tga", 308, 193, true},
      {"plain", "png", 512, 256, true},   {"plain", "jpg", 800, 600, false},
      {"double", "png", 616, 386, true},  {"rounded", "png", 1024, 642, true},
      {"menu", "tga", 300, 190, true},    {"menu_i", "tga", 32, 32, true},
      {"menu_i", "jpg", 900, 600, false}, {"menu", "png", 600, 380, true},
      {"cousin", "tga", 300, 190, true},  {"wide", "png", 1280, 800, false},
      {"poster", "tga", 128, 128, false}, {"other", "bmp", 0, 0, false},
      {"notes", "pcx", 0, 0, false},      {"empty", "tga", 0, 0, false},
      {"snap", "jpg", 0, 0, false},       {"painted", "jpg", 0, 0, true}};
  copy_file(sydney, "in/tris.md2");
  copy_file("assimp/sydney.bmp", "in/real.bmp");
  copy_file("assimp/faerie2.bmp", "in/other.bmp");
  write_text("in/notes.pcx", "private");
  write_text("in/empty.tga", "");
  write_skin("in/snap.jpg");
  add_exif("in/snap.jpg", 0x010F);
  write_skin("in/painted.jpg");
  add_exif("in/painted.jpg", 0x0131);
  assert_choice(images, COUNT_OF(images));
}

static void a_screens_proportions_prove_nothing(void **state) {
  (void)state;
  static const sample images[] = {{"a", "tga", 320, 200, true},
                                  {"a", "png", 1280, 800, true},
                                  {"b", "png", 640, 400, true},
                                  {"screen", "png", 1440, 900, false}};
  write_body("in/tris.md2", 320, 200);
  assert_choice(images, COUNT_OF(images));
}

static void a_square_skin_is_rescaled_by_whole_numbers(void **state) {
  (void)state;
  static const sample images[] = {{"large", "png", 1024, 1024, true},
                                  {"small", "png", 64, 64, true},
                                  {"me", "jpg", 600, 600, false}};
  write_body("in/tris.md2", 256, 256);
  assert_choice(images, COUNT_OF(images));
}

static void a_lone_model_and_a_weapon_take_no_picture_either(void **state) {
  (void)state;
  copy_file("assimp/faerie.md2", "in/faerie.md2");
  copy_file("assimp/faerie2.bmp", "in/faerie2.bmp");
  write_image("in/faerie.jpg", 640, 480);
  write_gun("in/w_bfg.md2", sydney, 198, "bfg.pcx");
  write_text("in/bfg.pcx", "private");
  write_gun("in/w_rail.md2", sydney, 198, "rail.pcx");
  write_image("in/rail.tga", 136, 60);
  const char *warnings = split_with_warnings("in/faerie.md2 -o out");
  assert_contains(warnings, "faerie.jpg: warning: left out");
  assert_contains(warnings, "bfg.pcx: warning: left out");
  assert_true(exists("out/faerie2_l.tga") && exists("out/x_rail.tga"));
  assert_null(strstr(listing("out"), ".jpg"));
  assert_null(strstr(listing("out"), ".pcx"));
}

static void the_user_may_name_any_image(void **state) {
  (void)state;
  copy_file(sydney, "in/tris.md2");
  write_image("in/odd.png", 90, 70);
  md25_fails("split in -o bare", 0, "skins are 308x193; if it is a skin, add --skin \"odd.png\"");
  assert_null(strstr(listing("bare"), "odd"));
  write_image("in/even.png", 50, 70);
  write_image("art/far.jpg", 30, 70);
  add_exif("art/far.jpg", 0x010F);
  md25_ok("split in -o out --skin odd.png --skin even --skin art/far.jpg");
  assert_true(exists("out/odd_l.png") && exists("out/even_l.png") && exists("out/far_l.jpg"));

  write_text("notes.png", "private");
  md25_fails("split in -o no --skin notes.png", 1, "cannot be read as an image");
  md25_fails("split in -o no --skin tris.md2", 1, "a skin must be a TGA");
  md25_fails("split in -o no --skin gone.png", 1, "there is no such image");
  assert_false(exists("no"));
}

// ---- Splitting again ---------------------------------------------------------------------------

static void run_ok(const char *command_line) {
  assert_int_equal(run_program(command_line).status, 0);
}

static void write_player(void) {
  copy_file(sydney, "in/tris.md2");
  write_skin("in/skin.tga");
  write_image("in/skin_i.tga", 32, 32);
  write_skin("in/red.tga");
  write_skin("in/gone.tga");
  write_image("in/gone_i.tga", 32, 32);
  write_gun("in/weapon.md2", sydney, 198, "weapon.pcx");
  write_image("in/weapon.tga", 64, 64);
  write_gun("in/w_bfg.md2", sydney, 198, "w_bfg.pcx");
  write_image("in/w_bfg.tga", 64, 64);
}

static void change_player(void) {
  run_ok("rm in/skin.tga in/skin_i.tga in/red.tga in/gone.tga in/gone_i.tga in/weapon.tga "
         "in/w_bfg.md2 in/w_bfg.tga");
  write_skin("in/skin.png");
  write_image("in/skin_i.png", 32, 32);
  write_skin("in/red.png");
  write_image("in/weapon.png", 64, 64);
}

// Stands for the time that a person takes, which a file system's clock may be too coarse to see.
static void let_time_pass(void) {
  write_text("age.sh", "for f in out/*; do touch -r $f -d '-1 hour' $f; done\n"
                       "touch -r out/l_tris.md2 -d '-1 second' out/l_tris.md2");
  run_ok("sh -e age.sh");
}

static void add_own_files(const char *folder) {
  static const char *const copies[] = {"mine_l.tga", "mine_u.tga", "mine_h.tga", "mine_i.tga"};
  write_text(FORMAT("%s/notes.txt", folder), "mine");
  for (int i = 0; i < COUNT_OF(copies); i++) {
    copy_file("mine.tga", FORMAT("%s/%s", folder, copies[i]));
  }
  copy_file("mine.md2", FORMAT("%s/x_mine.md2", folder));
}

static void force_leaves_the_new_split_and_the_users_files(void **state) {
  (void)state;
  write_player();
  md25_ok("split in -o out");
  let_time_pass();
  write_skin("mine.tga");
  copy_file("out/x_bfg.md2", "mine.md2");
  add_own_files("out");
  change_player();
  md25_fails("split in -o out", 1, "it is there already");
  assert_true(exists("out/skin_l.tga"));

  md25_ok("split in -o fresh/out");
  add_own_files("fresh/out");
  for (int again = 0; again < 2; again++) {
    md25_fails("split in -o out --force", 0, "x_mine.md2 was there before");
    assert_string_equal(run_program("diff -r fresh/out out").out, "");
  }
}

static void what_the_user_may_have_edited_is_set_aside(void **state) {
  (void)state;
  write_player();
  md25_ok("split in -o out");
  let_time_pass();
  write_text("out/skin_u.tga", "repainted");
  write_text("out/x_bfg.tga", "repainted too");
  write_text("out/skin_u.tga.old", "older");
  change_player();
  assert_contains(split_with_warnings("in -o out --force"), "renamed to skin_u.tga.2.old");
  assert_string_equal(read_text("out/skin_u.tga.old"), "older");
  assert_string_equal(read_text("out/skin_u.tga.2.old"), "repainted");
  assert_string_equal(read_text("out/x_bfg.tga.old"), "repainted too");
  assert_null(strstr(listing("out"), "skin_u.tga\n"));

  write_text("out/skin_u.tga", "an override"); // of a skin that stays as it is
  md25_fails("split in -o out --force", 0, "may be shown in place of skin_u.png");
  assert_string_equal(read_text("out/skin_u.tga"), "an override");
}

static void a_folder_that_has_lost_its_dates_is_cleared_too(void **state) {
  (void)state;
  write_player();
  write_image("in/photo.jpg", 640, 480);
  md25_ok("split in -o out --skin photo.jpg");
  write_text("date.sh", "touch -t 200101010000 out/*");
  run_ok("sh date.sh");
  change_player();
  split_with_warnings("in -o out --force");
  static const char *const stale[] = {"skin_l.tga",   "skin_i.tga", "red_h.tga", "photo_u.jpg",
                                      "x_weapon.tga", "x_bfg.md2",  "x_bfg.tga"};
  for (int i = 0; i < COUNT_OF(stale); i++) {
    assert_false(exists(FORMAT("out/%s", stale[i])));
    assert_true(exists(FORMAT("out/%s.old", stale[i])));
  }
}

// An older md25 left the old skin beside the new one, and wrote the head before the skins.
static void a_skin_that_an_older_split_left_behind_is_set_aside(void **state) {
  (void)state;
  write_player();
  md25_ok("split in -o older");
  change_player();
  md25_ok("split in -o out");
  run_script("cp older/skin_[luh].tga older/x_weapon.tga out; touch -t 200101010003 out/*\n"
             "touch -t 200101010000 out/*.tga; touch -t 200101010001 out/[lu]_tris.md2\n"
             "touch -t 200101010002 out/h_tris.md2 out/skin_l.png");
  split_with_warnings("in -o out --force");
  assert_null(strstr(listing("out"), ".tga\n"));
}

static void a_name_in_another_letter_case_is_replaced(void **state) {
  (void)state;
  copy_file(sydney, "in/tris.md2");
  write_skin("in/Red.tga");
  md25_ok("split in -o out");
  run_ok("rm in/Red.tga");
  write_skin("in/red.tga");
  md25_ok("split in -o out --force");
  md25_ok("split in -o fresh/out");
  assert_string_equal(run_program("diff -r fresh/out out").out, "");
}

// An older md25 copied a BMP as it was, and a TGA of the same stem was the way to repaint it.
static void a_repaint_whose_name_is_now_needed_is_set_aside(void **state) {
  (void)state;
  copy_file(sydney, "in/tris.md2");
  copy_file("assimp/sydney.bmp", "in/red.bmp");
  md25_ok("split in -o out");
  run_script("for part in l u h; do cp in/red.bmp out/red_$part.bmp; rm out/red_$part.tga; done\n"
             "touch -t 200101010001 out/*; touch -t 200101010002 out/h_tris.md2");
  write_text("out/red_u.tga", "repainted");
  assert_contains(split_with_warnings("in -o out --force"), "renamed to red_u.tga.old");
  assert_string_equal(read_text("out/red_u.tga.old"), "repainted");
  assert_null(strstr(listing("out"), ".bmp"));
  assert_contains(md25_ok("check out"), " 0 errors, 0 warnings");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(skins_are_copied_and_other_pictures_are_not),
      TEST(a_screens_proportions_prove_nothing),
      TEST(a_square_skin_is_rescaled_by_whole_numbers),
      TEST(a_lone_model_and_a_weapon_take_no_picture_either),
      TEST(the_user_may_name_any_image),
      TEST(force_leaves_the_new_split_and_the_users_files),
      TEST(what_the_user_may_have_edited_is_set_aside),
      TEST(a_folder_that_has_lost_its_dates_is_cleared_too),
      TEST(a_skin_that_an_older_split_left_behind_is_set_aside),
      TEST(a_name_in_another_letter_case_is_replaced),
      TEST(a_repaint_whose_name_is_now_needed_is_set_aside),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
