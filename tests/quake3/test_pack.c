// What `pack --for quake3` writes and prints, and what `check --for quake3` says.
#include "stand_in.h"

#include "files/image.h"
#include "support/box.h"

#include <SDL_image.h>

static void show(const char *character) {
  pack_and_start(character);
  add_player(1, 0, 0);
  play(1);
}

// Each texel differs from its neighbours, and the first is clear.
static SDL_Surface *make_image(int width, int height) {
  SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
  uint8_t *bytes = image->pixels;
  for (int i = 0; i < 4 * width * height; i++)
    bytes[i] = i % 4 == 3 && i > 3 ? 255 : (uint8_t)(i / 4 * 37 * (i % 4 + 1));
  return image;
}

// ---- Skins -------------------------------------------------------------------------------------

static void every_kind_of_image_reaches_the_engine_as_md25_reads_it(void **state) {
  (void)state;
  SDL_Surface *image = make_image(5, 3);
  IMG_SavePNG(image, "a.png");
  IMG_SaveJPG(image, "b.jpeg", 90);
  SDL_SaveBMP(image, "c.bmp");
  SDL_FreeSurface(image);
  write_tga("d.tga", 1, 2, (unsigned[]){0xFF0000, 0x00FF00});
  copy_file("a.png", "e.jpg");
  static const char *const names[] = {"a.png", "b.jpeg", "c.bmp", "d.tga", "e.jpg"};
  for (int i = 0; i < COUNT_OF(names); i++) {
    write_box("box.md2", names[i]);
    show("box.md2");
    check_first_image(names[i]);
    assert_contains(shader_text(game.triangles[0].shader), "alphaFunc GE128");
    stop_game();
  }
  assert_string_equal(game.console, "");
}

static void no_name_of_a_users_reaches_a_file_that_the_engine_obeys(void **state) {
  (void)state;
  const char *folder =
      "art/a-folder-whose-name-takes-a-path-past-the-sixty-four-bytes-of-the-engine";
  const char *name = "ev il;quit{}\"%s.tga";
  write_box(FORMAT("%s/box.md2", folder), name);
  write_tga(FORMAT("%s/%s", folder, name), 1, 1, (unsigned[]){0x123456});
  show(FORMAT("--game art %s/box.md2", folder + strlen("art/")));
  check_first_image(FORMAT("%s/%s", folder, name));
  run_script("! grep -r -e quit -e sixty out/baseoa --include=*.cfg --include=*.shader\n");
}

static void an_image_that_is_too_large_is_scaled_and_said_once(void **state) {
  (void)state;
  SDL_Surface *image = make_image(3000, 2);
  IMG_SavePNG(image, "wide.png");
  SDL_FreeSurface(image);
  write_box("box.md2", "wide.png");
  assert_contains(md25("check box.md2 --for quake3").err,
                  "3000 by 2, and over 2048 may stop OpenArena");
  show("box.md2");
  image = first_image();
  assert_true(image->w == 2048 && image->h == 2);
  SDL_FreeSurface(image);
  md25_ok("check out --for quake3");
}

// One triangle, and a skin of 2 by 2 whose texels are the palette's first four colours.
static void write_mdl(const char *path) {
  const struct {
    char signature[4];
    int32_t version;
    float scale[3], rest[7];
    int32_t skins, width, height, vertices, triangles, frames, unused[3];
    int32_t skin_kind;
    uint8_t texels[4];
    int32_t texcoords[9], triangle[4], frame_kind;
    uint8_t bounds[8], name[16], points[12];
  } file = {{'I', 'D', 'P', 'O'},
            6,
            {1, 1, 1},
            .skins = 1,
            2,
            2,
            3,
            1,
            1,
            .texels = {0, 1, 2, 3},
            .triangle = {1, 0, 1, 2},
            .name = "rest",
            .points = {[6] = 9, [9] = 9}};
  write_bytes(path, &file, sizeof file);
}

