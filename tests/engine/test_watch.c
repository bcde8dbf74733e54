// Noticing saved files, however an editor saves them and wherever they are on the search path.
#include "play/watch.h"
#include "support/test.h"

#include <stdio.h>

static search_path search;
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

// Looks at once, however lately it has looked.
static bool notices_anything(void) {
  files.next_look = 0;
  bool noticed = watch_poll(&files);
  for (int i = 0; i < files.count; i++) noticed |= files.items[i].settling;
  return noticed;
}

static void await_change(const char *path) {
  for (int pauses = 0; !watch_poll(&files); pauses++) {
    if (pauses == 6000) fail_msg("never saw %s change", path);
    SDL_Delay(10);
  }
  for (int i = 0; i < files.count; i++) {
    assert_int_equal(files.items[i].changed, strcmp(files.items[i].path, path) == 0);
  }
  assert_false(notices_anything());
}

static void sees_each_way_of_saving(void **state) {
  (void)state;
  watch_file(&files, "rules.lua");
  watch_file(&files, "other.lua");
  assert_false(notices_anything());

  write_text("game/rules.lua", "two");
  await_change("rules.lua");

  write_text("game/.rules.lua.new", "six");
  assert_int_equal(rename("game/.rules.lua.new", "game/rules.lua"), 0);
  await_change("rules.lua");

  assert_int_equal(rename("game/rules.lua", "game/rules.lua~"), 0);
  write_text("game/rules.lua", "ten");
  await_change("rules.lua");
}

static void waits_longer_for_a_file_that_has_been_emptied(void **state) {
  (void)state;
  watch_file(&files, "rules.lua");
  write_text("game/rules.lua", "");
  assert_true(notices_anything());
  assert_true(files.items[0].last.hollow);
  write_text("game/rules.lua", "two");
  await_change("rules.lua");
  assert_false(files.items[0].last.hollow);
}

// A file system with coarse dates gives both saves one stamp, which is done here by hand.
static void tells_two_saves_with_one_size_and_date_apart(void **state) {
  (void)state;
  watch_file(&files, "rules.lua");
  if (!files.items[0].last.contents)
    skip(); // the machine stalled for longer than such a date lasts
  write_text("game/rules.lua", "two");
  watch later = {.search = &search};
  watch_file(&later, "rules.lua");
  files.items[0].last.stamp = later.items[0].last.stamp;
  watch_free(&later);
  await_change("rules.lua");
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
  assert_false(notices_anything());
  assert_int_equal(remove("mod/rules.lua"), 0);
  await_change("rules.lua");
}

static void sees_a_folder_gain_a_file_but_not_litter(void **state) {
  (void)state;
  watch_folder(&files, "players");
  write_text("mod/players/.tris.md2.swp", "1");
  write_text("mod/players/skin.tga~", "1");
  write_text("mod/players/4913", "1");
  write_text("mod/players/recording.txt", "1");
  assert_false(notices_anything());
  write_text("game/players/skin.tga", "1");
  await_change("players");
}

static void forgets_what_is_no_longer_asked_for(void **state) {
  (void)state;
  watch_file(&files, "rules.lua");
  watch_file(&files, "other.lua");
  watch_doubt_all(&files);
  watch_file(&files, "other.lua");
  watch_drop_doubted(&files);
  write_text("game/rules.lua", "two");
  assert_false(notices_anything());
  write_text("mod/other.lua", "two");
  await_change("other.lua");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WATCH_TEST(sees_each_way_of_saving),
      WATCH_TEST(waits_longer_for_a_file_that_has_been_emptied),
      WATCH_TEST(tells_two_saves_with_one_size_and_date_apart),
      WATCH_TEST(sees_files_come_and_go_in_any_layer),
      WATCH_TEST(sees_a_folder_gain_a_file_but_not_litter),
      WATCH_TEST(forgets_what_is_no_longer_asked_for),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
