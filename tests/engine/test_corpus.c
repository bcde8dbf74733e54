// md25 check over a folder of other projects' real files, which is not part of this repository.
#include "support/results.h"
#include "support/test.h"

#include "base/system.h"

enum { SKIPPED = 77 };

static const char *corpus(void) {
  const char *chosen = getenv("MD25_CORPUS");
  return chosen && *chosen ? chosen : TEST_SOURCE_FOLDER "/../shared/corpus";
}

static int count_found(const char *pattern) {
  return count_of_text(run_program(FORMAT("find corpus/ -iname %s", pattern)).out, "\n");
}

static void every_real_file_loads(void **state) {
  make_link(*state, "corpus");
  int models = count_found("*.md2"), sidecars = count_found("*.framegroups");
  assert_true(models > 0);

  result ran = md25("check corpus");
  const char *error = strstr(ran.err, ": error: ");
  if (error) fail_msg("%.300s", error);
  assert_int_equal(ran.status, 0);
  assert_contains(ran.out, FORMAT(" %d MD2 models, ", models));
  assert_contains(ran.out, FORMAT(" %d sidecars", sidecars));
  assert_contains(ran.out, " files, 0 errors, ");
}

static void a_ufo_soldier_walks_and_shoots_with_head_and_rifle_on(void **state) {
  make_link(*state, "corpus");
  if (!exists("corpus/ufoai/models/soldiers/male/body.tag")) skip();
  assert_contains(md25_ok("tags corpus/ufoai/models/soldiers/male/body.md2 --pose 0"),
                  "tag_head\t4.916213\t0.155160\t11.104830\n");
  md25_fails("tags corpus/ufoai/models/soldiers/male/body.md2 --pose 1007", 1, "poses 0 to 1006");
  write_text("in.txt", "0 forward=150\n0.5 fire\n");
  const char *trace = md25_ok("trace corpus/ufoai/models/soldiers/male --input in.txt --hz 10");
  assert_string_equal(trace_field(trace, 0, "body", SCENE), "walk1");
  assert_near(trace_number(trace, 0, "head", Z), 11.10, 0.01); // the walk starts at pose 0
  assert_near(trace_number(trace, 0, "weapon", Y), -4.23, 0.01);
  assert_string_equal(trace_field(trace, 0.7, "body", POSES), "79:1.000000");
}

#define ECLIPSE "corpus/iqm/redeclipse/"

// What the rules print of each bone's place and angles, as lines that start with its name.
static const char *walking(const char *model, const char *inputs) {
  write_text("p/character.lua",
             FORMAT("local function from(file, name) return { from = '/' .. file, as = name, "
                    "loop = true, skeleton = '/RE_Player_male_lod2.iqm' } end\n"
                    "return { parts = { { name = 'legs', model = '/%s', borrow = { "
                    "from('idle.iqm', 'idle'), from('walk_forward.iqm', 'walk'), "
                    "from('rifle_reload.iqm', 'reload') } },\n"
                    "{ name = 'torso', parent = 'legs', bones = 'spine' } } }",
                    model));
  write_text("r.lua",
             "return require('md25').rules { extends = require 'skeletal', "
             "update = function(rig, input) for i = 0, input.time == 1.2 and 77 or -1 do "
             "local x, y, z = rig.legs:bone_transform(i) "
             "print(('<%s> %f %f %f'):format(select(2, rig.legs:bone(i)), x, y, z)) end end }");
  write_text("in.txt", FORMAT("0 forward=300\n0.5 %s\n", inputs));
  return md25("trace --game " ECLIPSE " p --rules r.lua --input in.txt --hz 10").err;
}

static double distance_of(const char *bone, const char *first, const char *second) {
  assert_contains(first, bone);
  assert_contains(second, bone);
  char *a = strstr(first, bone) + strlen(bone), *b = strstr(second, bone) + strlen(bone);
  double distance = 0;
  for (int axis = 0; axis < 3; axis++) distance = hypot(distance, strtod(a, &a) - strtod(b, &b));
  return distance;
}

static void red_eclipse_reloads_over_its_walk_on_either_skeleton(void **state) {
  make_link(*state, "corpus");
  if (!exists(ECLIPSE "idle.iqm")) skip();
  const char *walk = walking("RE_Player_male_lod2.iqm", "pitch=0");
  const char *reload = walking("RE_Player_male_lod2.iqm", "reload");
  const char *reordered = walking("headless-male_lod2.iqm", "reload");
  assert_true(distance_of("<foot.L>", reload, walk) == 0);
  assert_true(distance_of("<hand.L>", reload, walk) > 1);
  assert_int_equal(count_of_text(reload, "<"), 78);
  for (const char *line = reload; (line = strchr(line, '<')); line++) {
    const char *bone = FORMAT("%.*s", (int)strcspn(line, " "), line);
    assert_near(distance_of(bone, reload, reordered), 0, 1e-4);
  }
}

int main(void) {
  char *folder = system_real_path(corpus());
  if (!folder) {
    printf("%s is not there; set MD25_CORPUS to a folder of models\n", corpus());
    return SKIPPED;
  }
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate_setup_teardown(red_eclipse_reloads_over_its_walk_on_either_skeleton,
                                               enter_scratch, leave_scratch, folder),
      cmocka_unit_test_prestate_setup_teardown(every_real_file_loads, enter_scratch, leave_scratch,
                                               folder),
      cmocka_unit_test_prestate_setup_teardown(
          a_ufo_soldier_walks_and_shoots_with_head_and_rifle_on, enter_scratch, leave_scratch,
          folder)};
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  free(folder);
  return failures;
}
