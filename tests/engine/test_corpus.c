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
  assert_contains(ran.out, FORMAT(" %d MD2 models, %d sidecars", models, sidecars));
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

int main(void) {
  char *folder = system_real_path(corpus());
  if (!folder) {
    printf("%s is not there; set MD25_CORPUS to a folder of models\n", corpus());
    return SKIPPED;
  }
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate_setup_teardown(every_real_file_loads, enter_scratch, leave_scratch,
                                               folder),
      cmocka_unit_test_prestate_setup_teardown(
          a_ufo_soldier_walks_and_shoots_with_head_and_rifle_on, enter_scratch, leave_scratch,
          folder)};
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  free(folder);
  return failures;
}
