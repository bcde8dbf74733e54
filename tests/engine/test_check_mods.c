// md25 check on mods: each is checked whole and alone, wherever it is found.
#include "support/archives.h"
#include "support/box.h"
#include "support/test.h"

static const char manifest[] = "character = character/box.md2\nfolder = ../art\n"
                               "rules = rules.lua\nscenario = scenario.txt\n";

// Only the scenario reaches the branch that requires a module.
static const char rules[] = "return { input = { word = '' }, update = function(rig, input)\n"
                            "  rig.body:play(input.word == 'go' and require 'lib.late' or 'mine')\n"
                            "end }";

static void write_mod(const char *folder) {
  write_text(FORMAT("%s/md25-mod.txt", folder), manifest);
  write_text(FORMAT("%s/rules.lua", folder), rules);
  write_text(FORMAT("%s/lib/late.lua", folder), "return 'mine'");
  write_text(FORMAT("%s/unused.lua", folder), "#!/usr/bin/lua\nos.exit(1)");
  write_text(FORMAT("%s/scenario.txt", folder), "0.5 word=go\n");
  write_text(FORMAT("%s/character/box.md2.framegroups", folder), "0 4 10 1 mine\n");
}

static void write_mods(void) {
  write_box("mods/art/box.md2", "");
  write_tga("mods/art/box.tga", 1, 1, (unsigned[]){0});
  write_mod("mods/a");
  write_mod("mods/b");
}

// Packs a folder's contents, as Python does it.
static void pack(const char *folder, const char *archive) {
  result ran = run_program(FORMAT(
      "/usr/bin/python3 -c __import__('shutil').make_archive('packing','zip','%s')", folder));
  assert_int_equal(ran.status, 0);
  copy_file("packing.zip", archive);
  assert_int_equal(remove("packing.zip"), 0);
}

static const struct {
  const char *file, *text; // no text removes the file
  const char *message;
} faults[] = {
    {"md25-mod.txt", "charactor = x", "b/md25-mod.txt:1: error: there is no key"},
    {"md25-mod.txt", "character = players/gone", "b/md25-mod.txt: error: there is no such model"},
    {"md25-mod.txt", "character = x\ngame = gone", "gone\" is not there"},
    {"rules.lua", "this is not Lua", "b/rules.lua:1: error: "},
    {"rules.lua", "return { input = { word = '' }, update = function() error 'no' end }",
     "b/rules.lua:1: error: no"},
    {"rules.lua", NULL, "b/rules.lua: error: there is no such rules file"},
    {"lib/late.lua", "return 'typo'", "b/rules.lua:2: error: unknown body scene \"typo\""},
    {"lib/late.lua", "\nreturn return", "b/lib/late.lua:2: error: "},
    {"unused.lua", "\xEF\xBB\xBF\n\nif then", "b/unused.lua:3: error: "},
    {"scenario.txt", NULL, "b/scenario.txt: error: there is no such scenario"},
    {"scenario.txt", "0 word=go\nsoon", "b/scenario.txt:2: error: "},
    {"scenario.txt", "0 word", "b/scenario.txt:1: error: \"word\" is not an event"},
    {"scenario.txt", "0 wrod=go", "b/scenario.txt:1: warning: the rules have no input"},
    {"character/box.md2.framegroups", "0 9 10 1 mine", "box.md2.framegroups:1: warning: "},
    {"character/box.md2", "IDP2", "b/character/box.md2: error: "},
    {"extra/gun.md2.framegroups", "0 many", "b/extra/gun.md2.framegroups:1: error: "},
};

static void a_fault_gets_one_message_wherever_the_mod_is(void **state) {
  (void)state;
  static const char *const places[] = {"mods/a mods/b", "mods/b/ mods/a mods", "./mods",
                                       "mods/b/md25-mod.txt"};
  for (int i = 0; i < COUNT_OF(faults); i++) {
    assert_int_equal(run_program("rm -rf mods").status, 0);
    write_mods();
    const char *file = FORMAT("mods/b/%s", faults[i].file);
    write_text(file, faults[i].text ? faults[i].text : "");
    if (!faults[i].text) assert_int_equal(remove(file), 0);

    md25_fails("check --strict mods/b", 1, faults[i].message);
    const char *alone = read_text("stderr.log");
    for (int k = 0; k < COUNT_OF(places); k++) {
      md25_fails(FORMAT("check --strict %s", places[k]), 1, alone);
    }
    pack("mods", "downloads/mods.zip");
    md25_fails("check --strict downloads/mods.zip", 1, faults[i].message);
    md25_fails("check --strict downloads", 1, faults[i].message);
    if (strstr(alone, "gone\"")) continue; // on disk, the message has the game's whole path
    assert_string_equal(replaced(read_text("stderr.log"), "downloads/mods.zip", "mods"), alone);
  }
}

