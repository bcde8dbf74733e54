// md25 pack -o FILE.pk3: it plays with its sources gone, and holds nothing else.
#include "support/archives.h"
#include "support/box.h"
#include "support/packing.h"
#include "support/results.h"
#include "support/test.h"

#define OPENARENA "/usr/share/games/openarena/baseoa"

// All that a source shows: its trace, and a picture in a skin.
static char *behaviour_of(const char *source, const char *skin) {
  char *trace = md25_ok(FORMAT("trace %s --hz 10", source));
  md25_ok(FORMAT("render %s --at 1 --size 64x64 %s -o seen.png", source, skin));
  run_script("cksum <seen.png >seen.log");
  return FORMAT("%s%s", trace, read_text("seen.log"));
}

// Each script makes src/it, or the file that is named, with all its sources under src/.
static const struct {
  const char *source, *skin, *script, *packed;
} sources[] = {
    {"src/it", "--skin red", "build/md25 init src/it", " players/demo/x_rod.md2 "},
    {"src/it", "--skin red", "cp -r build/game/players/demo src/it", " character/x_rod.md2 "},
    {"src/it", "--skin red",
     "cp -r build/game/players/demo src/art; build/md25 init src/it src/art",
     " character/red_u.tga "},
    {"src/it", "",
     "mkdir src/it; cp -r build/game/players/demo src/it/art; build/md25 init src/it src/it/art",
     " art/l_tris.md2 "},
    {"src/it", "", "build/md25 split assimp/sydney.md2 -o src/it; build/md25 init src/it src/it",
     " l_tris.md2 "},
    {"src/it", "", "build/md25 split assimp/sydney.md2 -o src/art; build/md25 init src/it src/art",
     " character/u_tris.md2 "},
    {"src/it", "",
     "mkdir -p g/players; cp -r build/game/players/demo g/players/x; "
     "/usr/bin/python3 -m zipfile -c src/g.pk3 g/players; rm -r g; "
     "build/md25 init src/it players/x --game src/g.pk3",
     " players/x/flag.tga "},
    {"src/it", "", "cp assimp/faerie* src; build/md25 init src/it src/faerie.md2",
     " character/faerie2.bmp "},
    {"src/faerie.md2", "", "cp assimp/faerie* src", " character/faerie2.bmp "},
    {"src/it", "",
     "mkdir -p src/g/models/f; cp assimp/faerie* src/g/models/f; "
     "build/md25 init src/it src/g/models/f/faerie.md2",
     " character/faerie2.bmp "},
};

static void it_plays_with_its_sources_gone(void **state) {
  (void)state;
  for (int i = 0; i < COUNT_OF(sources); i++) {
    run_script(FORMAT("mkdir src; %s", sources[i].script));
    char *before = behaviour_of(sources[i].source, sources[i].skin);
    md25_ok(FORMAT("pack %s -o out.pk3", sources[i].source));
    run_script("rm -r src");
    assert_contains(names_in_archive("out.pk3"), sources[i].packed);
    assert_string_equal(behaviour_of("out.pk3", sources[i].skin), before);
    md25_ok("check --strict out.pk3");

    md25_ok("pack out.pk3 -o again.pk3");
    run_script("cmp out.pk3 again.pk3");
  }
}

static void write_mod(void) {
  write_box("art/box.md2", "");
  write_tga("art/box.tga", 1, 1, (unsigned[]){0xFF0000});
  write_text("mod/md25-mod.txt",
             "character = character/box.md2\nfolder = ../art\nrules = rules.lua");
  write_text("mod/rules.lua", "return { input = { word = '' }, update = function(rig, input)\n"
                              "  rig.body:play(input.word == 'go' and require 'lib.late' or 'a')\n"
                              "end }");
  write_text("mod/lib/late.lua", "return 'b'");
  write_text("mod/character/box.md2.framegroups", "0 2 10 1 a\n2 2 10 1 b\n");
  write_text("mod/sound/step.wav", "RIFF");
}

static const char whole_mod[] =
    " character/box.md2 character/box.md2.framegroups character/box.tga "
    "lib/late.lua md25-mod.txt rules.lua sound/step.wav ";

