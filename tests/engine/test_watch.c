// Noticing saved files, however an editor saves them and wherever they are on the search path.
#define _XOPEN_SOURCE 700

#include "base/report.h"
#include "plugins/files/src/file_watch.h"
#include "support/test.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static search_path search = {.context = &report_context};
static watch files;

static int open_watch(void **state) {
  int entered = enter_scratch(state);
  write_text("game/rules.lua", "one");
  write_text("mod/other.lua", "");
  search_path_add(&search, "game", "");
  search_path_add(&search, "mod", "");
  files = (watch){.search = &search};
  return entered;
}

static int close_watch(void **state) {
  watch_free(&files);
  search_path_free(&search);
  return leave_scratch(state);
}

#define WATCH_TEST(function) cmocka_unit_test_setup_teardown(function, open_watch, close_watch)

// Waits for a burst of changes, which must be of that path alone.
static void await_change(const char *path) {
  for (int pauses = 0; !watch_poll(&files); pauses++) {
    if (pauses == 6000) fail_msg("never saw %s change", path);
    SDL_Delay(10);
  }
  for (int i = 0; i < files.count; i++) {
    assert_int_equal(files.items[i].changed, strcmp(files.items[i].path, path) == 0);
  }
}

// Any change so far would be in the same burst as this one.
static void assert_nothing_changed(void) {
  static int saves;
  watch_file(&files, "./probe");
  write_text("probe", FORMAT("%d", ++saves));
  await_change("./probe");
}

static void sees_each_way_of_saving(void **state) {
  (void)state;
  watch_file(&files, "rules.lua");
  watch_file(&files, "other.lua");
  assert_nothing_changed();

  write_text("game/rules.lua", "two");
  await_change("rules.lua");

  write_text("game/.rules.lua.new", "six");
  assert_int_equal(rename("game/.rules.lua.new", "game/rules.lua"), 0);
  await_change("rules.lua");

  assert_int_equal(rename("game/rules.lua", "game/rules.lua~"), 0);
  write_text("game/rules.lua", "ten");
  await_change("rules.lua");
}

// A slow machine only makes the wait longer.
static void waits_longer_for_a_file_that_has_been_emptied(void **state) {
  (void)state;
  watch_file(&files, "rules.lua");
  assert_nothing_changed();
  double emptied = system_seconds();
  write_text("game/rules.lua", "");
  await_change("rules.lua");
  assert_true(system_seconds() - emptied > 0.1);
}

// Only the first write to a mapped page sets the file's dates, so the second is like a quick save
// on a file system whose dates are coarse.
static void tells_two_saves_with_one_size_and_date_apart(void **state) {
  (void)state;
  char *bytes = NULL;
  file_status status;
  do {
    watch_free(&files);
    if (bytes) munmap(bytes, 3);
    write_text("game/rules.lua", "one");
    int descriptor = open("game/rules.lua", O_RDWR);
    bytes = mmap(NULL, 3, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    close(descriptor);
    assert_ptr_not_equal(bytes, MAP_FAILED);
    bytes[0] = 'a';
    watch_file(&files, "rules.lua");
    assert_true(system_file_status("game/rules.lua", &status));
  } while (status.age > 1); // the machine stalled, and by now any file system's date would differ
  bytes[0] = 'b';
  await_change("rules.lua");
  munmap(bytes, 3);
}

static void sees_files_come_and_go_in_any_layer(void **state) {
  (void)state;
  watch_file(&files, "rules.lua");
  watch_file(&files, "players/new/offset.dat");
  watch_file(&files, "./loose.lua");

  write_text("mod/Players/new/OFFSET.DAT", "1");
  await_change("players/new/offset.dat");
  write_text("loose.lua", "1");
  await_change("./loose.lua");
  write_text("mod/rules.lua", "one");
  await_change("rules.lua");

  write_text("game/rules.lua", "covered");
  assert_nothing_changed();
  assert_int_equal(remove("mod/rules.lua"), 0);
  await_change("rules.lua");
}

static void sees_a_folder_gain_a_file_but_not_an_editors(void **state) {
  (void)state;
  watch_folder(&files, "players");
  write_text("mod/players/.tris.md2.swp", "1");
  write_text("mod/players/skin.tga~", "1");
  write_text("mod/players/4913", "1");
  write_text("mod/players/recording.txt", "1");
  assert_nothing_changed();
  write_text("game/players/skin.tga", "1");
  await_change("players");
}

static void forgets_what_is_no_longer_asked_for(void **state) {
  (void)state;
  watch_file(&files, "rules.lua");
  watch_file(&files, "other.lua");
  watch_mark_unwanted(&files);
  watch_file(&files, "other.lua");
  watch_drop_unwanted(&files);
  write_text("game/rules.lua", "two");
  assert_nothing_changed();
  write_text("mod/other.lua", "two");
  await_change("other.lua");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WATCH_TEST(sees_each_way_of_saving),
      WATCH_TEST(waits_longer_for_a_file_that_has_been_emptied),
      WATCH_TEST(tells_two_saves_with_one_size_and_date_apart),
      WATCH_TEST(sees_files_come_and_go_in_any_layer),
      WATCH_TEST(sees_a_folder_gain_a_file_but_not_an_editors),
      WATCH_TEST(forgets_what_is_no_longer_asked_for),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