static void sound_mods_pass_on_disk_and_packed(void **state) {
  (void)state;
  write_mods();
  md25_ok("init mods/demo");
  md25_ok("init mods/demo/inner mods/art/box.md2");
  const char *listing = md25_ok("check --strict mods");
  assert_contains(listing, "sidecar mods/b/character/box.md2.framegroups\n");
  assert_contains(listing, "\n4 characters, ");
  pack("mods", "mods.pk3");
  assert_contains(md25_ok("check --strict mods.pk3"), "mods.pk3/art/box.md2: 4 poses, 1 scenes");
  pack("mods/demo", "box/demo.pk3");
  pack("box", "box.zip");
  assert_contains(md25_ok("check --strict box.zip"),
                  "sidecar box.zip/demo.pk3/players/demo/l_tris.md2.framegroups\n");
}

static void a_packed_mod_finds_its_character_wherever_it_is_packed(void **state) {
  (void)state;
  static const char *const manifests[] = {
      "character = ./hero/box.md2", "character = ../m/hero/box.md2",
      "character = box.md2\ngame = hero", "character = own/box.md2",
      "character = far/box.md2\ngame = ../far.pak"};
  write_sliding_box();
  copy_file("box.md2", "p/m/hero/box.md2");
  copy_file("box.tga", "p/m/hero/box.tga");
  write_pk3("p/m/own.pk3", ITEMS({"own/box.md2", NULL}, {"own/box.tga", NULL}));
  write_pak("p/far.pak", ITEMS({"far/box.md2", NULL}, {"far/box.tga", NULL}));
  write_text("p/m/r.lua", "return { update = function() error 'reached' end }");
  for (int i = 0; i < COUNT_OF(manifests); i++) {
    write_text("p/m/md25-mod.txt", FORMAT("rules = r.lua\n%s", manifests[i]));
    md25_fails("check p", 1, "p/m/r.lua:1: error: reached");
    pack("p", "p.zip");
    md25_fails("check p.zip", 1, "p.zip/m/r.lua:1: error: reached");
  }
}

static void nothing_leaks_from_one_mod_to_another(void **state) {
  (void)state;
  write_sliding_box();
  write_pak("a/game.pak", ITEMS({"m/box.md2", NULL}, {"m/box.tga", NULL}));
  write_text("a/md25-mod.txt", "character = m/box.md2");
  write_text("b/md25-mod.txt", "character = m/box.md2");
  md25_fails("check a b", 1, "b/md25-mod.txt: error: there is no such model");
  md25_fails("check a m/box.md2", 1, "m/box.md2: error: there is no such file");
  md25_ok("check a b --game a");

  write_text("b/md25-mod.txt", "character = players/demo");
  write_text("a/md25-mod.txt", "character = players/demo");
  write_text("a/scripts/anim/demo.lua", "error 'only in a'");
  md25_fails("check a b players/demo", 1, "only in a");
}

static void named_rules_are_tried_on_each_mod(void **state) {
  (void)state;
  write_mods();
  write_text("mods/b/character/box.md2.framegroups", "0 4 10 1 other\n");
  write_text("try.lua", "return { update = function(rig) rig.body:play 'other' end }");
  md25_ok("check mods/b --rules try.lua");
  md25_fails("check mods/b try.lua", 1, "mods/b/rules.lua:2: error: ");
  md25_fails("check mods/b mods/a --rules try.lua", 1, "try.lua:1: error: unknown body scene");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_fault_gets_one_message_wherever_the_mod_is),
      TEST(sound_mods_pass_on_disk_and_packed),
      TEST(a_packed_mod_finds_its_character_wherever_it_is_packed),
      TEST(nothing_leaks_from_one_mod_to_another),
      TEST(named_rules_are_tried_on_each_mod),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
