// Real Quake 3 players, straight from Debian's openarena-081-players, if that is installed.
#include "support/results.h"
#include "support/test.h"

#define PLAYERS "/usr/share/games/openarena/baseoa/pak2-players.pk3"

enum { SKIPPED = 77 };

static void all_twelve_load_with_their_skins(void **state) {
  (void)state;
  result ran = md25("check " PLAYERS);
  assert_contains(ran.out, "12 characters, 60 MD3 models, 12 animation.cfg files, 141 .skin files");
  assert_contains(ran.out, " 0 errors, 12 warnings");
  assert_int_equal(count_of_text(ran.err, "machinegun.md3 is missing"), 12);
}

static double distance_between(const char *trace, double time, const char *a, const char *b) {
  double sum = 0;
  for (int axis = X; axis <= Z; axis++) {
    sum += pow(trace_number(trace, time, a, axis) - trace_number(trace, time, b, axis), 2);
  }
  return sqrt(sum);
}

// Nine of them have tags whose axes are not of unit length, by up to 30 times.
static void each_runs_jumps_fires_and_dies_in_one_piece(void **state) {
  (void)state;
  static const char *const players[] = {"assassin", "beret",    "gargoyle", "kyonshi",
                                        "liz",      "major",    "merman",   "penguin",
                                        "sergei",   "skelebot", "smarine",  "tony"};
  static const char *const scenes[][2] = {{"legs", "LEGS_RUN"},
                                          {"legs", "LEGS_JUMP"},
                                          {"torso", "TORSO_ATTACK"},
                                          {"torso", "BOTH_DEATH1"}};
  write_text("in.txt", "0 forward=320\n0.5 on_ground=false\n1.9 fire\n2.5 dead=true die\n");
  for (int i = 0; i < COUNT_OF(players); i++) {
    result ran = md25(
        FORMAT("trace --game " PLAYERS " models/players/%s --input in.txt --hz 10", players[i]));
    assert_int_equal(ran.status, 0);
    for (int time = 0; time < COUNT_OF(scenes); time++) {
      assert_string_equal(trace_field(ran.out, time, scenes[time][0], SCENE), scenes[time][1]);
      assert_true(distance_between(ran.out, time, "torso", "head") < 40);
    }
  }
}

int main(void) {
  if (!exists(PLAYERS)) {
    puts("install openarena-081-players to run this test");
    return SKIPPED;
  }
  const struct CMUnitTest tests[] = {TEST(all_twelve_load_with_their_skins),
                                     TEST(each_runs_jumps_fires_and_dies_in_one_piece)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
