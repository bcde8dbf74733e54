// md25 init and md25 types, and a mod in place of a character.
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

static void edit(const char *path, const char *old, const char *new) {
  write_text(path, replaced(read_text(path), old, new));
}

static void assert_passes(const char *folder) {
  assert_contains(md25_ok(FORMAT("trace %s --expect %s/expected.tsv", folder, folder)),
                  "as expected");
}

static const char *first_scene(const char *character, const char *part) {
  return trace_field(md25_ok(FORMAT("trace %s --seconds 0", character)), 0, part, SCENE);
}

static void write_box_in(const char *folder) {
  write_box(FORMAT("%s/box.md2", folder), "");
  write_tga(FORMAT("%s/box.tga", folder), 1, 1, (unsigned[]){0xFFFFFF});
}

static void a_mod_of_the_demo_plays_as_the_demo_does(void **state) {
  (void)state;
  assert_contains(md25_ok("init deep/mod"), "deep/mod/rules.lua\n");
  assert_contains(read_text("deep/mod/rules.lua"), "extends = require \"demo\"");
  assert_string_equal(read_text("deep/mod/players/demo/u_tris.md2.framegroups"),
                      read_text("source/data/framegroups/players/demo/u_tris.md2.framegroups"));
  assert_string_equal(read_text("deep/mod/expected.tsv"),
                      md25_ok("trace --input deep/mod/scenario.txt"));
  assert_contains(read_text("deep/mod/expected.tsv"), "\ttorso\tfire_b\t");
  assert_string_equal(read_text("deep/mod/types/md25.lua"), md25_ok("types"));
  assert_contains(md25_ok("check deep/mod --strict"), "sidecar deep/mod/players/demo/l_tris");

  run_script("mv deep/mod moved; cd moved; ../build/md25 trace . --expect expected.tsv");
  write_text("players/demo/decoy.txt", ""); // a folder on disk with the character's name
  assert_passes("moved");
  edit("moved/players/demo/l_tris.md2.framegroups", "5    6  12 1 run ", "5 6 24 1 run ");
  md25_fails("trace moved --expect moved/expected.tsv", 1, "at 0.516667, legs: poses is");
}

static void every_command_gets_the_rules_unless_it_is_given_others(void **state) {
  (void)state;
  md25_ok("init mod");
  edit("mod/rules.lua", "-- A tick's", "error('mine') --");
  static const char *const commands[] = {"trace mod", "export mod -o a.obj", "render mod -o a.png",
                                         "check mod", "serve mod --port 0 --seconds 0"};
  for (int i = 0; i < COUNT_OF(commands); i++) {
    result ran = md25(commands[i]);
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "mod/rules.lua:14: error: mine");
  }
  md25_ok("trace mod --rules demo --expect mod/expected.tsv");
  write_text("other.txt", "0 crouched=true");
  assert_string_equal(first_scene("mod --rules demo --input other.txt", "legs"), "crouch");
}

static void lies_over_a_character_on_disk(void **state) {
  (void)state;
  write_box_in("art");
  md25_ok("init mod art/box.md2");
  assert_contains(read_text("mod/character/box.md2.framegroups"), "\n\n0    4   10 1 box\n");
  assert_false(exists("art/box.md2.framegroups"));
  assert_contains(read_text("mod/types/md25.lua"), "integer\n---| \"box\" # scene 0: poses 0-3");

  run_script("mkdir far; mv mod far");
  assert_passes("far/mod");
  write_text("art/box.md2.framegroups", "0 1 10 1 theirs\n");
  edit("far/mod/character/box.md2.framegroups", "1 box", "1 mine");
  assert_string_equal(first_scene("far/mod", "body"), "mine");
  assert_contains(md25_ok("scenes far/mod"), "\tmine\n");

  run_script("mv art far");
  md25_fails("trace far/mod", 1, "art\" is not there; if it has moved");
  write_text("far/mod/md25-mod.txt",
             "\xEF\xBB\xBF"
             "Character = character/box.md2\r\nfolder = \"../art\" # ours\r\n");
  assert_string_equal(first_scene("far/mod", "body"), "mine");
}