static void modules_that_are_required_later_come_too(void **state) {
  (void)state;
  write_mod();
  write_text("art/character.lua",
             "return { rules = 'own', parts = { { name = 'body', model = 'box.md2' } } }");
  write_text("art/own.lua", "return { update = function() end }");
  write_text("art/deep/last.lua", "return 'b'");
  write_text("mod/lib/late.lua", "return require 'deep.last'");
  write_text("mod/md25-mod.txt", "character = character\nfolder = ../art\nrules = rules.lua");
  md25_ok("pack mod -o out.pk3");
  run_script("rm -r mod art; echo '1 word=go' >in.txt");
  assert_string_equal(trace_field(md25_ok("trace out.pk3 --input in.txt"), 1.5, "body", SCENE),
                      "b");
}

static void it_holds_nothing_else(void **state) {
  (void)state;
  write_mod();
  static const char *const litter[] = {
      "mod/.git/config",     "mod/.env",        "mod/rules.lua~",         "mod/#rules.lua#",
      "mod/rules.lua.bak",   "mod/Thumbs.db",   "mod/lib/.late.lua.swp",  "mod/__MACOSX/rules.lua",
      "mod/backups/old.zip", "art/photo.jpg",   "art/box of toys.jpg",    "art/diary.txt",
      "art/private/a.lua",   "home/secret.txt", "mod/other/md25-mod.txt", "mod/other/rules.lua"};
  for (int i = 0; i < COUNT_OF(litter); i++) write_text(litter[i], "private");
  run_script(
      "ln -s ../home/secret.txt mod/notes.txt; ln -s ../home mod/more; ln -s . mod/lib/loop; "
      "mkfifo mod/pipe.txt; mkdir mod/dist");
  for (int i = 0; i < 2; i++) {
    result ran = md25("pack mod -o mod/dist/out.pk3");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "mod/notes.txt: left out: a link leads out");
    assert_int_equal(md25("pack mod --for darkplaces -o mod/game").status, 0);
  }
  char *names = names_in_archive("mod/dist/out.pk3");
  assert_string_equal(names, whole_mod);
  run_script("/usr/bin/python3 -m zipfile -e mod/dist/out.pk3 x");
  assert_string_equal(strchr(read_text("x/md25-mod.txt"), '\n'),
                      "\ncharacter = \"character/box.md2\"\nrules = \"rules.lua\"\n");
}

static void no_file_is_dropped_or_slipped_in_without_a_word(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"c:notes.txt", "c:notes.txt: left out: an archive's names"},
      {"lib\\late.lua", "late.lua: left out: an archive's names"},
      {"two\nlines.txt", "lines.txt: left out: an archive's names"},
      {"RULES.lua", "RULES.lua: left out: another file has its name"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    run_script("rm -rf mod");
    write_mod();
    write_text(FORMAT("mod/%s", cases[i][0]), "return 'other'");
    assert_contains(md25_ok("pack mod -o out.pk3"), cases[i][1]);
    assert_string_equal(names_in_archive("out.pk3"), whole_mod);
    md25_ok("check --strict out.pk3");
  }
  write_text("mod/id_rsa", "private");
  assert_contains(md25_ok("pack mod -o out.pk3"), "mod/id_rsa: packed too");
}

static void needed_files_that_differ_only_in_case_are_refused(void **state) {
  (void)state;
  write_mod();
  write_text("mod/lib/Late.lua", "return 'a'");
  write_text("mod/rules.lua", "assert(require 'lib.Late' ~= require 'lib.late')\n"
                              "return { update = function() end }");
  md25_ok("trace mod");
  md25_fails("pack mod -o out.pk3", 1, "cannot pack it: another file has its name");
}

static void an_earlier_pack_at_the_top_brings_nothing_back(void **state) {
  (void)state;
  write_mod();
  write_text("mod/gone.lua", "return 1");
  write_text("mod/character/box.md2_0.skin", "default,box.tga");
  write_pk3("mod/pak0.pk3", ITEMS({"maps/start.bsp", "a game's own"}));
  md25_ok("pack mod -o mod/mod.pk3");
  run_script("rm mod/gone.lua mod/character/*.skin");
  md25_ok("pack mod -o mod/mod.pk3");
  assert_string_equal(names_in_archive("mod/mod.pk3"), whole_mod);
}

