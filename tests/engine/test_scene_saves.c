// Where edited scenes are saved, and what happens when another editor has the file too.
#define _XOPEN_SOURCE 700

#include "support/editing.h"
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>

#define SIDECAR "m.md2.framegroups"
#define MODS_COPY "mine/players/demo/l_tris.md2.framegroups"

static const char three[] = "0 5 10 1 a\n5 5 10 1 b\n10 5 10 1 c\n";

static scene_document *open_with_an_unsaved_edit(void) {
  write_edited_model(three);
  scene_document *document = open_document("m.md2");
  EDIT(EDIT_RATE, .scene = 1, .fps = 30);
  return document;
}

static void assert_refused(scene_document *document, const char *message) {
  assert_false(scene_document_save(document));
  assert_contains(scene_document_describe(document).message, message);
  assert_true(scene_document_describe(document).unsaved);
}

// ---- Other editors -----------------------------------------------------------------------------

static void edits_to_other_lines_are_merged_and_outlast_an_undo(void **state) {
  (void)state;
  scene_document *document = open_with_an_unsaved_edit();
  static const char theirs[] = "// new\r\n0 4 10 1 a\r\n5 5 10 1 b\r\n20 2 5 0 d\r\n";
  write_text(SIDECAR, theirs);
  save_document();
  assert_string_equal(read_text(SIDECAR), replaced(theirs, "5 5 10", "5 5 30"));
  assert_saved_as_shown();
  assert_true(scene_document_undo(document));
  save_document();
  assert_string_equal(read_text(SIDECAR), theirs);
  close_document();
}

static void a_line_that_both_changed_is_kept_twice(void **state) {
  (void)state;
  scene_document *document = open_with_an_unsaved_edit();
  write_text(SIDECAR, replaced(three, "5 5 10", "5 5 15"));
  save_document();
  assert_contains(scene_document_describe(document).message, SIDECAR ":2 was changed both");
  assert_string_equal(read_text(SIDECAR),
                      "0 5 10 1 a\n5 5 15 1 b\n// the workbench had: 5 5 30 1 b\n10 5 10 1 c\n");
  assert_false(scene_document_undo(document));
  assert_saved_as_shown();
  close_document();
}

static void scenes_that_both_added_keep_the_saved_numbers(void **state) {
  (void)state;
  write_edited_model(three);
  open_document("m.md2");
  EDIT(EDIT_ADD, .first = 30, .count = 2, .fps = 10, .name = "ours");
  write_text(SIDECAR, FORMAT("%s20 2 10 1 theirs", three));
  save_document();
  assert_string_equal(read_text(SIDECAR), FORMAT("%s20 2 10 1 theirs\n30 2 10 0 ours", three));
  close_document();
}

static void a_half_written_file_is_left_until_it_is_whole(void **state) {
  (void)state;
  scene_document *document = open_with_an_unsaved_edit();
  static const char *const halves[][2] = {{"0 5 10 1 \"a", SIDECAR ":1: this quote"},
                                          {"", SIDECAR " is empty"}};
  for (int i = 0; i < COUNT_OF(halves); i++) {
    write_text(SIDECAR, halves[i][0]);
    assert_refused(document, halves[i][1]);
    assert_string_equal(read_text(SIDECAR), halves[i][0]);
  }
  write_text(SIDECAR, replaced(three, " a", " \"a\""));
  save_document();
  assert_string_equal(read_text(SIDECAR), "0 5 10 1 \"a\"\n5 5 30 1 b\n10 5 10 1 c\n");
  close_document();
}

static void a_file_that_was_removed_is_written_again(void **state) {
  (void)state;
  open_with_an_unsaved_edit();
  remove(SIDECAR);
  save_document();
  assert_string_equal(read_text(SIDECAR), replaced(three, "5 5 10", "5 5 30"));
  close_document();
}

// ---- The disk ----------------------------------------------------------------------------------

static void a_failed_write_leaves_the_file_and_the_edits(void **state) {
  (void)state;
  scene_document *document = open_with_an_unsaved_edit();
  char *before = run_program("ls -A").out;
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max});
  bool saved = scene_document_save(document);
  setrlimit(RLIMIT_FSIZE, &usual);
  assert_false(saved);
  assert_contains(scene_document_describe(document).message, "not saved");
  assert_string_equal(read_text(SIDECAR), three);
  assert_string_equal(run_program("ls -A").out, before);
  save_document();
  assert_true(saved_scene(1)->fps == 30);
  close_document();
}

static void a_link_stays_a_link_and_a_file_keeps_its_mode(void **state) {
  (void)state;
  write_edited_model(three);
  run_script("mv " SIDECAR " real && chmod 640 real && ln -s real " SIDECAR);
  open_document("m.md2");
  EDIT(EDIT_RENAME, .name = "z");
  save_document();
  assert_string_equal(read_text("real"), replaced(three, " a", " z"));
  run_script("test -L " SIDECAR " && test $(stat -c %a real) = 640");
  close_document();
}

// ---- Places ------------------------------------------------------------------------------------

// A mod of a character that has none of its sidecars yet.
static void write_bare_mod(const char *arguments) {
  md25_ok(FORMAT("init mine %s", arguments));
  run_script("find mine -name '*.framegroups' -delete");
}

