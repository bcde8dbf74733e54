// A mod in an archive, which every command must treat as it does the mod's folder.
#include "support/archives.h"
#include "support/box.h"
#include "support/test.h"

// The files beside the archives have the names of the mod's own, and must not stand in for them.
static void write_archives(void) {
  md25_ok("init mymod");
  write_text("mymod/lib/lean.lua", "return 12");
  write_text("mymod/rules.lua", "local lean = require 'lib.lean'\n"
                                "return { extends = require 'player', update = function(rig)\n"
                                "  rig.torso.roll = lean\nend }");
  write_text("mymod/expected.tsv", md25_ok("trace mymod"));
  run_script("python3 -m zipfile -c top.zip mymod\ncd mymod\npython3 -m zipfile -c ../flat.pk3 *");
  write_text("rules.lua", "error 'not the mod'");
  write_text("scenario.txt", "not the mod");
}

static void commands_give_what_they_give_for_the_folder(void **state) {
  (void)state;
  static const char *const archives[] = {"flat.pk3", "top.zip"};
  write_archives();
  const char *types = md25_ok("types mymod");
  md25_ok("export mymod --at 1 -o folder.obj");
  const char *shape = read_text("folder.obj");
  md25_ok("render mymod --at 1 --size 48x48 -o folder.png");
  for (int i = 0; i < COUNT_OF(archives); i++) {
    assert_string_equal(md25_ok(FORMAT("trace %s", archives[i])), read_text("mymod/expected.tsv"));
    assert_string_equal(md25_ok(FORMAT("types %s", archives[i])), types);
    md25_ok(FORMAT("export %s --at 1 -o folder.obj", archives[i]));
    assert_string_equal(read_text("folder.obj"), shape);
    md25_ok(FORMAT("render %s --at 1 --size 48x48 -o packed.png", archives[i]));
    run_script("cmp folder.png packed.png");
    md25_ok(FORMAT("check --strict %s", archives[i]));
    md25_ok(FORMAT("pack %s -o again.pk3", archives[i]));
    assert_string_equal(md25_ok("trace again.pk3"), read_text("mymod/expected.tsv"));
  }
  md25_ok("trace top.zip --expect top.zip/mymod/expected.tsv");
  md25_fails("trace flat.pk3 --rules rules.lua", 1, "not the mod");
}

static void faults_name_their_place_in_the_archive(void **state) {
  (void)state;
  static const struct {
    const char *manifest, *message;
  } faults[] = {
      {"charactor = x", "m.pak/md25-mod.txt:1: error: there is no key"},
      {"character = ./box.md2\nrules = bad.lua", "m.pak/bad.lua:2: error: "},
      {"character = ./box.md2\nrules = rules.lua", "m.pak/rules.lua: error: there is no such"},
      {"character = ./box.md2\nrules = ../rules.lua", "is not in the mod"},
      {"character = ../box.md2", "m.pak/../box.md2: error: "},
      {"character = ./a/../../box.md2", "m.pak/../box.md2: error: "},
      {"character = character/box.md2\nfolder = ..", "is not there"}};
  write_sliding_box();
  write_text("rules.lua", "return {}");
  for (int i = 0; i < COUNT_OF(faults); i++) {
    write_pak("m.pak", ITEMS({"md25-mod.txt", faults[i].manifest}, {"bad.lua", "\nif then"},
                             {"box.md2", NULL}, {"box.tga", NULL}));
    md25_fails("trace m.pak", 1, faults[i].message);
  }
  write_bytes("m.pak", read_text("m.pak"), 40);
  md25_fails("trace m.pak", 1, "cut short");
}

static void the_archive_is_never_written_over(void **state) {
  (void)state;
  write_archives();
  md25_fails("types flat.pk3 -o flat.pk3", 1, "one of the command's inputs");
  md25_fails("pack flat.pk3 -o flat.pk3", 1, "one of the command's inputs");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(commands_give_what_they_give_for_the_folder),
      TEST(faults_name_their_place_in_the_archive),
      TEST(the_archive_is_never_written_over),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