static void remembers_the_games_of_a_character_on_the_search_path(void **state) {
  (void)state;
  write_box_in("game\"\t\xFF/things");
  write_text("game\"\t\xFF/things/box.md2.framegroups", "0 2 10 1 slide // @cue 1 bump\r\n");
  md25_ok("init mod things/box.md2 --game game\"\t\xFF");
  assert_contains(read_text("mod/md25-mod.txt"), "/game\\x22\\x09\\xFF\"\n");
  run_script("mv mod moved");
  assert_passes("moved");
  edit("moved/things/box.md2.framegroups", "bump\r\n", "thump\r\n");
  assert_contains(md25_ok("trace moved --cues"), "\tthump\n");
}

static void takes_a_model_at_the_top_of_a_game(void **state) {
  (void)state;
  write_box_in("game");
  assert_null(strstr(md25_ok("init mod box.md2 --game game"), "loop.lua"));
  assert_contains(read_text("mod/rules.lua"), "extends = require \"loop\"");
  assert_true(exists("mod/box.md2.framegroups"));
}

static void takes_a_character_inside_it_along(void **state) {
  (void)state;
  write_box_in("mod/art");
  write_text("mod/art/box.md2.framegroups", "0 2 10 1 slide\n");
  assert_null(strstr(md25_ok("init mod mod/art/box.md2"), "framegroups"));
  run_script("mv mod moved");
  assert_passes("moved");
  edit("moved/art/box.md2.framegroups", "slide", "glide");
  assert_string_equal(first_scene("moved", "body"), "glide");
}

static void extends_a_characters_own_rules(void **state) {
  (void)state;
  write_box_in("guard");
  write_text("guard/character.lua",
             "return { rules = 'rules', parts = { { name = 'hull', model = 'box.md2' } } }");
  write_text("guard/lib/turn.lua", "return 42");
  write_text("guard/rules.lua",
             "local turn = require 'lib.turn'\n"
             "return { input = { fire = false }, update = function(rig) rig.hull.yaw = turn end }");
  md25_ok("init mod guard");
  assert_contains(read_text("mod/mod_rules.lua"), "extends = require \"rules\"");
  assert_near(trace_number(md25_ok("trace mod"), 0, "hull", YAW), 42, 1e-3);
}

static void copies_the_stock_sidecar_in_effect(void **state) {
  (void)state;
  md25_ok("init mod assimp/faerie.md2");
  assert_contains(read_text("mod/rules.lua"), "extends = require \"classic\"");
  assert_string_equal(read_text("mod/character/faerie.md2.framegroups"),
                      read_text("source/data/framegroups/players/classic/tris.md2.framegroups"));
}

static void drafts_names_that_read_back(void **state) {
  (void)state;
  write_box_in("art");
  write_text("art/box.anm", "walk 0 3 12.5\nWALK 1 2 10\nx@whole#;\\ 2 2 0\n9lives 0 1 0.5\n");
  md25_ok("init mod art/box.md2");
  assert_string_equal(md25_ok("scenes mod"), "index\tfirst\tcount\tfps\tloop\tname\n"
                                             "0\t0\t4\t12.5\t1\twalk\n"
                                             "1\t1\t2\t10\t1\tWALK_2\n"
                                             "2\t2\t1\t1\t1\t\"x@whole#;_\"\n"
                                             "3\t0\t2\t1\t1\t9lives\n");
  assert_contains(read_text("mod/character/box.md2.framegroups"), "// was 0.5 fps");
}

// Boxes stand in for the two halves, since an MD2 is known by its bytes.
static void drafts_all_that_an_animation_cfg_says(void **state) {
  (void)state;
  write_box("q3/lower.md3", "");
  write_box("q3/upper.md3", "");
  const char *rows = "fixedlegs\n";
  for (int i = 0; i < 25; i++) {
    rows = FORMAT("%s%s\n", rows, i == 15 ? "0 4 3 15" : i == 16 ? "0 -4 4 15" : "0 2 0 10");
  }
  write_text("q3/animation.cfg", rows);
  write_text("q3/character.lua",
             "return { attachments = { ['lower.md3'] = { tag_torso = { 1, 0, 5 } } } }");
  result made = md25("init mod q3");
  assert_int_equal(made.status, 0);
  assert_int_equal(count_of_text(made.err, "a sidecar cannot say fixed"), 1);
  const char *legs = read_text("mod/character/lower.md3.framegroups");
  assert_contains(legs, " 0 BOTH_DEATH1 // @whole\n");
  assert_contains(legs, " 1 LEGS_RUN // @tail 3\n");
  assert_contains(legs, " 1 LEGS_BACK // @reverse\n");

  edit("q3/animation.cfg", "fixedlegs", "");
  write_text("run.txt", "0 forward=300\n1 forward=-300\n2 dead=true die");
  write_text("run.tsv", md25("trace q3 --input run.txt").out);
  assert_contains(md25("trace mod --input run.txt --expect run.tsv").out, "as expected");
}

