// Calls that a host gets wrong, or makes after one has failed.
#include "support/test.h"

#include <md25/files.h>

static void count_message(void *count, const md25_message *message) {
  assert_int_equal(message->severity, MD25_ERROR);
  ++*(int *)count;
}

static void options_with_no_size_are_refused_and_their_callback_hears_why(void **state) {
  (void)state;
  int errors = 0;
  assert_null(md25_files_create(&(md25_files_options){.user = &errors, .report = count_message}));
  assert_int_equal(errors, 1);
}

static void every_call_fails_without_a_search_path(void **state) {
  (void)state;
  assert_false(md25_files_add(NULL, "."));
  assert_null(md25_files_character(NULL));
  assert_null(md25_files_rules(NULL));
  assert_null(md25_files_host(NULL));
  assert_false(md25_files_changed(NULL));
  assert_null(md25_files_changed_path(NULL, 0));
  assert_string_equal(md25_files_place(NULL, "a"), "");
  md25_files_destroy(NULL);
}

static void a_missing_argument_is_an_error(void **state) {
  (void)state;
  int errors = 0;
  md25_files_options options = {sizeof options, &errors, count_message};
  md25_files *files = md25_files_create(&options);
  assert_false(md25_files_add(files, NULL));
  assert_int_equal(errors, 1);
  assert_string_equal(md25_files_place(files, md25_files_rules(files)), "");
  md25_files_destroy(files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(options_with_no_size_are_refused_and_their_callback_hears_why),
      TEST(every_call_fails_without_a_search_path),
      TEST(a_missing_argument_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
