// Real skeletal models, from Debian's nexuiz-data if that is installed, or the data.pk3 that
// MD25_NEXUIZ names.
#include "support/results.h"
#include "support/test.h"

enum { SKIPPED = 77 };

static const char *archive(void) {
  const char *chosen = getenv("MD25_NEXUIZ");
  return chosen && *chosen ? chosen : "/usr/share/games/nexuiz/data/data.pk3";
}

static void every_model_and_sidecar_loads(void **state) {
  (void)state;
  result ran = md25(FORMAT("check %s", archive()));
  assert_int_equal(ran.status, 0);
  static const char *const counts[] = {" 207 MD3 ", " 23 MDL ",     " 1 OBJ ",  " 23 DPM ",
                                       " 57 ZYM ",  " 20 sidecars", " 0 errors"};
  for (int i = 0; i < COUNT_OF(counts); i++) assert_contains(ran.out, counts[i]);
}

// The table's header gives these.
static double tolerance_of(const char *model) {
  if (text_ends_with(model, ".md3")) return 0.0001;
  return text_ends_with(model, "/train.zym") || text_ends_with(model, "/aircraft.zym") ? 0.6 : 0.03;
}

static char *next_field(char **line) {
  char *field = *line;
  *line += strcspn(field, "\t\n");
  *(*line)++ = '\0';
  return field;
}

static void tags_agree_with_darkplaces(void **state) {
  (void)state;
  char *line = strstr(read_text("source/tests/plugin/darkplaces/bones.tsv"), "\nmodels/") + 1;
  int rows = 0;
  for (; *line; rows++) {
    const char *model = next_field(&line), *pose = next_field(&line), *name = next_field(&line);
    const char *tags = md25(FORMAT("tags --game %s %s --pose %s", archive(), model, pose)).out;
    assert_contains(tags, FORMAT("\n%s\t", name));
    char *ours = strchr(strstr(tags, FORMAT("\n%s\t", name)), '\t');
    for (int axis = 0; axis < 3; axis++) {
      double error = fabs(strtod(ours, &ours) - strtod(next_field(&line), NULL));
      if (error > tolerance_of(model)) fail_msg("%s %s %s is %g out", model, pose, name, error);
    }
  }
  assert_int_equal(rows, 424);
}

static double lowest_point(const char *character, double time) {
  result ran =
      md25(FORMAT("export --game %s source/data/characters/%s --input in.txt --at %g -o a.obj",
                  archive(), character, time));
  assert_int_equal(ran.status, 0);
  return read_obj("a.obj").low[2];
}

static void skadi_plays_the_marines_scenes_with_her_feet_where_his_are(void **state) {
  (void)state;
  write_text("in.txt", "0.5 forward=300\n1 fire\n1.5 forward=0 left=300\n2 left=0 crouched=true\n");
  const char *trace =
      md25(FORMAT("trace --game %s source/data/characters/skadi --input in.txt --hz 10", archive()))
          .out;
  assert_string_equal(trace_field(trace, 1.1, "legs", SCENE), "run");
  assert_string_equal(trace_field(trace, 1.1, "torso", SCENE), "shoot");
  const double her_floor = -27.60, his_floor = -26.16; // the soles in each file's first pose
  assert_near(lowest_point("skadi", 0.4), her_floor, 0.05);
  assert_near(lowest_point("skadi", 2.5), her_floor, 0.05);
  for (int i = 2; i < 10; i++) { // in a stride, both leave the floor
    assert_near(lowest_point("skadi", i * 0.23) - her_floor,
                lowest_point("marine", i * 0.23) - his_floor, 2);
  }
}

static void players_fire_over_their_runs_with_no_character_lua(void **state) {
  (void)state;
  static const char *const models[] = {"carni", "lurk_lod1", "marine", "nexus_lod2"};
  write_text("in.txt", "0 forward=300\n0.5 fire\n");
  for (int i = 0; i < COUNT_OF(models); i++) {
    const char *trace = md25(FORMAT("trace --game %s models/player/%s.zym --input in.txt --hz 10",
                                    archive(), models[i]))
                            .out;
    assert_string_equal(trace_field(trace, 0.6, "body", SCENE), "run");
    assert_string_equal(trace_field(trace, 0.6, "torso", SCENE), "shoot");
  }
}

int main(void) {
  if (!exists(archive())) {
    puts("install nexuiz-data, or set MD25_NEXUIZ to its data.pk3, to run this test");
    return SKIPPED;
  }
  const struct CMUnitTest tests[] = {
      TEST(every_model_and_sidecar_loads), TEST(tags_agree_with_darkplaces),
      TEST(skadi_plays_the_marines_scenes_with_her_feet_where_his_are),
      TEST(players_fire_over_their_runs_with_no_character_lua)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