static void photographs_beside_a_lone_model_stay_out(void **state) {
  (void)state;
  static const unsigned pixels[12];
  write_box("Downloads/tris.md2", "skin.tga");
  write_tga("Downloads/skin.tga", 2, 2, pixels);
  write_tga("Downloads/blue.tga", 2, 2, pixels);
  write_tga("Downloads/holiday.tga", 4, 3, pixels);
  md25_ok("init mod Downloads/tris.md2");
  assert_contains(md25_ok("pack Downloads/tris.md2 -o a.pk3"), "holiday.tga: left out");
  assert_string_equal(names_in_archive("a.pk3"),
                      " character/blue.tga character/skin.tga character/tris.md2 md25-mod.txt ");
  md25_ok("pack mod -o b.pk3");
  assert_null(strstr(names_in_archive("b.pk3"), "holiday"));
}

static void a_strangers_manifest_reaches_no_further_than_usual(void **state) {
  (void)state;
  write_mod();
  write_text("home/diary.txt", "0 word=private");
  write_text("home/tool.lua", "return { update = function() end }");
  write_text("home/sound/a.txt", "private");
  static const char start[] = "character = character/box.md2\nfolder = ../art\n";
  write_text("mod/md25-mod.txt", FORMAT("%sgame = ../home\nrules = rules.lua", start));
  md25_ok("pack mod -o out.pk3");
  assert_string_equal(names_in_archive("out.pk3"), whole_mod);
  write_text("mod/md25-mod.txt", FORMAT("%sscenario = ../home/diary.txt", start));
  md25_fails("pack mod -o no.pk3", 1, "diary.txt: error: ");
  write_text("mod/md25-mod.txt", FORMAT("%srules = ../home/tool.lua", start));
  md25_fails("pack mod -o no.pk3", 1, "tool.lua: error: ");
  md25_fails("pack mod -o no.pk3 --game home", 1, "it is outside the mod; copy it there");
  assert_false(exists("no.pk3"));

  write_box("art/unrelated.md2", "");
  write_text("mod/md25-mod.txt", "character = character\nfolder = ../art");
  write_text("mod/character/character.lua",
             "return { parts = { { name = 'body', model = 'box.md2' } } }");
  md25_ok("pack mod -o out.pk3");
  assert_null(strstr(names_in_archive("out.pk3"), "unrelated"));
}

static void a_games_own_files_are_named_and_left_out(void **state) {
  (void)state;
  write_box("game/players/x/box.md2", "textures/wall.tga");
  write_box("game/models/gun.md2", "textures/wall.tga");
  write_tga("game/textures/wall.tga", 1, 1, (unsigned[]){0xFF});
  write_text("game/players/x/character.lua",
             "return { rules = 'own', parts = { { name = 'body', model = 'box.md2' },"
             "{ name = 'gun', model = '/models/gun.md2' } } }");
  write_text("game/players/x/own.lua",
             "local function late() return require 'shared', 'thump' end\n"
             "return { update = function() end }");
  static const char *const others[] = {"scripts/anim/shared.lua", "scripts/anim/unused.lua",
                                       "sound/thump.wav", "sound/unheard.wav", "players/y/a.lua"};
  for (int i = 0; i < COUNT_OF(others); i++) write_text(FORMAT("game/%s", others[i]), "return 1");
  char *before = behaviour_of("players/x --game game", "");

  result ran = md25("pack players/x --game game -o out.pk3");
  assert_int_equal(ran.status, 0);
  assert_contains(ran.err, "lacks 4 of a game's own files");
  assert_contains(ran.out, "game/models/gun.md2: left out");
  assert_string_equal(names_in_archive("out.pk3"),
                      " md25-mod.txt players/x/box.md2 players/x/character.lua players/x/own.lua ");
  assert_string_equal(behaviour_of("out.pk3 --game game", ""), before);

  md25_ok("pack players/x --game game --for darkplaces -o dir");
  assert_true(exists("dir/scripts/anim/shared.lua") && exists("dir/sound/thump.wav"));
  assert_false(exists("dir/scripts/anim/unused.lua") || exists("dir/sound/unheard.wav"));
  assert_string_equal(behaviour_of("dir", ""), before);
}

