// A monster's keys, a machine's graph and the settings in md25 view, worked as a user would.
#include "support/box.h"
#include "support/test.h"
#include "support/window.h"
#include "workbench/ui/ui.h"

static void open_monster(void) {
  write_sliding_box();
  write_text("box.md2.framegroups", "0 2 4 1 idle\n0 4 9 1 walk // @speed 12\n"
                                    "0 4 9 1 run // @speed 40\n1 3 9 0 attack\n"
                                    "2 2 9 0 pain\n0 4 9 0 death\n");
  open_view("box.md2 --rules monster");
  await_scene("body", "idle");
}

static void keys_drive_a_monster(void **state) {
  (void)state;
  static const char *const steps[][2] = {
      {"keydown w", "run"}, {"keydown Shift_L", "walk"}, {"keyup w keyup Shift_L", "idle"},
      {"key f", "attack"},  {"key q", "pain"},           {"key x", "death"},
  };
  open_monster();
  for (int i = 0; i < COUNT_OF(steps); i++) {
    xdotool(steps[i][0]);
    await_scene("body", steps[i][1]);
  }
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("view.err"), "");
}

// A click attacks only in the viewport. This one is just above the middle of the viewport's room.
static void a_tall_graph_leaves_the_character_half_the_room(void **state) {
  (void)state;
  write_sliding_box();
  char *scenes = "0 2 4 1 idle\n0 4 9 1 walk\n2 2 9 0 pain\n0 4 9 0 death\n";
  for (int i = 1; i <= 9; i++) scenes = FORMAT("%s1 3 9 0 attack%d\n", scenes, i);
  write_text("box.md2.framegroups", scenes);
  open_view_of("box.md2 --rules monster", 1280, 720);
  await_scene("body", "idle");
  xdotool("key f");
  await_scene("body", "idle"); // by now the graph has been laid out
  repeat_until_scene("mousemove 245 295 click 1", "body", "attack1");
  xdotool("key Escape");
  assert_int_equal(close_view(), 0);
}

static int open_door(void) {
  write_sliding_box();
  write_text("box.md2.framegroups", "0 1 10 1 shut\n1 1 10 1 open\n");
  write_text("rules.lua",
             "return require('md25').rules { settings = { bolts = 2 }, machines = { {\n"
             "name = 'door', states = { { name = 'shut', scene = 'shut' },\n"
             "  { name = 'open', scene = 'open' } },\n"
             "transitions = { { from = 'shut', to = 'open',\n"
             "  when = function(_, _, settings) return settings.bolts == 0 end } } } } }");
  int viewer = open_view("box.md2 --rules rules.lua");
  await_scene("body", "shut");
  return viewer;
}

// In so small a window, the graph unfolds to here.
enum { GRAPH_TOP = 100, GRAPH_WIDTH = 350, GRAPH_HEIGHT = 130 };

// How many pixels in the left or right half of the graph have the current state's colour.
static int count_lit(picture screen, int half) {
  picture area = crop(screen, half * GRAPH_WIDTH / 2, GRAPH_TOP, GRAPH_WIDTH / 2, GRAPH_HEIGHT);
  int count = 0;
  for (int i = 0; i < area.width * area.height; i++)
    count += memcmp(area.pixels[i], &ui_accent, 3) == 0;
  return count;
}

static bool lights_first_state(picture screen) {
  return count_lit(screen, 0) > 100 && count_lit(screen, 1) == 0;
}

static bool lights_second_state(picture screen) {
  return count_lit(screen, 1) > 100 && count_lit(screen, 0) == 0;
}

// The line of the transition is all that is yellow under the graph.
static bool names_a_line(picture screen) {
  return count_hue(crop(screen, 0, GRAPH_TOP + GRAPH_HEIGHT + 5, GRAPH_WIDTH, 40), YELLOW) > 20;
}

static void the_graph_explains_a_click_and_follows_a_tried_setting(void **state) {
  (void)state;
  int viewer = open_door();
  xdotool("mousemove 20 277 click 1"); // the machine's tab
  assert_false(names_a_line(await_screen(lights_first_state)));
  xdotool("mousemove 175 168 click 1");
  await_screen(names_a_line);
  xdotool_in_one_frame(viewer, "key F10 mousemove 587 59 click 1 type --args 1 0 key Return");
  await_scene("body", "open");
  await_screen(lights_second_state);
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("view.err"), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(keys_drive_a_monster),
      TEST(a_tall_graph_leaves_the_character_half_the_room),
      TEST(the_graph_explains_a_click_and_follows_a_tried_setting),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
