// md25 clip on real clip maps, from the corpus that MD25_CORPUS names. It is skipped without them.
#include "support/test.h"

static void clip_gives_the_real_maps_ranges(void **state) {
  (void)state;
  const char *corpus = getenv("MD25_CORPUS");
  make_link(corpus && *corpus ? corpus : TEST_SOURCE_FOLDER "/../shared/corpus", "corpus");
  if (!exists("corpus/clipshape")) skip();
  assert_contains(md25_ok("check corpus/clipshape"), "5 layers, 3 picnums, 13 aliases");
  static const char *const cases[][2] = {{"1037 --at 0 0", "-16384\t0\n"},
                                         {"1037 --at 500 10", "-16384\t-15616\n"},
                                         {"1037 --at 700 0", ""},
                                         {"517 --at 0 0", "-6400\t6656\n"},
                                         {"1975 --at 0 0", "-18432\t0\n"},
                                         {"1991 --at 600 10", "-7700\t0\n"},
                                         {"1037 --at 0 0 --floor-aligned", "-768\t0\n"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    assert_string_equal(
        md25_ok(FORMAT("clip corpus/clipshape/_clipshape0.map --picnum %s", cases[i][0])),
        FORMAT("top\tbottom\n%s", cases[i][1]));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(clip_gives_the_real_maps_ranges)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
