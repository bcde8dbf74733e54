// md25 view, worked by real key presses and mouse movements.
#include "support/box.h"
#include "support/server.h"
#include "support/test.h"
#include "support/window.h"

static void keys_play_the_demo(void **state) {
  (void)state;
  // What to do, then the part and the scene that it must start.
  static const char *const steps[][3] = {
      {"keydown w", "legs", "run"},    {"key f", "torso", "fire_a"},
      {"key f", "torso", "fire_b"},    {"keyup w keydown a", "legs", "strafe_left"},
      {"keyup a", "legs", "stand"},    {"key space", "legs", "jump"},
      {"keydown c", "legs", "crouch"}, {"keyup c key r", "torso", "reload"},
      {"key 2", "torso", "aimP"},      {"key k", "legs", "death_a"},
      {"key x", "legs", "stand"},
  };
  open_view("");
  for (int i = 0; i < COUNT_OF(steps); i++) {
    xdotool(steps[i][0]);
    await_scene(steps[i][1], steps[i][2]);
  }
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("view.err"), "");
}

static void write_blue_box(const char *inputs, const char *update) {
  write_sliding_box();
  write_text("box.md2.framegroups", "0 1 10 1 rest\n0 1 10 1 one\n0 1 10 1 two\n0 1 10 1 three\n");
  write_tga("box.tga", 2, 1, (unsigned[]){0x0000FF, 0x0000FF});
  write_rules(inputs, update);
}

static int open_box(const char *inputs, const char *update) {
  write_blue_box(inputs, update);
  return open_view("box.md2 --rules rules.lua");
}

static bool shows_prompt(picture screen) {
  return hue_at(screen, SCREEN_WIDTH - 30, SCREEN_HEIGHT - 20) == BLUE;
}

static void inputs_that_a_mod_adds_get_keys(void **state) {
  (void)state;
  // "salute" cannot have S or A, which move the character.
  open_box("forward = 0, left = 0, zipped = false, salute = md25.event, mood = 'rest'",
           "rig.body.frame = input.mood ~= 'rest' and input.mood "
           "or input.salute.count > 0 and 'two' or input.zipped and 'one' or 'rest'");
  xdotool("key z");
  await_scene("body", "one");
  xdotool("key l");
  await_scene("body", "two");
  xdotool("key m");
  await_screen(shows_prompt);
  xdotool("type --args 1 threee key BackSpace Return");
  await_scene("body", "three");
  assert_int_equal(close_view(), 0);
}

// The demo's "sitting" would take T, and "taunt" sorts after all of the demo's inputs.
static void a_mod_s_input_has_first_pick_of_the_keys(void **state) {
  (void)state;
  write_text("taunt.lua",
             "return { extends = require 'demo', input = { taunt = false }, "
             "update = function(rig, input) if input.taunt then rig:play('swim') end end }");
  open_view("--rules taunt.lua");
  xdotool("key t");
  await_scene("legs", "swim");
  assert_int_equal(close_view(), 0);
}

// A stopped viewer meets all the keys in one frame, as one on a busy machine does.
static void the_prompt_keeps_what_is_typed_during_a_stall(void **state) {
  (void)state;
  int viewer = open_box("mood = 'rest'", "rig.body.frame = input.mood");
  await_scene("body", "rest");
  send_signal(viewer, "STOP");
  xdotool("type --args 1 mone key Return Return type --args 1 mood=t");
  send_signal(viewer, "CONT");
  await_scene("body", "one");
  xdotool("type --args 1 wo key Return");
  await_scene("body", "two");
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("view.err"), "");
}

static void the_mouse_aims_and_fires(void **state) {
  (void)state;
  open_box("yaw = 0, pitch = 0, fire = md25.event",
           "rig.body.frame = input.fire.count > 0 and 'two' "
           "or input.yaw < -5 and input.pitch > 5 and 'one' or 'rest'");
  xdotool("mousemove 10 70 click 1"); // beside the box, which a click would select
  repeat_until_scene("mousemove_relative 15 15", "body", "one");
  xdotool("click 1");
  await_scene("body", "two");
  xdotool("key Escape"); // frees the mouse, and no more
  assert_int_equal(close_view(), 0);
}

static bool shows_box(picture screen) {
  return count_hue(screen, BLUE) > 8000;
}

static bool shows_box_and_error(picture screen) {
  return shows_box(screen) && shows_error(screen);
}

static void an_error_shows_and_the_window_stays(void **state) {
  (void)state;
  open_box("broken = false", "rig.body.frame = input.broken and 'missing' or 'rest'");
  assert_false(shows_box_and_error(await_screen(shows_box)));
  xdotool("key b");
  await_screen(shows_box_and_error);
  assert_int_equal(close_view(), 1);
  assert_int_equal(count_of_text(read_text("view.err"), "rules.lua:3: error: "), 1);
}

static bool shows_small_box(picture screen) {
  int blue = count_hue(screen, BLUE);
  return blue > 1000 && blue < 8000;
}

static bool shows_box_in_top_left(picture screen) {
  int blue = count_hue(crop(screen, 0, 0, SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2), BLUE);
  return blue > 200 && blue == count_hue(screen, BLUE);
}

static void zooms_and_resizes(void **state) {
  (void)state;
  open_box("", "");
  xdotool("key F1");
  await_screen(shows_box);
  xdotool("mousemove 150 150 click --repeat 8 --delay 10 5");
  await_screen(shows_small_box);
  xdotool("search --name ^md25: windowsize 320 200");
  await_screen(shows_box_in_top_left);
  assert_int_equal(close_view(), 0);
}