static void overwrites_nothing_and_leaves_nothing_half_written(void **state) {
  (void)state;
  write_text("mod/.luarc.json", "mine");
  md25_fails("init mod", 1, "mod/.luarc.json: error: this is already there");
  assert_string_equal(run_program("find mod").out, "mod\nmod/.luarc.json\n");
  assert_string_equal(read_text("mod/.luarc.json"), "mine");

  write_text("limit.sh", "ulimit -f 8; exec build/md25 init new/mod"); // a full disk
  assert_contains(run_program("sh limit.sh").err, "expected.tsv: error: cannot write it");
  md25_fails("init new/mod nowhere", 1, "there is no such model or folder");
  write_box_in("bad");
  write_text("bad/character.lua",
             "return { rules = 'own', parts = { { name = 'a', model = 'box.md2' } } }");
  write_text("bad/own.lua", "return { update = function() error('late') end }");
  md25_fails("init new/mod bad", 1, "own.lua:1: error: late");
  assert_false(exists("new"));

  md25_ok("init new");
  md25_fails("init new", 1, "a mod already");
  md25_fails("init other new", 1, "this is a mod");
  md25_fails("init limit.sh", 1, "limit.sh: error: this is a file");
}

static void names_the_faults_of_a_manifest(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"", "md25-mod.txt: error: it names no character"},
      {"\ncharcter = a", "md25-mod.txt:2: error: there is no key \"charcter\""},
      {"character a", ":1: error: write key = "},
      {"game = \"a", "game needs one value"},
      {"rules = a\nrules = b", ":2: error: rules is given twice"},
      {"character = a\ngame = gone", "the game \"mod/gone\" is not there"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    write_text("mod/md25-mod.txt", cases[i][0]);
    md25_fails("trace mod", 1, cases[i][1]);
  }
}

static void types_name_each_part_scene_and_input(void **state) {
  (void)state;
  md25_ok("init mod");
  edit("mod/rules.lua", "input = {}", "input = { ['on \"ice\"\\n'] = false }");
  edit("mod/players/demo/flag.md2.framegroups", "flutter", "// a\"b\\");
  const char *types = md25_ok("types mod");
  assert_contains(types, "\n---@field head md25.Part.torso follows torso\n");
  assert_contains(types, "\n---@alias md25.Scene.flag integer\n---| \"a\\x22b\\x5C\" # ");
  assert_contains(types, "\n---@field fire md25.Event\n");
  assert_contains(types, "\n---@field [\"on \\x22ice\\x22\\x0A\"] boolean\n");
  assert_null(strstr(types, "[string] md25.Part"));

  md25_ok("types mod -o types.lua");
  assert_contains(read_text("types.lua"), "\n---@field legs md25.Part.legs\n");
  assert_int_equal(run_program("lua5.4 types.lua").status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_mod_of_the_demo_plays_as_the_demo_does),
      TEST(every_command_gets_the_rules_unless_it_is_given_others),
      TEST(lies_over_a_character_on_disk),
      TEST(remembers_the_games_of_a_character_on_the_search_path),
      TEST(takes_a_model_at_the_top_of_a_game),
      TEST(takes_a_character_inside_it_along),
      TEST(extends_a_characters_own_rules),
      TEST(copies_the_stock_sidecar_in_effect),
      TEST(drafts_names_that_read_back),
      TEST(drafts_all_that_an_animation_cfg_says),
      TEST(overwrites_nothing_and_leaves_nothing_half_written),
      TEST(names_the_faults_of_a_manifest),
      TEST(types_name_each_part_scene_and_input),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
