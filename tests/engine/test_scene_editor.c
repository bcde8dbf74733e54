// The scene editor without its window: what the mouse does on the strip, and what is then saved.
#include "session/live_session.h"
#include "support/test.h"
#include "support/walker.h"
#include "workbench/editor/strip.h"

enum { POSE_WIDTH = 20, ROW = 20, WIDTH = WALKER_POSES * POSE_WIDTH, HEIGHT = 14 * ROW };

static const char sidecar[] = "walker.md2.framegroups";
static const char scenes[] = "// Mine.\r\n"
                             "0  8  10 1 idle\r\n"
                             "8  16 10 1 walk   // slow @cue 4 dust\r\n"
                             "24 8  10 0 attack\r\n";

static host owner;
static live_session live;
static scene_editor editor;
static strip place;

static void lay_out(void) {
  strip_lay_out(&place, &editor, (SDL_Rect){0, 0, WIDTH, HEIGHT}, ROW, true);
}

// `text` is the walker's sidecar, or NULL for none.
static void open_character(const char *character, const char *text) {
  write_walker();
  if (text) write_text(sidecar, text);
  simulation_setup setup = {.character = character, .hz = 10};
  assert_true(host_open(&owner, NULL, 0));
  assert_true(live_session_open(&live, &owner, &setup, &(net_setup){0}));
  editor = (scene_editor){0};
  place = (strip){0};
  assert_true(editor_load(&editor, &owner, live.current->session.character));
  lay_out();
}

static void open_walker(const char *text) {
  open_character("walker.md2", text);
}

static void close_walker(void) {
  editor_unload(&editor);
  editor_free(&editor);
  live_session_close(&live);
  host_close(&owner);
}

static void reload(void) {
  editor_unload(&editor);
  assert_true(live_session_reload(&live));
  assert_true(editor_load(&editor, &owner, live.current->session.character));
}

static int middle_of(int pose) {
  return pose * POSE_WIDTH + POSE_WIDTH / 2;
}

// Leaves the button down.
static void pull(SDL_Rect band, int from, int to) {
  strip_press(&place, &editor, (SDL_Point){from, band.y + ROW / 2});
  strip_drag(&place, &editor, (from + to) / 2);
  strip_drag(&place, &editor, to);
}

static void drag(SDL_Rect band, int from, int to) {
  pull(band, from, to);
  strip_release(&place, &editor, to, true);
}

static void click(SDL_Rect band, int x) {
  strip_press(&place, &editor, (SDL_Point){x, band.y + ROW / 2});
  strip_release(&place, &editor, x, false);
}

static const char *saved(void) {
  editor_save(&editor);
  assert_false(editor_has_unsaved(&editor));
  return read_text(sidecar);
}

static const md25_part *play(double seconds) {
  static md25_pose pose;
  browser_update(&editor.scenes, seconds, &pose);
  return pose.parts;
}

static void a_range_plays_as_it_is_dragged_out(void **state) {
  (void)state;
  open_walker(scenes);
  assert_int_equal(editor.lanes.unused_poses, 8);
  pull(place.poses, middle_of(35), middle_of(33));
  assert_int_equal(play(0.11)->weights[0].pose, 34);
  assert_int_equal(play(0.2)->weights[0].pose, 33);
  assert_int_equal(editor.lanes.unused_poses, 5);
  editor_cancel_drag(&editor);
  assert_false(editor_has_unsaved(&editor) || editor_status(&editor).can_undo);

  drag(place.poses, middle_of(WALKER_DEATH), WIDTH + 50);
  editor_apply(&editor, (scene_edit){EDIT_RENAME, .name = "death"});
  assert_string_equal(saved(), FORMAT("%s32 8  10 0 death\r\n", scenes));
  close_walker();
}

static void ends_and_cues_are_dragged(void **state) {
  (void)state;
  open_walker(scenes);
  drag(place.lanes, 8 * POSE_WIDTH + 5, 10 * POSE_WIDTH + 5);
  assert_string_equal(saved(), replaced(replaced(scenes, "8  16", "10 14"), "@cue 4", "@cue 2"));
  editor_undo(&editor);
  drag(place.lanes, 24 * POSE_WIDTH - 2, 0); // an end stops at the other
  assert_int_equal(browser_scene(&editor.scenes)->count, 1);
  editor_undo(&editor);

  const int cell = WIDTH / 16;
  drag(place.cue_row, 4 * cell + 5, 9 * cell + 5);
  assert_string_equal(saved(), replaced(scenes, "@cue 4", "@cue 9"));
  click(place.cue_row, 2 * cell + 5);
  editor_apply(&editor, (scene_edit){EDIT_RENAME_CUE, .cue = editor.cue, .name = "hit"});
  assert_contains(saved(), "@cue 2 hit");
  close_walker();
}