static void a_stock_sidecar_is_copied_into_the_mod_until_that_is_undone(void **state) {
  (void)state;
  write_bare_mod("");
  char *stock = read_text("build/game/players/demo/l_tris.md2.framegroups");
  scene_document *document = open_document("mine");
  save_document();
  assert_false(exists(MODS_COPY));
  EDIT(EDIT_RATE, .fps = 25);
  save_document();
  assert_string_equal(read_text(MODS_COPY), replaced(stock, "10 1 stand", "25 1 stand"));
  assert_string_equal(read_text("build/game/players/demo/l_tris.md2.framegroups"), stock);
  assert_saved_as_shown();

  assert_true(scene_document_undo(document));
  save_document();
  assert_false(exists(MODS_COPY));
  assert_true(scene_document_redo(document));
  save_document();
  assert_true(saved_scene(0)->fps == 25);
  close_document();
}

static void an_archived_sidecar_is_saved_only_in_a_mod(void **state) {
  (void)state;
  write_edited_model(three);
  run_script("mkdir models && mv m.md2* models && python3 -m zipfile -c a.pk3 models && "
             "rm -r models && cp a.pk3 a.copy");
  write_bare_mod("models/m.md2 --game a.pk3");
  open_document("mine");
  EDIT(EDIT_RENAME, .name = "z");
  save_document();
  assert_string_equal(read_text("mine/models/" SIDECAR), replaced(three, " a", " z"));
  assert_saved_as_shown();
  close_document();
  run_script("cmp a.pk3 a.copy");
}

static void a_stock_character_needs_a_mod(void **state) {
  (void)state;
  scene_document *document = open_document("players/demo");
  assert_contains(scene_document_describe(document).obstacle, "md25 init");
  EDIT(EDIT_RATE, .fps = 25);
  assert_refused(document, "md25 init");
  close_document();
}

static void a_model_with_no_sidecar_gets_one_with_the_scenes_that_it_had(void **state) {
  (void)state;
  copy_file("assimp/sydney.md2", "classic.md2");
  scene_document *document = open_document("classic.md2");
  assert_null(scene_document_warning(document, &(scene_edit){EDIT_RATE, .fps = 25}));
  char *before = md25_ok("scenes classic.md2");
  EDIT(EDIT_ADD, .count = 2, .fps = 10, .name = "new");
  save_document();
  assert_contains(md25_ok("scenes classic.md2"), before);
  assert_saved_as_shown();
  close_document();
}

static void each_scene_is_edited_in_the_file_that_gives_it(void **state) {
  (void)state;
  write_edited_model(three);
  write_text("m.md2.x.framegroups", "20 2 10 1 B\n30 2 10 1 d\n");
  scene_document *document = open_document("m.md2");
  EDIT(EDIT_RATE, .scene = 1, .fps = 30);
  scene_edit variant = {EDIT_VARIANT, .scene = 0};
  assert_null(scene_document_warning(document, &variant));
  make_edit(&variant);
  save_document();
  assert_string_equal(read_text(SIDECAR), three);
  assert_string_equal(read_text("m.md2.x.framegroups"), "20 2 30 1 B\n30 2 10 1 d\n0 5 10 1 a_b\n");
  assert_saved_as_shown();

  scene_edit rename = {EDIT_RENAME, .scene = 1, .name = "e"}; // which uncovers b
  assert_contains(keep(scene_document_warning(document, &rename)), "B from 1 to 3, d from 3 to 4");
  make_edit(&rename);
  save_document();
  assert_saved_as_shown();
  close_document();
}

static void another_mods_addition_is_followed_and_never_written(void **state) {
  (void)state;
  md25_ok("init other");
  md25_ok("init mine");
  run_script("echo 'game = \"../other\"' >> mine/md25-mod.txt");
  scene_document *document = open_document("mine");
  int last = scene_document_describe(document).scene_count;
  write_text("other/players/demo/l_tris.md2.x.framegroups", "1 2 5 1 hop\n");
  scene_document_follow(document, NULL);
  scene_edit add = {EDIT_ADD, .count = 2, .fps = 10};
  assert_contains(keep(scene_document_warning(document, &add)),
                  FORMAT("hop from %d to %d", last, last + 1));
  EDIT(EDIT_RATE, .scene = last, .fps = 8);
  save_document();
  assert_string_equal(read_text("other/players/demo/l_tris.md2.x.framegroups"), "1 2 5 1 hop\n");
  assert_string_equal(read_text("mine/players/demo/l_tris.md2.x.framegroups"), "1 2 8 1 hop\n");
  assert_saved_as_shown();
  close_document();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(edits_to_other_lines_are_merged_and_outlast_an_undo),
      TEST(a_line_that_both_changed_is_kept_twice),
      TEST(scenes_that_both_added_keep_the_saved_numbers),
      TEST(a_half_written_file_is_left_until_it_is_whole),
      TEST(a_file_that_was_removed_is_written_again),
      TEST(a_failed_write_leaves_the_file_and_the_edits),
      TEST(a_link_stays_a_link_and_a_file_keeps_its_mode),
      TEST(a_stock_sidecar_is_copied_into_the_mod_until_that_is_undone),
      TEST(an_archived_sidecar_is_saved_only_in_a_mod),
      TEST(a_stock_character_needs_a_mod),
      TEST(a_model_with_no_sidecar_gets_one_with_the_scenes_that_it_had),
      TEST(each_scene_is_edited_in_the_file_that_gives_it),
      TEST(another_mods_addition_is_followed_and_never_written)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
