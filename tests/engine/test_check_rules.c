// What md25 check and the workbench say of rules. tests/plugin/test_lint.c has each kind in full.
#include "base/report.h"
#include "session/live_session.h"
#include "support/box.h"
#include "support/test.h"

static void check_names_each_mistake_with_its_line(void **state) {
  (void)state;
  static const char *const mistakes[][2] = {
      {"if input.attack then rig.body:play 'slide' end", "test input.attack.fresh"},
      {"if rig.body.frame == 'rest' then rig.body:play 'slide' end", "compare its .scene"},
      {"if input.time > 1e6 then rig.body:play 'slid' end", "did you mean \"slide\"?"}};
  write_sliding_box();
  for (size_t i = 0; i < SDL_arraysize(mistakes); i++) {
    write_rules("attack = require('md25').event", mistakes[i][0]);
    md25_fails("check --strict box.md2 rules.lua", 1, "rules.lua:3: warning: ");
    md25_fails("check box.md2 rules.lua", 0, mistakes[i][1]);
  }
  write_text("rules.lua", "return { state = { list = {} }, input = { go = false },\n"
                          "update = function(rig, input, state)\n"
                          "state.list[1] = input.go and print or nil end }");
  md25_fails("check box.md2 rules.lua", 0, "rules.lua:3: warning: cannot save state.list");
}

static void a_mod_is_read_as_a_folder_and_as_an_archive(void **state) {
  (void)state;
  md25_ok("init mod");
  write_text("mod/moves.lua", "return function(rig, keys)\nif keys.fire then rig:cue 'x' end end");
  write_text("mod/rules.lua", "return { extends = require 'demo', update = require 'moves' }");
  run_script("cd mod && /usr/bin/python3 -m zipfile -c ../mod.pk3 *");
  md25_fails("check --strict mod", 1, "moves.lua:2: warning: input.fire is an event");
  md25_fails("check --strict mod.pk3", 1, "moves.lua:2: warning: input.fire is an event");
}

static void rules_with_no_character_may_be_for_any(void **state) {
  (void)state;
  write_rules("", "if input.time > 1e6 then rig:play 'slide' end");
  md25_ok("check --strict rules.lua");
  md25_fails("check --strict players/demo rules.lua", 1, "no part has the scene \"slide\"");
  write_rules("", "if input.time > 1e6 then rig.legs:play 'rnu' end");
  md25_fails("check --strict rules.lua", 1, "did you mean \"run\"?");
}

static void the_workbench_warns_on_a_save(void **state) {
  (void)state;
  write_sliding_box();
  write_rules("", "rig.body:play 'rest'");
  static host owner;
  static live_session live;
  simulation_setup setup = {.character = "box.md2", .rules = "rules.lua", .hz = 10};
  assert_true(host_open(&owner, NULL, 0));
  assert_true(live_session_open(&live, &owner, &setup, &(net_setup){0}));
  assert_int_equal(report_count(MD25_WARNING), 0);
  write_text("rules.lua", "return { state = { list = {} }, update = function(rig, input, state)\n"
                          "if input.time > 1e6 then rig.body:play 'slid' end\n"
                          "if input.time > 0.25 then state.list[1] = rig end end }");
  assert_true(live_session_reload(&live));
  assert_contains(report_latest(MD25_WARNING), "no part has the scene \"slid\"");
  for (live.clock = 0.5; live_session_tick_is_due(&live);) assert_true(live_session_tick(&live));
  assert_contains(report_latest(MD25_WARNING), "cannot save state.list");
  live_session_close(&live);
  host_close(&owner);
}

static void what_we_ship_raises_no_warning(void **state) {
  (void)state;
  md25_ok("init mod");
  md25_ok("check --strict mod players/demo");
  write_box("tris.md2", "box.tga");
  write_sliding_box();
  run_script("awk '$1 ~ /^[0-9]/ { $1 = 0; $2 = 4; gsub(/@cue [0-9]+/, \"@cue 1\"); print }' "
             "source/examples/cyclops/tris.md2.framegroups > tris.md2.framegroups");
  md25_ok("check --strict tris.md2 source/examples/cyclops/cyclops.lua");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(check_names_each_mistake_with_its_line),
      TEST(a_mod_is_read_as_a_folder_and_as_an_archive),
      TEST(rules_with_no_character_may_be_for_any),
      TEST(the_workbench_warns_on_a_save),
      TEST(what_we_ship_raises_no_warning),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