static void a_quake3_player_takes_its_weapons_from_the_game(void **state) {
  (void)state;
  if (!exists(OPENARENA "/pak0.pk3") || !exists(OPENARENA "/pak2-players.pk3")) return;
  static const char games[] = "--game " OPENARENA "/pak0.pk3 --game " OPENARENA "/pak2-players.pk3";
  assert_int_equal(md25(FORMAT("init mod models/players/penguin %s", games)).status, 0);
  char *before = behaviour_of("mod", "--skin red");
  result ran = md25("pack mod -o out.pk3");
  assert_contains(ran.out, "machinegun.md3: left out");
  char *names = names_in_archive("out.pk3");
  assert_contains(names, " models/players/penguin/lower_red.skin ");
  assert_null(strstr(names, "weapons2"));
  assert_string_equal(behaviour_of("out.pk3 --game " OPENARENA "/pak0.pk3", "--skin red"), before);
}

static void the_same_files_give_the_same_bytes(void **state) {
  (void)state;
  write_mod();
  md25_ok("pack mod -o a.pk3");
  run_script(
      "mkdir 'else where'; cp -r mod art 'else where'; cd 'else where'/mod; chmod 700 rules.lua; "
      "touch -d 2001-01-01 lib/*; TZ=Asia/Tokyo ../../build/md25 pack . -o ../b.pk3; "
      "cmp ../b.pk3 ../../a.pk3");
}

static void a_broken_mod_is_refused_and_the_old_archive_stays(void **state) {
  (void)state;
  static const char *const faults[][3] = {
      {"mod/rules.lua", "not Lua", "rules.lua:1: error: "},
      {"mod/rules.lua", "return { update = function(rig) rig.body:play 'c' end }",
       "unknown body scene"},
      {"mod/lib/late.lua", "\nreturn return", "late.lua:2: error: "},
      {"mod/character/box.md2.framegroups", "0 many", "framegroups:1: error: "},
      {"art/box.md2", "IDP2", "box.md2: error: "}};
  for (int i = 0; i < COUNT_OF(faults); i++) {
    write_mod();
    md25_ok("pack mod -o out.pk3");
    write_text(faults[i][0], faults[i][1]);
    md25_fails("pack mod -o out.pk3", 1, faults[i][2]);
    md25_fails("pack mod --for darkplaces -o dir", 1, faults[i][2]);
    assert_string_equal(names_in_archive("out.pk3"), whole_mod);
    assert_false(exists("dir"));
  }
}

static void no_input_is_replaced(void **state) {
  (void)state;
  write_mod();
  md25_ok("pack mod -o a.pk3");
  write_pk3("game/pak0.pk3", ITEMS({"readme.txt", "a game"}));
  run_script("cp a.pk3 copy.pk3; ln -s a.pk3 link.pk3");
  md25_fails("pack a.pk3 -o link.pk3", 1, "one of the command's inputs");
  md25_fails("pack mod --game game -o game/pak0.pk3", 1, "one of the command's inputs");
  md25_fails("pack mod -o mod/rules.lua", 2, "a name that ends in .pk3");
  run_script("cmp a.pk3 copy.pk3");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(it_plays_with_its_sources_gone),
      TEST(modules_that_are_required_later_come_too),
      TEST(it_holds_nothing_else),
      TEST(no_file_is_dropped_or_slipped_in_without_a_word),
      TEST(needed_files_that_differ_only_in_case_are_refused),
      TEST(an_earlier_pack_at_the_top_brings_nothing_back),
      TEST(photographs_beside_a_lone_model_stay_out),
      TEST(a_strangers_manifest_reaches_no_further_than_usual),
      TEST(a_games_own_files_are_named_and_left_out),
      TEST(a_quake3_player_takes_its_weapons_from_the_game),
      TEST(the_same_files_give_the_same_bytes),
      TEST(a_broken_mod_is_refused_and_the_old_archive_stays),
      TEST(no_input_is_replaced),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