static void pixels_inside_a_model_are_shown_and_leave_no_file(void **state) {
  (void)state;
  uint8_t palette[768];
  for (int i = 0; i < 768; i++) palette[i] = (uint8_t)(10 + i);
  write_bytes("quake/gfx/palette.lmp", palette, sizeof palette);
  write_mdl("quake/progs/thing.mdl");
  game.has_mirror = true;
  show("--game quake progs/thing.mdl");
  SDL_Surface *image = first_image();
  for (size_t i = 0; i < 4; i++)
    assert_memory_equal((uint8_t *)image->pixels + 4 * i, palette + 3 * i, 3);
  SDL_FreeSurface(image);
  assert_false(exists("out/baseoa/md25/spare0.tga"));
}

// ---- Refusals ----------------------------------------------------------------------------------

static void check_refusal(const char *source, const char *message) {
  result packed = md25(FORMAT("pack %s --for quake3 -o out", source));
  assert_int_equal(packed.status, 1);
  assert_contains(packed.err, message);
  assert_false(exists("out"));
  assert_contains(md25(FORMAT("check %s --for quake3", source)).err, message);
}

static void what_cannot_be_converted_is_an_error(void **state) {
  (void)state;
  FILE *model = fopen("dense.obj", "w");
  fputs("v 0 0 0\nv 1 0 0\nv 0 1 0\n", model);
  for (int i = 0; i < 56001; i++) fputs("f 1 2 3\n", model);
  fclose(model);
  check_refusal("dense.obj", "56001 triangles, and OpenArena's limit is 56000");

  md25_ok("init mod");
  write_text("mod/sound/shot.wav", "RIFF, and no more");
  check_refusal("mod", "shot.wav: error: cannot read this sound");
  remove("mod/sound/shot.wav");

  write_text("mod/md25-quake3.txt", "weapon 1 axe\nteam 1 red 0 0\n");
  check_refusal("mod", "md25-quake3.txt:2: error");
}

static void nothing_of_a_mods_goes_where_the_engine_looks(void **state) {
  (void)state;
  md25_ok("init mod");
  write_text("mod/baseoa/scripts/bots.txt", "{ name \"a;quit\" }");
  write_text("mod/BaseOA/scripts/mine.shader", "");
  md25_ok("pack mod --for quake3 -o out");
  assert_false(exists("out/baseoa/scripts/bots.txt") || exists("out/BaseOA") ||
               exists("out/baseoa/scripts/mine.shader"));
  md25_ok("check out --for quake3");
}

// ---- The command -------------------------------------------------------------------------------

static char *pack_into(const char *quoted_folder) {
  run_script(FORMAT("build/md25 pack players/demo --for quake3 -o %s >printed\n", quoted_folder));
  return read_text("printed");
}

static void paths_are_quoted_for_the_shell_and_then_for_the_engine(void **state) {
  (void)state;
  const char *printed = pack_into("'a b+c'");
  assert_contains(printed, "/a b+c' +set");
  assert_contains(printed, "It needs sv_pure 0");
  assert_contains(pack_into("'b+c'"), "/b+c\"' +set");
  printed = pack_into("'b\"c'");
  assert_contains(printed, "no double quote");
  assert_null(strstr(printed, "+set"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      GAME_TEST(every_kind_of_image_reaches_the_engine_as_md25_reads_it),
      GAME_TEST(no_name_of_a_users_reaches_a_file_that_the_engine_obeys),
      GAME_TEST(an_image_that_is_too_large_is_scaled_and_said_once),
      GAME_TEST(pixels_inside_a_model_are_shown_and_leave_no_file),
      GAME_TEST(what_cannot_be_converted_is_an_error),
      GAME_TEST(nothing_of_a_mods_goes_where_the_engine_looks),
      GAME_TEST(paths_are_quoted_for_the_shell_and_then_for_the_engine),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
