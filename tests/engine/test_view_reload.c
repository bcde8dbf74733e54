// The workbench in its window: files saved under it, the timeline, the browser and the switches.
#define _XOPEN_SOURCE 700

#include "plugins/files/src/input_file.h"
#include "support/box.h"
#include "support/test.h"
#include "support/window.h"

#include <stdio.h>

// "far" is out of the camera's sight.
static const char scenes[] = "0 1 10 1 rest\n0 1 10 1 one\n1 1 10 1 beside\n3 1 10 1 far\n";

static int open_box(const char *inputs, const char *update, const char *arguments) {
  write_sliding_box();
  write_text("box.md2.framegroups", scenes);
  write_tga("box.tga", 1, 1, (unsigned[]){0x0000FF});
  write_rules(inputs, update);
  return open_view(FORMAT("box.md2 --rules rules.lua --camera 90,10 %s", arguments));
}

static bool shows_box(picture screen) {
  return count_hue(viewport_of(screen), BLUE) > 3000;
}

static bool shows_no_box(picture screen) {
  return count_hue(viewport_of(screen), BLUE) == 0;
}

static bool shows_box_and_error(picture screen) {
  return shows_box(screen) && shows_error(screen);
}

static bool shows_box_and_no_error(picture screen) {
  return shows_box(screen) && !shows_error(screen);
}

static void rules_and_sidecars_change_break_and_are_mended(void **state) {
  (void)state;
  const char *inputs = "zipped = false";
  int viewer = open_box(inputs, "rig.body.frame = 'rest'", "");
  await_screen(shows_box_and_no_error);
  write_rules(inputs, "rig.body.frame = input.zipped and 'rest' or 'one'");
  await_scene("body", "one");
  write_text("box.md2.framegroups", replaced(scenes, "0 1 10 1 one", "3 1 10 1 one"));
  await_screen(shows_no_box);

  write_rules(inputs, "rig.body.frame = = 'far'");
  await_output(viewer, "view.err", "rules.lua:3: error: ");
  xdotool("key z");
  await_scene("body", "rest");
  await_screen(shows_box_and_error);
  write_rules(inputs, "rig.body.frame = input.zipped and 'rest' or 'one'");
  await_screen(shows_box_and_no_error);

  write_text("box.md2.framegroups", FORMAT("%s0 1 10 1 aim // @aim 99\n", scenes));
  await_output(viewer, "view.err", "box.md2.framegroups:5: error: ");
  await_screen(shows_box_and_error);
  xdotool("key z");
  await_screen(shows_no_box); // "one" is still where the last good sidecar put it
  write_text("box.md2.framegroups", scenes);
  await_screen(shows_box_and_no_error);
  assert_int_equal(close_view(), 0);
}

static void a_renamed_save_and_a_new_file_cross_a_wire(void **state) {
  (void)state;
  write_text("mod/readme.txt", "");
  open_box("", "rig.body.frame = 'rest'", "--wire full --latency 50 --game mod");
  await_scene("body", "rest");
  write_text("next.tmp", replaced(read_text("rules.lua"), "'rest'", "'one'"));
  assert_int_equal(rename("next.tmp", "rules.lua"), 0);
  await_scene("body", "one");

  write_text("rules.lua", "return require 'loop'");
  await_scene("body", "rest");
  write_text("mod/scripts/anim/loop.lua", "return require('md25').rules { update = function(rig)\n"
                                          "rig.body.frame = 'beside' end }\n");
  await_scene("body", "beside");
  assert_int_equal(close_view(), 0);
}

static bool shows_green_box(picture screen) {
  return count_hue(viewport_of(screen), GREEN) > 3000;
}

static bool shows_green_box_and_error(picture screen) {
  return shows_green_box(screen) && shows_error(screen);
}

static void a_skin_changes_breaks_and_is_mended(void **state) {
  (void)state;
  open_box("", "", "");
  await_screen(shows_box);
  write_tga("box.tga", 1, 1, (unsigned[]){0x00FF00});
  await_screen(shows_green_box);
  write_text("box.tga", "half a picture");
  await_screen(shows_green_box_and_error);
  write_tga("box.tga", 1, 1, (unsigned[]){0x0000FF});
  await_screen(shows_box_and_no_error);
  assert_int_equal(close_view(), 0);
}

static bool shows_ghost(picture screen) {
  return count_hue(viewport_of(screen), CYAN) > 2000;
}

static bool shows_box_and_no_ghost(picture screen) {
  return shows_box(screen) && !shows_ghost(screen);
}

static void a_save_while_paused_leaves_a_ghost(void **state) {
  (void)state;
  int viewer = open_box("zipped = false", "rig.body.frame = input.zipped and 'one' or 'rest'", "");
  await_screen(shows_box);
  xdotool("key z");
  await_scene("body", "one");
  xdotool("key p F7"); // the file shows that both keys have been handled
  await_output(viewer, "recording.txt", "zipped=true");
  write_rules("zipped = false", "rig.body.frame = input.zipped and 'beside' or 'rest'");
  await_screen(shows_ghost);
  xdotool("key Home");
  await_screen(shows_box_and_no_ghost);
  xdotool("key End");
  await_screen(shows_ghost);
  xdotool("key p");
  await_scene("body", "beside");
  assert_contains(md25_ok("trace box.md2 --rules rules.lua --input recording.txt"), "\tbeside\t");
  assert_int_equal(close_view(), 0);
}

