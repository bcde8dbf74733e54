// md25 render: sheets that choose their own pictures, animations and progress.
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

enum { WIDTH = 160, HEIGHT = 120 };

#define BOX "render box.md2 --size 160x120 --camera 90,0 "

static void write_red_box(void) {
  write_sliding_box();
  write_tga("box.tga", 1, 1, (unsigned[]){0xFF0000});
}

static picture render(const char *arguments) {
  md25_ok(FORMAT(BOX "-o out.png %s", arguments));
  return read_png("out.png");
}

static void assert_same(picture a, picture b) {
  assert_int_equal(a.width, b.width);
  assert_int_equal(a.height, b.height);
  assert_int_equal(count_differences(a, b), 0);
}

static void a_sheet_shows_the_middle_of_all_that_happens(void **state) {
  (void)state;
  write_red_box();
  write_rules("fire = md25.event", "rig.body:play('rest') rig.body:oneshot('slide', input.fire)");
  write_text("play.txt", "0.2 fire\n1.5 fire");
  // A stretch is at most a twelfth of the run, and one that repeats the last picture is left out.
  picture chosen = render("--rules rules.lua --input play.txt --sheet --seconds 6 --hz 10");
  assert_same(chosen,
              render("--rules rules.lua --input play.txt --at 0.1,0.4,0.9,1.7,2.2 --hz 10"));
}

static void a_sheet_of_scenes_has_each_once(void **state) {
  (void)state;
  write_red_box();
  write_text("box.md2.framegroups", "0 1 10 1 near\n2 2 10 1 far\n0 1 10 1 again\n");
  picture sheet = render("--scenes");
  assert_int_equal(sheet.width, 3 * WIDTH);
  static const int red_halves[] = {0, 1, 1, 0, 0, 1};
  for (int i = 0; i < COUNT_OF(red_halves); i++) {
    assert_int_equal(count_hue(crop(sheet, i * WIDTH / 2, 0, WIDTH / 2, HEIGHT), RED) > 0,
                     red_halves[i]);
  }
  assert_true(
      count_differences(crop(sheet, 0, 0, WIDTH, 16), crop(sheet, 2 * WIDTH, 0, WIDTH, 16)) > 20);

  assert_int_equal(remove("box.md2.framegroups"), 0);
  assert_int_equal(render("--scenes").width, WIDTH); // the guessed run, and not its four poses

  write_box("pair/a.md2", "");
  write_box("pair/b.md2", "");
  write_text("pair/a.md2.framegroups", "0 1 10 1 a\n1 1 10 1 both // @whole\n");
  write_text("pair/b.md2.framegroups", "0 1 10 1 b\n1 1 10 1 both // @whole\n");
  write_text("pair/character.lua",
             "return { parts = { { name = 'a', model = 'a.md2' }, { name = 'b', model = 'b.md2' }, "
             "{ name = 'c', model = 'b.md2', follows = 'b' } } }");
  assert_int_equal(md25("render pair --scenes --size 8x8 -o out.png").status, 0);
  assert_int_equal(read_png("out.png").width, 3 * 8);
}

static void a_first_person_part_is_drawn_alone(void **state) {
  (void)state;
  write_box("pair/body.md2", "");
  write_box("pair/hand.md2", "");
  write_tga("pair/body.tga", 1, 1, (unsigned[]){0xFF0000});
  write_tga("pair/hand.tga", 1, 1, (unsigned[]){0x00FF00});
  write_text("pair/character.lua", "return { parts = { { name = 'body', model = 'body.md2' },"
                                   "{ name = 'hand', model = 'hand.md2', view = 'first' } } }");
  md25_ok("render pair --scenes --size 80x80 -o out.png");
  picture sheet = read_png("out.png"), second = crop(sheet, 80, 0, 80, 80);
  assert_int_equal(count_hue(second, RED), 0);
  assert_true(count_hue(second, GREEN) > 1000);
  assert_int_equal(count_hue(sheet, GREEN), count_hue(second, GREEN));
}

// Pillow shares no code with the writer.
static const char unpack[] = "from PIL import Image, ImageSequence\n"
                             "anim = Image.open('anim.png')\n"
                             "strip = Image.new('RGB', (anim.width * anim.n_frames, anim.height))\n"
                             "for i, frame in enumerate(ImageSequence.Iterator(anim)):\n"
                             "    strip.paste(frame, (anim.width * i, 0))\n"
                             "    print(round(frame.info['duration']), frame.info['loop'])\n"
                             "strip.save('strip.png')\n";

static void another_decoder_plays_an_animation(void **state) {
  (void)state;
  write_red_box();
  md25_ok(BOX "--animate --fps 10 --seconds 0.4 -o anim.png");
  write_text("unpack.py", unpack);
  result played = run_program("/usr/bin/python3 unpack.py");
  assert_string_equal(played.err, "");
  assert_string_equal(played.out, "100 0\n100 0\n100 0\n100 0\n");
  picture stills = render("--at 0,0.1,0.2,0.3");
  assert_same(read_png("strip.png"), stills);
  assert_same(read_png("anim.png"), crop(stills, 0, 0, WIDTH, HEIGHT));

  md25_ok("render box.md2 --size 1x1 --animate --fps 100 --seconds 0.02 -o anim.png"); // no change
  assert_string_equal(run_program("/usr/bin/python3 unpack.py").out, "10 0\n10 0\n");
  md25_fails(BOX "--animate --seconds 9999 -o anim.png", 1, "over the limit of 100000 pictures");
}

// `script` lends a terminal. Elsewhere md25_ok shows that nothing is said without one.
static void shows_progress_on_a_terminal(void **state) {
  (void)state;
  if (!exists("/dev/pts/ptmx")) skip(); // as in a bare chroot
  write_red_box();
  write_text("draw.sh",
             "exec script -qec 'build/md25 " BOX "--scenes -o out.png' /dev/null </dev/null");
  const char *shown = run_program("sh draw.sh").out;
  assert_contains(shown, "\rdrawing 2 of 2 ");
  assert_null(strchr(shown, '\n'));
}

static void a_stopped_animation_leaves_no_file(void **state) {
  (void)state;
  write_red_box();
  write_text("out/anim.png", "earlier");
  write_text("box.tga", "broken"); // for a warning, which says that drawing has begun
  int process =
      start("build/md25 " BOX "--animate --seconds 3000 -o out/anim.png", "log", "errors");
  await_output(process, "errors", "cannot use this skin");
  send_signal(process, "INT");
  assert_int_equal(finish(process), 1);
  assert_string_equal(run_program("ls out").out, "anim.png\n");
  assert_string_equal(read_text("out/anim.png"), "earlier");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_sheet_shows_the_middle_of_all_that_happens),
      TEST(a_sheet_of_scenes_has_each_once),
      TEST(a_first_person_part_is_drawn_alone),
      TEST(another_decoder_plays_an_animation),
      TEST(shows_progress_on_a_terminal),
      TEST(a_stopped_animation_leaves_no_file),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
