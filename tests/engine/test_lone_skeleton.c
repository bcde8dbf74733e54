// A lone skeletal player has a torso, and is still one model to the commands that list or write
// one.
//
// support/two_bones.iqm is an upright square with the scenes idle, run and shoot. Its lower
// corners, at a height of -24, follow "root". Its upper ones, at 8, follow "spine". Both bones are
// at the origin.
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

static void put_player(void) {
  copy_file("source/tests/engine/support/two_bones.iqm", "hero.iqm");
  write_tga("skin.tga", 1, 1, (unsigned[]){0x00FF00});
}

static void it_aims_and_fires_over_its_run(void **state) {
  (void)state;
  put_player();
  write_text("in.txt", "0 pitch=-60\n1 forward=300\n1.5 fire\n");
  md25_ok("export hero.iqm --input in.txt --at 0 -o up.obj");
  obj up = read_obj("up.obj");
  assert_near(up.low[2], -24, 0.001);
  assert_near(up.high[2], 8 * 0.5, 0.001);
  assert_near(up.low[0], -8 * sqrt(0.75), 0.001);
  const char *trace = md25("trace hero.iqm --input in.txt --hz 10").out;
  assert_string_equal(trace_field(trace, 1.8, "body", SCENE), "run");
  assert_string_equal(trace_field(trace, 1.8, "torso", SCENE), "shoot");
}

static void its_torso_is_no_second_model(void **state) {
  (void)state;
  put_player();
  assert_contains(md25("scenes hero.iqm").out, "\tshoot\n");
  assert_string_equal(md25("tags hero.iqm").out, "name\tx\ty\tz\n"
                                                 "root\t0.000000\t0.000000\t0.000000\n"
                                                 "spine\t0.000000\t0.000000\t0.000000\n");
  md25_ok("export hero.iqm -o a.obj");
  assert_null(strstr(read_text("a.obj"), "torso"));
  result checked = md25("check --strict hero.iqm");
  assert_int_equal(checked.status, 0);
  assert_null(strstr(checked.out, "4 scenes"));
  assert_contains(checked.err, "its torso is guessed as bones = \"spine\"");
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(it_aims_and_fires_over_its_run),
                                     TEST(its_torso_is_no_second_model)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