static bool shows_wires(picture screen) {
  return count_hue(viewport_of(screen), GREEN) > 100;
}

static bool shows_axes(picture screen) {
  return count_hue(viewport_of(screen), RED) > 10;
}

static void the_browser_and_the_switches_work(void **state) {
  (void)state;
  open_box("", "rig.body.frame = 'rest'", "");
  await_screen(shows_box);
  xdotool("key F2 Down Down Down");
  await_screen(shows_no_box);
  write_text("box.md2.framegroups", "0 1 10 1 far\n3 1 10 1 one\n3 1 10 1 rest\n3 1 10 1 other\n");
  await_screen(shows_box);
  xdotool("key F5");
  assert_false(shows_wires(await_screen(shows_no_box)));
  xdotool("key F3");
  assert_false(shows_axes(await_screen(shows_wires)));
  xdotool("key F4");
  await_screen(shows_axes);
  xdotool("key Escape"); // leaves the browser, and no more
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("view.err"), "");
}

// In a window this small, the inputs come at the end of the one side's column.
static void inputs_have_controls_for_the_mouse(void **state) {
  (void)state;
  int viewer = open_box(
      "amount = 0, zipped = false",
      "rig.body.frame = input.amount > 0.2 and 'beside' or input.zipped and 'one' or 'rest'", "");
  await_screen(shows_box);
  xdotool_in_one_frame(viewer, "mousemove 600 100 click --repeat 12 --delay 1 5 "
                               "mousemove 600 106 click 1");
  await_scene("body", "one");
  xdotool("mousemove 580 122 mousedown 1 mousemove 590 122 mousemove 630 122 mouseup 1");
  await_scene("body", "beside");
  assert_int_equal(close_view(), 0);
}

// The bounds of what is selected are drawn in the accent's yellow.
static bool shows_bounds(picture screen) {
  return count_hue(viewport_of(screen), YELLOW) > 20;
}

static bool shows_no_bounds(picture screen) {
  return shows_box(screen) && !shows_bounds(screen);
}

static void a_click_selects_a_part_and_another_lets_go(void **state) {
  (void)state;
  open_box("", "rig.body.frame = 'rest'", "");
  await_screen(shows_no_bounds);
  xdotool("mousemove 190 160 click 1");
  await_screen(shows_bounds);
  xdotool("click 1");
  await_screen(shows_no_bounds);
  assert_int_equal(close_view(), 0);
}

static void write_beep(const char *path) {
  enum { SAMPLES = 4096 };
  static const char header[] = "RIFF\x24\x10\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xAC\0\0\x44\xAC\0\0"
                               "\1\0\x08\0data\0\x10\0\0"; // 8-bit mono at 44100 Hz
  char wave[sizeof header - 1 + SAMPLES];
  memset(wave, 0xC0, sizeof wave);
  memcpy(wave, header, sizeof header - 1);
  write_bytes(path, wave, sizeof wave);
}

static bool has_sounded(picture screen) {
  (void)screen;
  input_file heard = input_file_read("heard.log");
  bool sounded = false;
  for (size_t i = 0; i < heard.size; i++) sounded |= heard.bytes[i] != 0;
  free(heard.bytes);
  return sounded;
}

static void open_beeping_box(const char *audio_driver) {
  write_beep("mod/sound/beep.wav");
  setenv("SDL_AUDIODRIVER", audio_driver, 1);
  setenv("SDL_DISKAUDIOFILE", "heard.log", 1);
  open_box("", "rig:cue('beep'); rig:cue('mute'); rig.body.frame = input.time > 1 and 1 or 0",
           "--game mod --hz 5");
}

static void a_cue_plays_its_sound(void **state) {
  (void)state;
  open_beeping_box("disk");
  await_screen(has_sounded);
  assert_int_equal(close_view(), 0);
  assert_null(strstr(read_text("view.err"), "warning: "));
}

static void having_no_audio_device_is_no_error(void **state) {
  (void)state;
  open_beeping_box("none");
  await_scene("body", "one");
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("view.err"), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(rules_and_sidecars_change_break_and_are_mended),
      TEST(a_renamed_save_and_a_new_file_cross_a_wire),
      TEST(a_skin_changes_breaks_and_is_mended),
      TEST(a_save_while_paused_leaves_a_ghost),
      TEST(the_browser_and_the_switches_work),
      TEST(inputs_have_controls_for_the_mouse),
      TEST(a_click_selects_a_part_and_another_lets_go),
      TEST(a_cue_plays_its_sound),
      TEST(having_no_audio_device_is_no_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
