// --view first, in traces and pictures.
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

static void a_reload_starts_and_ends_together_in_both_views(void **state) {
  (void)state;
  write_text("in.txt", "1 reload\n");
  for (int wired = 0; wired < 2; wired++) {
    const char *command =
        FORMAT("trace --input in.txt --seconds 3 --hz 20%s", wired ? " --wire full" : "");
    const char *third = md25(command).out, *first = md25(FORMAT("%s --view first", command)).out;
    assert_null(strstr(third, "\tarms\t"));
    assert_null(strstr(first, "\ttorso\t"));
    int reloading = 0;
    for (int tick = 10; tick <= 60; tick++) {
      bool body = strcmp(trace_field(third, tick / 20.0, "torso", SCENE), "reload") == 0;
      assert_int_equal(strcmp(trace_field(first, tick / 20.0, "arms", SCENE), "rifle_reload") == 0,
                       body);
      assert_int_equal(strcmp(trace_field(first, tick / 20.0, "view_rifle", SCENE), "reload") == 0,
                       body);
      reloading += body;
    }
    assert_in_range(reloading, 24, 25); // 1.2 seconds
  }
}

static void the_arms_keep_their_place_in_the_picture_wherever_the_player_looks(void **state) {
  (void)state;
  write_text("in.txt", "1 yaw=130 pitch=-40\n");
  write_tga("mod/players/demo/view_rifle.tga", 1, 1, (unsigned[]){0xFF0000});
  int red[2];
  for (int i = 0; i < 2; i++) {
    md25_ok(FORMAT("render --game mod --view first --input in.txt --at %g --size 200x160 -o a.png",
                   0.99 + i * 0.02));
    picture image = read_png("a.png");
    red[i] = count_hue(crop(image, 100, 70, 100, 90), RED);
    assert_true(red[i] > 1000);
    assert_int_equal(count_hue(image, RED), red[i]);
  }
  assert_near(red[0], red[1], 100);
}

static void a_character_with_no_arms_says_so(void **state) {
  (void)state;
  write_sliding_box();
  assert_contains(md25("trace box.md2 --view first").err, "it has no first-person parts");
  md25_fails("trace --view second", 2, "first");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_reload_starts_and_ends_together_in_both_views),
      TEST(the_arms_keep_their_place_in_the_picture_wherever_the_player_looks),
      TEST(a_character_with_no_arms_says_so)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
