// What each edit does to the text of a sidecar.
#include "support/editing.h"
#include "support/test.h"

typedef struct example {
  const char *before;
  scene_edit edit;
  const char *after; // or a part of the refusal
} example;

static void only_the_edited_field_changes(void **state) {
  (void)state;
  static const int steps[] = {0, 3};
  static const example examples[] = {
      {"0 5 10 1 a // mine\r\n", {EDIT_RENAME, .name = "walk"}, "0 5 10 1 walk // mine\r\n"},
      {"0 5 10 1 a", {EDIT_RENAME, .name = "two words"}, "0 5 10 1 \"two words\""},
      {"0 5\n", {EDIT_RENAME, .name = "a"}, "0 5 20 1 a\n"},
      {"0\t5\n", {EDIT_LOOP, .loop = false}, "0\t5\t20\t0\n"},
      {"0, 5, 10, yes, a\n", {EDIT_LOOP, .loop = false}, "0, 5, 10, 0, a\n"},
      {"0 5 10 1 a // @tail 2\n", {EDIT_LOOP, .loop = false}, "0 5 10 0 a\n"},
      {"0 5 10.0 1 a // @speed 80\n", {EDIT_RATE, .fps = 12.5F}, "0 5 12.5 1 a // @speed 100\n"},
      {"0 5 10 1 a\n", {EDIT_SPEED, .speed = 62.5}, "0 5 10 1 a // @speed 62.5\n"},
      {"0 5 10 1 a // hm @speed 9\n", {EDIT_SPEED, .speed = 0}, "0 5 10 1 a // hm\n"},
      {"4 5 10 1 a // @cue 1 x @cue 4 y\n",
       {EDIT_RANGE, .first = 2, .count = 5},
       "2 5 10 1 a // @cue 3 x @cue 4 y\n"},
      {"4 5 10 1 a // @reverse @cue 1 x\n",
       {EDIT_RANGE, .first = 4, .count = 7},
       "4 7 10 1 a // @reverse @cue 3 x\n"},
      {"0   5  10 1 a\n5   20 10 1 b\n",
       {EDIT_RANGE, .first = 100, .count = 12},
       "100 12 10 1 a\n5   20 10 1 b\n"},
      {"0 5 10 1 a /* hm */\n",
       {EDIT_ADD_CUE, .pose = 2, .name = "hit"},
       "0 5 10 1 a /* hm */ // @cue 2 hit\n"},
      {"0 5 10 1 a // @cue 1 x\n", {EDIT_MOVE_CUE, .pose = 4}, "0 5 10 1 a // @cue 4 x\n"},
      {"0 5 10 1 a // @cue 1 x\n", {EDIT_RENAME_CUE, .name = "hit"}, "0 5 10 1 a // @cue 1 hit\n"},
      {"0 5 10 1 a // @cue 1 x\n", {.kind = EDIT_DELETE_CUE}, "0 5 10 1 a\n"},
      {"0 5 10 1 a // @cue 1 step @cue 2 hit\n",
       {EDIT_SET_CUES, .name = "step", .poses = steps, .pose_count = 2},
       "0 5 10 1 a // @cue 0 step @cue 2 hit @cue 3 step\n"},
      {"// top\r0 5 10 1 a // its own\r5 5\r", {.kind = EDIT_DELETE}, "// top\r5 5\r"},
      {"0\t5\t10\t1\ta\r\n// end",
       {EDIT_ADD, .first = 5, .count = 3, .fps = 8},
       "0\t5\t10\t1\ta\r\n5\t3\t8\t0\tscene1\r\n// end"},
      {"9 2 20 0 fire // @aim 3 @cue 0 shot",
       {.kind = EDIT_VARIANT},
       "9 2 20 0 fire // @aim 3 @cue 0 shot\n9 2 20 0 fire_b // @aim 3 @cue 0 shot"},
      {"0 5 10 1 a // \xE9t\xE9\n",
       {EDIT_RENAME, .name = "caf\xC3\xA9"},
       "0 5 10 1 \"caf\xE9\" // \xE9t\xE9\n"},
      {"0 5 10 1 // walk\n", {EDIT_SPEED, .speed = 9}, "0 5 10 1 // walk @speed 9\n"},
      {"0 5 // walk\n", {EDIT_RANGE, .first = 1, .count = 5}, "1 5 // walk\n"}};
  for (int i = 0; i < COUNT_OF(examples); i++) {
    write_edited_model(examples[i].before);
    open_document("m.md2");
    make_edit(&examples[i].edit);
    assert_string_equal(read_text("m.md2.framegroups"), examples[i].before);
    save_document();
    assert_string_equal(read_text("m.md2.framegroups"), examples[i].after);
    assert_saved_as_shown();
    close_document();
  }
}

