// A monster in md25 view: its keys, its graph and its settings, worked as a user would.
#include "support/box.h"
#include "support/test.h"
#include "support/window.h"

static int open_monster(void) {
  write_sliding_box();
  write_text("box.md2.framegroups", "0 2 4 1 idle\n0 4 9 1 walk // @speed 12\n"
                                    "0 4 9 1 run // @speed 40\n1 3 9 0 attack\n"
                                    "2 2 9 0 pain\n0 4 9 0 death\n");
  int viewer = open_view("box.md2 --rules monster");
  await_scene("body", "idle");
  return viewer;
}

static void keys_drive_a_monster(void **state) {
  (void)state;
  static const char *const steps[][2] = {
      {"keydown w", "run"}, {"keydown Shift_L", "walk"}, {"keyup w keyup Shift_L", "idle"},
      {"key f", "attack"},  {"key q", "pain"},           {"key x", "death"},
  };
  open_monster();
  for (int i = 0; i < COUNT_OF(steps); i++) {
    xdotool(steps[i][0]);
    await_scene("body", steps[i][1]);
  }
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("view.err"), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(keys_drive_a_monster),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