static void renumbering_waits_for_an_answer(void **state) {
  (void)state;
  open_walker(scenes);
  editor_apply(&editor, (scene_edit){.kind = EDIT_DELETE});
  assert_contains(editor.question, "walk");
  editor_reply(&editor, ANSWER_CANCEL);
  assert_false(editor_has_unsaved(&editor));
  editor_apply(&editor, (scene_edit){.kind = EDIT_DELETE});
  editor_reply(&editor, ANSWER_YES);
  assert_string_equal(saved(), replaced(scenes, "0  8  10 1 idle\r\n", ""));

  editor_choose_scene(&editor, 1); // the last, whose going moves no other
  editor_apply(&editor, (scene_edit){.kind = EDIT_DELETE});
  assert_int_equal(editor.asking, ASK_NOTHING);
  assert_int_equal(editor.lanes.scene_count, 1);
  close_walker();
}

static void a_bare_model_takes_the_proposed_cuts(void **state) {
  (void)state;
  open_walker(NULL);
  editor_accept_cuts(&editor);
  assert_int_equal(editor.lanes.scene_count, editor.cuts.count);
  assert_in_range(editor.cuts.count, 4, 6);
  for (int i = 0; i < editor.cuts.count; i++) {
    assert_false(editor_offers_cut(&editor, i));
    assert_int_equal(browser_scene_at(&editor.scenes, i)->loop, editor.cuts.scenes[i].loop);
  }
  editor_save(&editor);
  assert_int_equal(editor.asking, ASK_SAVE);
  assert_false(exists(sidecar));
  editor_reply(&editor, ANSWER_YES);
  assert_true(exists(sidecar));
  close_walker();
}

static void unsaved_edits_last_through_an_outside_save(void **state) {
  (void)state;
  open_walker(scenes);
  editor_choose_scene(&editor, 2);
  editor_apply(&editor, (scene_edit){EDIT_RATE, .fps = 24});
  const char *theirs = replaced(scenes, "0  8 ", "32 8  10 0 death\r\n0  8 ");
  write_text(sidecar, theirs);
  reload();
  assert_string_equal(browser_scene(&editor.scenes)->name, "attack");
  editor_ask_to_quit(&editor);
  editor_reply(&editor, ANSWER_YES);
  assert_true(editor.may_quit);
  assert_string_equal(read_text(sidecar), replaced(theirs, "10 0 attack", "24 0 attack"));
  close_walker();
}

static void a_clash_is_told_once(void **state) {
  (void)state;
  open_walker(scenes);
  editor_apply(&editor, (scene_edit){EDIT_RATE, .fps = 24});
  saved();
  reload();
  assert_false(editor.message_is_bad);

  editor_apply(&editor, (scene_edit){EDIT_RATE, .fps = 30});
  write_text(sidecar, replaced(scenes, "10 1 idle", "5 1 idle"));
  reload();
  assert_true(editor.message_is_bad);
  assert_near(browser_scene(&editor.scenes)->fps, 5, 0);
  close_walker();
}

// ---- At random ---------------------------------------------------------------------------------

static uint32_t seed;

static int pick(int count) {
  seed = seed * 1664525 + 1013904223;
  return (int)((seed >> 8) % (uint32_t)count);
}

static void act_at_random(void) {
  static const scene_edit_kind plain[] = {EDIT_DELETE, EDIT_VARIANT, EDIT_LOOP, EDIT_DELETE_CUE};
  static void (*const commands[])(scene_editor *) = {
      editor_undo, editor_redo, editor_take_footsteps, editor_accept_cuts, editor_save};
  SDL_Rect band = {.y = pick(HEIGHT) - ROW / 2};
  int kind = pick(10), x = pick(WIDTH);
  if (kind < 4) drag(band, x, pick(2 * WIDTH) - WIDTH / 2);
  if (kind == 4) click(band, x);
  if (kind == 5) strip_zoom(&place, x, pick(7) - 3);
  if (kind == 6) editor_apply(&editor, (scene_edit){plain[pick(COUNT_OF(plain))], .cue = 0});
  if (kind == 7) commands[pick(COUNT_OF(commands))](&editor);
  if (kind == 8) pull(band, x, pick(WIDTH));
  if (kind == 8) (pick(2) ? editor_cancel_drag : editor_drop)(&editor);
  if (kind == 9 && pick(4) == 0) reload();
  if (editor.asking) editor_reply(&editor, pick(3) ? ANSWER_YES : ANSWER_CANCEL);
}

