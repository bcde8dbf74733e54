// md25 check over a folder of other projects' real files, which is not part of this repository.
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
  assert_contains(ran.out, FORMAT(" %d models, %d sidecars", models, sidecars));
  assert_contains(ran.out, " files, 0 errors, ");
}

int main(void) {
  char *folder = system_real_path(corpus());
  if (!folder) {
    printf("%s is not there; set MD25_CORPUS to a folder of models\n", corpus());
    return SKIPPED;
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test_prestate_setup_teardown(
      every_real_file_loads, enter_scratch, leave_scratch, folder)};
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  free(folder);
  return failures;
}
