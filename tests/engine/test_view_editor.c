// The scene editor in its window, at 1280x720. Events are taken in order, so only the last of a
// series is waited for.
#include "support/test.h"
#include "support/walker.h"
#include "support/window.h"

#include <SDL.h>

static const char sidecar[] = "walker.md2.framegroups";

// Where things are.
enum { STRIP_LEFT = 67, STRIP_WIDTH = 1204, POSES_Y = 535, CELLS_Y = 669 };
static const SDL_Point name_field = {1130, 67}, take_speed = {1070, 167}, take_steps = {1200, 167},
                       add_hit = {1070, 233}, undo = {1132, 479}, redo = {1188, 479},
                       save = {1244, 479}, place = {390, 479}, first_answer = {310, 450},
                       third_answer = {610, 450};

static int open_editor(const char *scenes) {
  write_walker();
  if (scenes) write_text(sidecar, scenes);
  int viewer = open_view_of("walker.md2", 1280, 720);
  await_output(viewer, "view.log", "\tbody\t");
  xdotool("key F2");
  return viewer;
}

static void click(SDL_Point at) {
  xdotool(FORMAT("mousemove %d %d click 1", at.x, at.y));
}

// The middle of one of several cells across the strip.
static int cell_x(int cell, int count) {
  return STRIP_LEFT + (2 * cell + 1) * STRIP_WIDTH / (2 * count);
}

// `offer` counts the names that are still on offer, from 0.
static void drag_out(int first, int end, int offer) {
  xdotool(FORMAT("mousemove %d %d mousedown 1 mousemove %d %d mouseup 1",
                 cell_x(first, WALKER_POSES), POSES_Y, cell_x(end - 1, WALKER_POSES), POSES_Y));
  click((SDL_Point){990 + 80 * offer, 86});
}

// The file's text with each run of spaces as one.
static char *read_scenes(void) {
  char *text = read_text(sidecar);
  while (strstr(text, "  ")) text = replaced(text, "  ", " ");
  return text;
}

static void a_bare_model_becomes_a_monster_by_mouse(void **state) {
  (void)state;
  open_editor(NULL);
  drag_out(WALKER_IDLE, WALKER_WALK, 0);
  drag_out(WALKER_WALK, WALKER_ATTACK, 0);
  click(take_speed);
  click(take_steps);
  drag_out(WALKER_ATTACK, WALKER_DEATH, 1);
  click((SDL_Point){cell_x(5, 8), CELLS_Y});
  click(add_hit);
  drag_out(WALKER_DEATH, WALKER_POSES, 2);
  click(undo);
  click(redo);
  click(save);
  click(first_answer);
  xdotool("key Escape");
  await_scene("body", "idle");
  assert_contains(read_scenes(), "\n0 8 10 1 idle\n"
                                 "8 16 10 1 walk // @speed 20 @cue 0 footstep @cue 8 footstep\n"
                                 "24 8 10 0 attack // @cue 5 hit\n"
                                 "32 8 10 0 death\n");
  xdotool("keydown w");
  await_scene("body", "walk");
  xdotool("keyup w key f");
  await_scene("body", "attack");
  xdotool("key x");
  await_scene("body", "death");
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("view.err"), "");
}

static void names_are_typed_and_quitting_offers_to_save(void **state) {
  (void)state;
  int viewer = open_editor("0 8 10 1 one\n");
  click(place);
  click((SDL_Point){588, 230});
  await_output(viewer, "view.log", "triangle = ");
  xdotool("key Escape");
  click(name_field);
  xdotool("type sw");
  write_text(sidecar, "0 8 10 1 one // @aim 99\n"); // the error shows that it has reloaded
  await_output(viewer, "view.err", "framegroups:1: error: ");
  xdotool("type ay_2");
  write_text(sidecar, "8 16 10 1 other\n0 8 10 1 one\n");
  xdotool("key BackSpace BackSpace Return Escape Escape");
  click(first_answer);
  assert_int_equal(finish(viewer), 0);
  assert_string_equal(read_text(sidecar), "8 16 10 1 other\n0 8 10 1 sway\n");
}

static void quitting_discards_edits_only_when_told(void **state) {
  (void)state;
  int viewer = open_editor("0 8 10 1 one\n");
  drag_out(WALKER_WALK, WALKER_ATTACK, 0);
  xdotool("key Escape Escape Escape Escape Escape"); // it leaves, asks, cancels, leaves and asks
  click(third_answer);
  assert_int_equal(finish(viewer), 0);
  assert_string_equal(read_text(sidecar), "0 8 10 1 one\n");
  assert_string_equal(read_text("view.err"), ""); // so nothing was set aside
}

static void a_speed_is_set_and_cleared_by_dragging(void **state) {
  (void)state;
  int viewer = open_editor("0 8 10 1 one\n8 16 10 1 two // @speed 20\n");
  xdotool("mousemove 1050 186 mousedown 1 mousemove 1270 186 mouseup 1 key Down");
  xdotool("mousemove 1050 186 mousedown 1 mousemove 960 186 mouseup 1 key Escape Escape");
  click(first_answer);
  assert_int_equal(finish(viewer), 0);
  assert_string_equal(read_scenes(), "0 8 10 1 one // @speed 500\n8 16 10 1 two\n");
}

static void a_signal_sets_unsaved_edits_aside(void **state) {
  (void)state;
  write_text("walker.md2.framegroups.unsaved", "earlier");
  int viewer = open_editor("0 8 10 1 one\n");
  drag_out(WALKER_WALK, WALKER_ATTACK, 1);
  click(place);
  click((SDL_Point){588, 230});
  await_output(viewer, "view.log", "triangle = ");
  send_signal(viewer, "INT");
  assert_int_equal(finish(viewer), 0);
  assert_contains(read_text("view.err"), "walker.md2.framegroups.unsaved2: warning: ");
  assert_string_equal(read_text("walker.md2.framegroups.unsaved2"),
                      "0 8 10 1 one\n8 16 10 1 walk\n");
  assert_string_equal(read_text("walker.md2.framegroups.unsaved"), "earlier");
  assert_string_equal(read_text(sidecar), "0 8 10 1 one\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_bare_model_becomes_a_monster_by_mouse),
      TEST(names_are_typed_and_quitting_offers_to_save),
      TEST(quitting_discards_edits_only_when_told),
      TEST(a_speed_is_set_and_cleared_by_dragging),
      TEST(a_signal_sets_unsaved_edits_aside),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
