// Read-only files are not replaced. Nothing is read-only to root, so root acts as nobody, and the
// whole program is skipped where it may not.
#define _XOPEN_SOURCE 700

#include "base/report.h"
#include "files/output_file.h"
#include "support/test.h"
#include "write/bundle.h"

#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534, SKIPPED = 77 };

static bool write_word(FILE *stream, void *user) {
  return fputs(user, stream) >= 0;
}

static void a_read_only_file_is_not_replaced(void **state) {
  (void)state;
  write_text("kept.obj", "earlier");
  assert_int_equal(chmod("kept.obj", 0444) | chmod(".", 0777), 0);
  bundle files = {0};
  bundle_add(&files, "kept.obj", (buffer){0});

  uid_t user = geteuid();
  assert_int_equal(seteuid(user == 0 ? NOBODY : user), 0);
  bool made = output_file_write("new.obj", write_word, "later");
  bool installed = install_bundle(&files, ".", true);
  bool passed_check = output_file_check("kept.obj", FILE_OBJ, &(search_path){0});
  bool written = output_file_write("kept.obj", write_word, "later");
  assert_int_equal(seteuid(user), 0);
  bundle_free(&files);

  assert_true(made);
  assert_false(installed || passed_check || written);
  assert_contains(report_latest(MD25_ERROR), "kept.obj: error: cannot write it");
  assert_string_equal(read_text("kept.obj"), "earlier");
}

int main(void) {
  if (geteuid() == 0 && (seteuid(NOBODY) != 0 || seteuid(0) != 0)) return SKIPPED;
  const struct CMUnitTest tests[] = {TEST(a_read_only_file_is_not_replaced)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
