// The writer of whole folders that init and split share, stopped at every step.
#define _XOPEN_SOURCE 700

#include "support/test.h"

#include "base/report.h"
#include "files/new_files.h"
#include "write/bundle.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static int renames_left = -1, signal_number;

// Takes the C library's place in this program, to send a signal after some number of renames.
int rename(const char *from, const char *to) { // NOLINT(*-declaration-parameter-name)
  if (renames_left >= 0 && renames_left-- == 0) raise(signal_number);
  int status = renameat(AT_FDCWD, from, AT_FDCWD, to);
  if (renames_left >= 0 && renames_left-- == 0) raise(signal_number);
  return status;
}

static bool install(const char *folder, bool force) {
  static const char *const names[] = {"legs", "skin.png", "torso"};
  bundle files = {0};
  for (int i = 0; i < COUNT_OF(names); i++) {
    buffer contents = {0};
    buffer_print(&contents, "new %s\n", names[i]);
    bundle_add(&files, names[i], contents);
  }
  name_set_add(&files.stale, "skin.tga");
  bool installed = install_bundle(&files, folder, force);
  bundle_free(&files);
  return installed;
}

static const char *contents_of(const char *folder) {
  run_script(FORMAT("cd %s; export LC_ALL=C; { ls -A; cat *; } > ../contents", folder));
  return read_text("contents");
}

// Returns 0 if the files were installed, 1 if not, or else 128 and the signal that ended it.
static int install_with_signal(int number, int step, bool force) {
  pid_t child = fork();
  if (child != 0) return finish(child);
  signal(SIGHUP, SIG_DFL);
  signal_number = number;
  renames_left = step;
  _exit(install("out", force) ? 0 : 1);
}

static void stop_at_every_step(int number, bool force) {
  static const char whole[] =
      "legs\nmine\nskin.png\ntorso\nnew legs\nmine\nnew skin.png\nnew torso\n";
  int step = 0;
  for (int status = -1; status != 0; step++) {
    run_script("rm -rf out; mkdir out; echo mine > out/mine");
    if (force) run_script("cd out; echo old > legs; echo old > TORSO; echo old > Skin.tga");
    const char *before = contents_of("out");
    status = install_with_signal(number, step, force);
    if (status != 0 && number != SIGKILL) assert_string_equal(contents_of("out"), before);
    if (status != 0 && number == SIGKILL) {
      assert_true(new_files_unfinished("out"));
      const char *left = contents_of("out");
      // While the first file is there, the files are all old or all new.
      assert_false(exists("out/legs") && strstr(left, "old") && strstr(left, "new"));
    }
    if (status != 0) assert_true(install("out", force));
    assert_string_equal(contents_of("out"), whole);
  }
  assert_true(step > 4);
}

static void a_signal_leaves_the_old_files_or_a_folder_that_is_marked(void **state) {
  (void)state;
  static const int numbers[] = {SIGHUP, SIGINT, SIGTERM, SIGKILL};
  for (int i = 0; i < COUNT_OF(numbers); i++) {
    stop_at_every_step(numbers[i], false);
    stop_at_every_step(numbers[i], true);
  }
}

static void only_force_removes_a_stale_file_and_modes_stay(void **state) {
  (void)state;
  write_text("out/skin.tga", "old\n");
  assert_false(install("out", false));
  assert_string_equal(contents_of("out"), "skin.tga\nold\n");

  run_script("echo old > out/legs; chmod 600 out/legs");
  assert_true(install("out", true));
  assert_false(exists("out/skin.tga"));
  struct stat status;
  assert_int_equal(stat("out/legs", &status), 0);
  assert_int_equal(status.st_mode & 0777, 0600);
}

static void finishing_replaces_nothing_that_the_user_changed(void **state) {
  (void)state;
  assert_int_equal(install_with_signal(SIGKILL, 1, false), 128 + SIGKILL);
  write_text("out/skin.png", "edited");
  assert_false(install("out", false));
  assert_string_equal(read_text("out/skin.png"), "edited");
  assert_true(new_files_unfinished("out"));
}

// The signal may come at any point after the work begins, or too late.
static void init_is_whole_or_can_be_run_again(void **state) {
  (void)state;
  write_text("whole/notes.txt", "mine");
  md25_ok("init whole");
  static const char *const signals[] = {"HUP", "KILL"};
  for (int i = 0; i < COUNT_OF(signals); i++) {
    run_script("rm -rf mod; mkdir mod; cp whole/notes.txt mod");
    int process = start("build/md25 init mod", "out.log", "err.log");
    while (is_running(process) && !exists("mod/rules.lua")) SDL_Delay(1);
    send_signal(process, signals[i]);
    finish(process);
    if (new_files_unfinished("mod")) md25_fails("check mod", 1, "run that command again");
    if (new_files_unfinished("mod") || !exists("mod/md25-mod.txt")) md25_ok("init mod");
    run_script("diff -r whole mod");
  }
}

static bool stay_quiet(void *user, const md25_message *message) {
  (void)user, (void)message;
  return false;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_signal_leaves_the_old_files_or_a_folder_that_is_marked),
      TEST(only_force_removes_a_stale_file_and_modes_stay),
      TEST(finishing_replaces_nothing_that_the_user_changed),
      TEST(init_is_whole_or_can_be_run_again),
  };
  report_listen(stay_quiet, NULL);
  return cmocka_run_group_tests(tests, NULL, NULL);
}
