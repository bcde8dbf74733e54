// A full disk and paths that cannot be written, for everything that writes. A limit on the size of
// files stands in for the disk. The tests of init and split cover theirs.
#define _XOPEN_SOURCE 700

#include "base/report.h"
#include "session/live_session.h"
#include "support/box.h"
#include "support/test.h"
#include "support/window.h"

#include "../plugin/support/maps.h"

#include <sys/resource.h>

static const struct {
  const char *command, *ending;
} writers[] = {
    {"export box.md2", "obj"},
    {"types box.md2", "lua"},
    {"render box.md2 --size 200x200", "png"},
    {"render box.md2 --size 200x200 --scenes", "png"},
    {"render box.md2 --size 200x200 --animate --seconds 0.1", "png"},
};

static void a_full_disk_leaves_the_earlier_file(void **state) {
  (void)state;
  write_sliding_box();
  for (int i = 0; i < COUNT_OF(writers); i++) {
    const char *old = FORMAT("out/old.%s", writers[i].ending);
    write_text(old, "earlier");
    write_text("full.sh", FORMAT("ulimit -f 1; exec build/md25 %s -o %s", writers[i].command, old));
    result ran = run_program("sh full.sh");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, FORMAT("%s: error: cannot write it", old));
    assert_string_equal(read_text(old), "earlier");
    assert_string_equal(run_program("ls -A out").out, FORMAT("old.%s\n", writers[i].ending));
    assert_int_equal(remove(old), 0);
  }
}

static void a_path_that_cannot_be_written_is_an_error(void **state) {
  (void)state;
  write_sliding_box();
  for (int i = 0; i < COUNT_OF(writers); i++) {
    const char *full = FORMAT("full-%d.%s", i, writers[i].ending);
    make_link("/dev/full", full);
    md25_fails(FORMAT("%s -o %s", writers[i].command, full), 1,
               FORMAT("%s: error: cannot write it", full));
  }
  md25_fails("types box.md2 -o box.tga/new", 1, "box.tga/new: error: cannot write it");
  md25_fails("init box.tga/new box.md2", 1, "box.tga: error: ");
  md25_fails("split assimp/sydney.md2 -o box.tga/new", 1, "box.tga: error: this is a file");
}

static void write_clip_map(void) {
  new_map();
  add_sector(-1600, 0);
  add_loop("-99,-99 99,-99 99,99 -99,99", -1);
  add_sector(-1280, -320);
  add_loop("-9,-9 9,-9 9,9", 0);
  add_sprite(5, 1, 0, 0, 0);
  size_t size = 0;
  const uint8_t *map = finish_map(&size);
  write_bytes("_clipshape0.map", map, size);
}

static void a_full_standard_output_is_an_error(void **state) {
  (void)state;
  static const char *const commands[] = {
      "--help",
      "--version",
      "trace --help",
      "trace box.md2",
      "scenes box.md2",
      "tags box.md2 --pose 0",
      "check box.md2",
      "types box.md2",
      "init mod box.md2",
      "split assimp/faerie.md2 -o split",
      "clip . --picnum 5 --at 0 0",
      "serve box.md2 --port 0 --bots 0 --seconds 0",
      "view box.md2 --seconds 0 --log --size 64x64",
  };
  write_sliding_box();
  write_clip_map();
  start_display();
  for (int i = 0; i < COUNT_OF(commands); i++) {
    int status = finish(start(FORMAT("build/md25 %s", commands[i]), "/dev/full", "err.log"));
    const char *said = read_text("err.log");
    if (status != 1) fail_msg("%s: %d", commands[i], status);
    assert_int_equal(count_of_text(said, "error: "), 1);
    assert_contains(said, "md25: error: cannot write the results");
  }
}

static bool stay_quiet(void *user, const md25_message *message) {
  (void)user, (void)message;
  return false;
}

static void a_recording_is_saved_whole_or_not_at_all(void **state) {
  (void)state;
  static host owner;
  static live_session played;
  write_sliding_box();
  write_text("recording.txt", "earlier");
  assert_true(host_open(&owner, NULL, 0));
  simulation_setup setup = {.character = "box.md2", .hz = 10};
  assert_true(live_session_open(&played, &owner, &setup, &(net_setup){0}));

  struct rlimit usual;
  assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
  system_start(&(int){0}, NULL);
  assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max}), 0);
  bool saved = live_session_save(&played);
  assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
  live_session_close(&played);
  host_close(&owner);

  assert_false(saved);
  assert_contains(report_latest(MD25_ERROR), "recording-2.txt: error: cannot write it");
  assert_false(exists("recording-2.txt"));
  assert_string_equal(read_text("recording.txt"), "earlier");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_full_disk_leaves_the_earlier_file),
      TEST(a_path_that_cannot_be_written_is_an_error),
      TEST(a_full_standard_output_is_an_error),
      TEST(a_recording_is_saved_whole_or_not_at_all),
  };
  report_listen(stay_quiet, NULL); // standard error may be a file, and so under the limit too
  return cmocka_run_group_tests(tests, NULL, NULL);
}