static int count_unused(void) {
  int unused = 0;
  for (int pose = 0; pose < WALKER_POSES; pose++) {
    const md25_scene *scene = NULL;
    bool used = false;
    for (int i = 0; (scene = browser_scene_at(&editor.scenes, i)); i++)
      used |= pose >= scene->first && pose < scene->first + scene->count;
    unused += !used;
  }
  return unused;
}

static void any_gestures_undone_leave_the_same_bytes(void **state) {
  (void)state;
  for (uint32_t round = 0; round < 20; round++) {
    seed = round;
    open_walker(scenes);
    for (int i = 0; i < 60; i++) {
      act_at_random();
      lay_out();
      strip_reveal(&place, &editor);
      const md25_scene *scene = browser_scene(&editor.scenes);
      assert_in_range(play(0.37)->weights[0].pose, scene->first, scene->first + scene->count - 1);
      assert_int_equal(editor.lanes.unused_poses, count_unused());
    }
    while (editor_status(&editor).can_undo) editor_undo(&editor);
    assert_string_equal(saved(), scenes);
    close_walker();
  }
}

static void names_are_offered_from_the_rules(void **state) {
  (void)state;
  offered_names offered = {0};
  offered_names_read(&offered,
                     "-- looping scenes: idle, wave\r\n-- one-shot scenes: die\r\n-- cues: dust\r\n"
                     "rig.body:play('Idle') rig.body:play(\"aim\" .. kind)\n"
                     "rig.body:oneshot \"bow\" -- or rig.body:play 'SCENE'");
  assert_int_equal(offered.scenes.count, 4);
  assert_string_equal(offered.scenes.names[3], "bow");
  assert_int_equal(offered.cues.count, 1);
  open_walker(scenes);
  name_list unused = editor_names_for_scene(&editor, &offered.scenes);
  assert_string_equal(unused.names[0], "wave");
  free(unused.names);

  editor_name_scene(&editor, "bow", &offered);
  assert_contains(saved(), "10 1 bow");
  editor_name_scene(&editor, "die", &offered);
  assert_contains(saved(), "10 0 die");
  editor_undo(&editor);
  assert_contains(saved(), "10 1 bow");
  offered_names_free(&offered);
  close_walker();
}

static void another_parts_names_are_not_offered(void **state) {
  (void)state;
  write_text("character.lua",
             "return { parts = { { name = 'body', model = 'walker.md2' },\n"
             "  { name = 'rider', model = 'rider.md2', parent = 'body', at = 'back' } },\n"
             "  attachments = { ['walker.md2'] = { back = { 0, 1, 2 } } } }\n");
  write_text("rider.md2.framegroups", "0 8 10 1 wave\n");
  write_walker();
  assert_int_equal(rename("walker.md2", "rider.md2"), 0);
  open_character(".", scenes);
  offered_names offered = {0};
  offered_names_read(&offered, "rig.rider:play 'wave' rig.body:play 'bow'");
  name_list names = editor_names_for_scene(&editor, &offered.scenes);
  assert_true(name_list_has(&names, "bow"));
  assert_false(name_list_has(&names, "wave"));
  free(names.names);
  offered_names_free(&offered);
  close_walker();
}

static bool is_monster(const char *character, const char *names) {
  write_text(sidecar, names);
  result ran = md25(FORMAT("trace %s --input dead.txt", character));
  return ran.status == 0 && !strstr(ran.err, "dead");
}

static void the_usual_names_make_a_lone_model_a_monster(void **state) {
  (void)state;
  write_walker();
  write_text("dead.txt", "0 dead=true\n");
  assert_true(is_monster("walker.md2", scenes));
  assert_true(is_monster("walker.md2", "0 8 10 1 stand\n8 16 10 1 walk\n"));
  assert_false(is_monster("walker.md2", "0 8 10 1 idle\n8 16 10 1 spin\n"));

  copy_file("walker.md2", "rider.md2");
  write_text("character.lua", "return { layout = false, parts = {\n"
                              "{ name = 'body', model = 'walker.md2' },\n"
                              "{ name = 'rider', model = 'rider.md2', parent = 'body' } } }\n");
  md25_ok("trace character.lua");
  assert_false(is_monster("character.lua", scenes));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_range_plays_as_it_is_dragged_out),
      TEST(ends_and_cues_are_dragged),
      TEST(renumbering_waits_for_an_answer),
      TEST(a_bare_model_takes_the_proposed_cuts),
      TEST(unsaved_edits_last_through_an_outside_save),
      TEST(a_clash_is_told_once),
      TEST(any_gestures_undone_leave_the_same_bytes),
      TEST(names_are_offered_from_the_rules),
      TEST(another_parts_names_are_not_offered),
      TEST(the_usual_names_make_a_lone_model_a_monster),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