static bool shows_box_on(picture screen, int half) {
  int blue = 0;
  for (int y = 0; y < SCREEN_HEIGHT; y++) {
    for (int x = 0; x < SCREEN_WIDTH / 2; x++)
      blue += hue_at(screen, half * SCREEN_WIDTH / 2 + x, y) == BLUE;
  }
  return blue > 3000;
}

static bool shows_both_ends(picture screen) {
  return shows_box_on(screen, 0) && shows_box_on(screen, 1);
}

static bool shows_sender_alone(picture screen) {
  return shows_box_on(screen, 0) && !shows_box_on(screen, 1);
}

static void a_wire_shows_both_ends_and_has_keys(void **state) {
  (void)state;
  write_blue_box("zipped = false", "rig.body.frame = input.zipped and 'one' or 'rest'");
  open_view("box.md2 --rules rules.lua --wire full --latency 50 --loss 1");
  xdotool("key F1");
  await_screen(shows_sender_alone);
  xdotool("key minus");
  await_screen(shows_both_ends);

  // A change of mode starts a new receiver, which nothing reaches while all is lost.
  xdotool("key equal slash");
  await_screen(shows_sender_alone);
  xdotool("key --repeat 10 minus key bracketright z");
  await_screen(shows_both_ends);
  await_scene("body", "one");
  assert_int_equal(close_view(), 0);
  assert_string_equal(read_text("view.err"), "");
}

static bool shows_some_blue(picture screen) {
  return count_hue(screen, BLUE) > 200;
}

static bool shows_no_blue(picture screen) {
  return count_hue(screen, BLUE) == 0;
}

static void a_window_plays_on_a_server_and_sees_others(void **state) {
  (void)state;
  write_blue_box(
      "zipped = false, hidden = true",
      "rig.body.hidden, rig.body.frame = input.hidden, input.zipped and 'one' or 'rest'");
  write_text("shown.txt", "0 hidden=false");
  test_server server = start_server("box.md2 --rules rules.lua --bots 0");
  int viewer =
      open_view(FORMAT("box.md2 --connect %s --timeout 600 --camera 0,20,400", server.address));
  xdotool("key F1");
  await_screen(shows_no_blue);
  int other = start_client(&server, "other", "box.md2 --input shown.txt");
  await_scene("body", "rest\tplayer2");
  await_screen(shows_some_blue);
  send_signal(other, "TERM");
  await_screen(shows_no_blue);

  xdotool("key z key h");
  await_scene("body", "one\tplayer1");
  assert_int_equal(stop_server(&server), 0);
  assert_int_equal(finish(viewer), 1);
  assert_contains(read_text("view.err"), "error: lost the server");
}

static bool shows_blue_on_both_sides(picture screen) {
  int third = SCREEN_WIDTH / 3;
  return count_hue(crop(screen, 0, 0, third, SCREEN_HEIGHT), BLUE) > 0 &&
         count_hue(crop(screen, 2 * third, 0, third, SCREEN_HEIGHT), BLUE) > 0;
}

static void a_crowd_spreads_out_and_reports_who_was_awake(void **state) {
  (void)state;
  write_blue_box("", "rig.body.aim = input.time");
  start_display();
  int viewer = start("build/md25 view box.md2 --rules rules.lua --crowd 100 --hz 20 --size 640x400",
                     "view.log", "view.err");
  await_screen(shows_blue_on_both_sides);
  send_signal(viewer, "TERM");
  assert_int_equal(finish(viewer), 0);
  assert_contains(read_text("view.log"),
                  "actors\tawake\tframes\trules_ms\tposing_ms\tdrawing_ms\n100\t100\t");
  md25_fails("view --crowd 9 --log", 2, "--log cannot go with --crowd");
}

static void a_signal_that_cuts_a_timed_run_short_is_a_failure(void **state) {
  (void)state;
  write_blue_box("", "");
  start_display();
  int viewer = start("build/md25 view box.md2 --log --seconds 600 --size 64x64", "log", "errors");
  await_output(viewer, "log", "\tbody\t");
  send_signal(viewer, "INT");
  assert_int_equal(finish(viewer), 1);
  assert_contains(read_text("errors"), "stopped before the 600 seconds were up");
}

static void says_so_when_there_is_no_display(void **state) {
  (void)state;
  result ran = run_program("env SDL_VIDEODRIVER=offscreen build/md25 view");
  assert_int_equal(ran.status, 1);
  assert_contains(ran.err, "there is no display");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(keys_play_the_demo),
      TEST(inputs_that_a_mod_adds_get_keys),
      TEST(a_mod_s_input_has_first_pick_of_the_keys),
      TEST(the_mouse_aims_and_fires),
      TEST(an_error_shows_and_the_window_stays),
      TEST(zooms_and_resizes),
      TEST(a_crowd_spreads_out_and_reports_who_was_awake),
      TEST(a_signal_that_cuts_a_timed_run_short_is_a_failure),
      TEST(says_so_when_there_is_no_display),
      TEST(the_prompt_keeps_what_is_typed_during_a_stall),
      TEST(a_wire_shows_both_ends_and_has_keys),
      TEST(a_window_plays_on_a_server_and_sees_others),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
