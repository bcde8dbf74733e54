// A new mod plays as its character does, and md25 init and md25 types write all or nothing.
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

// A character whose rules are guard/own.lua.
static void write_guard(const char *rules) {
  write_box("guard/box.md2", "");
  write_text("guard/box.md2.framegroups", "0 4 10 1 slide\n");
  write_tga("guard/box.tga", 1, 1, (unsigned[]){0xFFFFFF});
  write_text("guard/character.lua",
             "return { rules = 'own', parts = { { name = 'hull', model = 'box.md2' } } }");
  write_text("guard/own.lua", rules);
}

static void modules_that_are_required_late_are_found(void **state) {
  (void)state;
  write_guard("return { input = { move = 'first' }, update = function(rig, input)\n"
              "  rig.hull.yaw = require(input.move) end }");
  write_text("guard/first.lua", "return 10");
  write_text("guard/moves/deep/spin.lua", "return require('moves.' .. 'base') + 1");
  write_text("guard/moves/base.lua", "return 19");
  write_text("guard/minimal.lua", "return 30"); // a stock module's name
  write_text("guard/rules.lua", "return 40");   // the usual names of a mod's rules
  write_text("guard/mod_rules.lua", "return 50");
  write_text("guard/types/md25.lua", "-- an editor's");
  write_text("guard/diary.lua", "private, and not Lua");
  write_text("in.txt", "1 move=moves.deep.spin\n2 move=minimal\n3 move=rules\n4 move=mod_rules\n");
  write_text("game/cast/notes.txt", "");
  assert_int_equal(run_program("cp -R guard game/cast").status, 0);
  static const char *const ways[][2] = {
      {"a", "guard"}, {"b", "cast/guard --game game"}, {"guard/c", "guard"}};
  for (int i = 0; i < COUNT_OF(ways); i++) {
    assert_null(strstr(md25_ok(FORMAT("init %s %s", ways[i][0], ways[i][1])), "diary"));
    const char *trace = md25_ok(FORMAT("trace %s --input in.txt", ways[i][0]));
    assert_string_equal(trace, md25_ok("trace guard --input in.txt"));
    for (int second = 0; second < 5; second++) {
      assert_near(trace_number(trace, second + 0.5, "hull", YAW), 10 * (second + 1), 1e-3);
    }
  }
}

static void rules_that_do_not_load_give_no_types_and_no_mod(void **state) {
  (void)state;
  static const char *const cases[][2] = {{"not Lua", "own.lua:1: error: "},
                                         {"error('early')", "own.lua:1: error: early"},
                                         {"return require 'gone'", "no module \"gone\""},
                                         {"return 5", "own.lua"}};
  write_text("types.lua", "earlier");
  for (int i = 0; i < COUNT_OF(cases); i++) {
    write_guard(cases[i][0]);
    assert_string_equal(md25("types guard").out, "");
    md25_fails("types guard -o types.lua", 1, cases[i][1]);
    md25_fails("init mod guard", 1, cases[i][1]);
  }
  md25_ok("init lost");
  assert_int_equal(remove("lost/rules.lua"), 0);
  md25_fails("types lost -o types.lua", 1, "rules.lua");
  assert_string_equal(read_text("types.lua"), "earlier");
  assert_false(exists("mod"));
}

static void a_damaged_archive_gives_no_types_and_no_mod(void **state) {
  (void)state;
  write_text("rules.pk3", "not an archive");
  md25_fails("types --game rules.pk3 -o types.lua", 1, "rules.pk3: error: ");
  md25_fails("init mod --game rules.pk3", 1, "rules.pk3: error: ");
  assert_false(exists("types.lua") || exists("mod"));
}

static void a_numbered_scene_takes_no_other_scenes_name(void **state) {
  (void)state;
  write_box("art/box.md2", "");
  write_text("art/box.anm", "walk 0 0 10\nwalk 1 1 10\nWalk_2 2 2 10\nwalk_2 3 3 10\n");
  md25_ok("init mod art/box.md2");
  assert_string_equal(md25_ok("scenes mod"), "index\tfirst\tcount\tfps\tloop\tname\n"
                                             "0\t0\t1\t10\t1\twalk\n"
                                             "1\t1\t1\t10\t1\twalk_3\n"
                                             "2\t2\t1\t10\t1\tWalk_2\n"
                                             "3\t3\t1\t10\t1\twalk_2_2\n");
}

// If each scene tried every number in turn, this would make 1.8 billion names.
static void drafts_60000_scenes_of_one_name(void **state) {
  (void)state;
  enum { SCENES = 60000 };
  static const char line[] = "walk 0 3 10\n";
  const size_t length = strlen(line);
  char *text = keep(allocate(SCENES, length));
  for (size_t i = 0; i < SCENES * length; i++) text[i] = line[i % length];
  write_box("art/box.md2", "");
  write_bytes("art/box.anm", text, SCENES * length);
  md25_ok("init mod art/box.md2");
  assert_contains(read_text("mod/character/box.md2.framegroups"), " walk_60000\n");
  assert_contains(md25_ok("types mod"), "\"walk_60000\" # scene 59999: ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(modules_that_are_required_late_are_found),
      TEST(rules_that_do_not_load_give_no_types_and_no_mod),
      TEST(a_damaged_archive_gives_no_types_and_no_mod),
      TEST(a_numbered_scene_takes_no_other_scenes_name),
      TEST(drafts_60000_scenes_of_one_name),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