static void a_refusal_says_why_and_changes_nothing(void **state) {
  (void)state;
  static const char two[] = "0 5 10 1 a\n9 2 10 1 b // @aim 5\n";
  static const example examples[] = {
      {two, {EDIT_RENAME, .name = "B"}, "scene 1 is called \"b\" already"},
      {two, {EDIT_RENAME, .name = " "}, "empty"},
      {two, {EDIT_RENAME, .name = "a\nb"}, "control character"},
      {two, {EDIT_RENAME, .name = "a\"b"}, "cannot hold"},
      {two, {EDIT_RENAME, .name = "abcdefghijklmnopqrstuvwxyz123456"}, "31 bytes"},
      {two, {EDIT_RATE, .fps = 0.5F}, "1 or more"},
      {two, {EDIT_RATE, .fps = NAN}, "1 or more"},
      {two, {EDIT_SPEED, .speed = -1}, "@speed takes"},
      {two, {EDIT_SPEED, .speed = NAN}, "@speed takes"},
      {two, {EDIT_RANGE, .first = 120, .count = 9000}, "of the poses from 0 to"},
      {two, {EDIT_RANGE, .scene = 1, .first = 2, .count = 2}, "@aim 5 needs poses -2 to 7"},
      {two, {EDIT_ADD_CUE, .pose = 5, .name = "x"}, "from 0 to 4"},
      {two, {EDIT_ADD_CUE, .name = "x @whole"}, "one word"},
      {two, {.kind = EDIT_DELETE_CUE}, "no longer there"},
      {two, {EDIT_DELETE, .scene = 2}, "no longer there"},
      {"0 5 10 1 a // \xE9\n", {EDIT_RENAME, .name = "\xD0\xB6"}, "save the file as UTF-8"}};
  for (int i = 0; i < COUNT_OF(examples); i++) {
    write_edited_model(examples[i].before);
    scene_document *document = open_document("m.md2");
    if (scene_document_apply(document, &examples[i].edit)) fail_msg("no \"%s\"", examples[i].after);
    scene_document_status status = scene_document_describe(document);
    assert_contains(status.message, examples[i].after);
    assert_false(status.unsaved || status.can_undo);
    close_document();
  }
}

static void a_drag_is_one_step_and_puts_back_the_cues_that_it_pushed(void **state) {
  (void)state;
  write_edited_model("0 9 10 1 a // @cue 7 hit\n");
  scene_document *document = open_document("m.md2");
  scene_document_begin_step(document);
  static const int counts[] = {6, 3, 12};
  for (int i = 0; i < COUNT_OF(counts); i++) {
    scene_document_rewind_step(document);
    EDIT(EDIT_RANGE, .count = counts[i]);
    assert_int_equal(scene_document_scene(document, 0)->cues[0].pose, SDL_min(7, counts[i] - 1));
  }
  scene_document_end_step(document);
  assert_true(scene_document_undo(document));
  scene_document_status status = scene_document_describe(document);
  assert_false(status.unsaved || status.can_undo);
  close_document();
}

static void the_preview_has_unsaved_edits(void **state) {
  (void)state;
  write_edited_model("0 9 10 1 a\n");
  scene_document *document = open_document("m.md2");
  EDIT(EDIT_RATE, .fps = 30);
  md25_character *preview = scene_document_load(document, NULL);
  assert_true(md25_character_scene(preview, 0, 0)->fps == 30);
  assert_true(saved_scene(0)->fps == 10);
  md25_character_free(preview);

  EDIT(.kind = EDIT_DELETE);
  preview = scene_document_load(document, NULL);
  assert_int_equal(md25_character_scene(preview, 0, 0)->count, 1);
  md25_character_free(preview);
  close_document();
}

static void a_warning_comes_only_before_numbers_change(void **state) {
  (void)state;
  write_edited_model("0 5 10 1 a\n5 5 10 1 b\n10 5 10 1 c\n");
  scene_document *document = open_document("m.md2");
  assert_contains(keep(scene_document_warning(document, &(scene_edit){EDIT_DELETE, .scene = 0})),
                  "2 scenes: b from 1 to 0, c from 2 to 1.");
  assert_null(scene_document_warning(document, &(scene_edit){EDIT_DELETE, .scene = 2}));
  assert_null(scene_document_warning(document, &(scene_edit){EDIT_VARIANT, .scene = 0}));
  assert_false(scene_document_describe(document).unsaved);
  close_document();

  remove("m.md2.framegroups");
  document = open_document("m.md2");
  scene_edit faster = {EDIT_RATE, .fps = 30};
  assert_contains(keep(scene_document_warning(document, &faster)), "no longer pose N");
  make_edit(&faster);
  assert_null(scene_document_warning(document, &(scene_edit){EDIT_RATE, .fps = 40}));
  close_document();
}

static void a_renamed_line_keeps_what_the_stock_sidecar_lent_it(void **state) {
  (void)state;
  copy_file("build/game/players/demo/l_tris.md2", "l_tris.md2");
  write_text("l_tris.md2.framegroups", "11 6 10 1 run_tilt\n2 3 10 0 land\n");
  open_document("l_tris.md2");
  EDIT(EDIT_RENAME, .name = "jog");
  save_document();
  assert_string_equal(read_text("l_tris.md2.framegroups"),
                      "11 6 10 1 jog // @offset 2 @cue 1 footstep @cue 4 footstep\n"
                      "2 3 10 0 land\n");
  assert_true(saved_scene(1)->whole);
  close_document();
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(only_the_edited_field_changes),
                                     TEST(a_refusal_says_why_and_changes_nothing),
                                     TEST(a_drag_is_one_step_and_puts_back_the_cues_that_it_pushed),
                                     TEST(the_preview_has_unsaved_edits),
                                     TEST(a_warning_comes_only_before_numbers_change),
                                     TEST(a_renamed_line_keeps_what_the_stock_sidecar_lent_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
