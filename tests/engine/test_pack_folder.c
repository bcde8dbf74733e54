// md25 pack --for: writing a game's folder, and writing it again.
#include "support/box.h"
#include "support/packing.h"
#include "support/test.h"

#define PACK "pack mod --for darkplaces -o dir"

static void write_mod(void) {
  write_box("mod/art/box.md2", "art/box.tga");
  write_tga("mod/art/box.tga", 1, 1, (unsigned[]){0xFF0000});
  write_text("mod/md25-mod.txt", "character = ./art/box.md2\nrules = rules.lua");
  write_text("mod/rules.lua", "return { update = function() end }");
  write_text("mod/sound/old/step.wav", "RIFF");
}

static void packing_again_replaces_only_its_own_files(void **state) {
  (void)state;
  write_mod();
  md25_ok(PACK);
  write_text("dir/config.cfg", "bind x jump");
  write_text("dir/sound/mine.wav", "RIFF");
  run_script("ln dir/rules.lua held.lua; ln dir/art/box.md2 held.md2; rm -r mod/sound");
  write_text("mod/rules.lua", "return { update = function() end } -- new");
  md25_ok(PACK);
  assert_contains(read_text("dir/rules.lua"), "new");
  assert_null(strstr(read_text("held.lua"), "new")); // as a running game holds the old file
  run_script("test held.md2 -ef dir/art/box.md2");
  assert_false(exists("dir/sound/old"));
  assert_true(exists("dir/config.cfg") && exists("dir/sound/mine.wav"));
  assert_contains(md25_ok("pack dir -o dir.pk3"), "config.cfg: left out");
}

static void no_edit_is_lost_without_force(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"echo '-- mine' >>dir/rules.lua", "dir/rules.lua: error: it has been edited"},
      {"echo mine >dir/sound/old/step.wav; rm -r mod/sound", "step.wav: error: it has been edited"},
      {"echo 'return 1' >dir/a.lua; echo 'return 2' >mod/a.lua",
       "a.lua: error: pack did not write this"},
      {"rm dir/.md25-packed; echo >>mod/rules.lua", "rules.lua: error: pack did not write this"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    run_script("rm -rf mod dir fresh");
    write_mod();
    md25_ok(PACK);
    run_script(cases[i][0]);
    char *before = contents_of_folder("dir");
    md25_fails(PACK, 1, cases[i][1]);
    assert_string_equal(contents_of_folder("dir"), before);
    md25_ok(PACK " --force");
    md25_ok("pack mod --for darkplaces -o fresh");
    assert_string_equal(contents_of_folder("dir"), contents_of_folder("fresh"));
  }
}

static void an_edit_that_is_copied_back_is_no_conflict(void **state) {
  (void)state;
  write_mod();
  md25_ok(PACK);
  run_script("echo '-- mine' >>dir/rules.lua; cp dir/rules.lua mod");
  md25_ok(PACK);
  run_script("echo '-- more' >>mod/rules.lua");
  md25_ok(PACK);
  assert_contains(read_text("dir/rules.lua"), "more");
}

static uint32_t next_random(uint32_t *seed) {
  *seed = *seed * 1664525 + 1013904223;
  return *seed >> 16;
}

// Whatever the mod has been, the folder is what a first pack of it would write.
static void any_history_ends_as_a_fresh_folder(void **state) {
  (void)state;
  static const char *const names[] = {"a.txt",     "A.txt",   "b c.lua",     "d/e.wav",
                                      "d/f/g.txt", "D/h.txt", "d.txt/i.txt", "d.txt"};
  uint32_t seed = 1;
  for (int round = 0; round < 25; round++) {
    run_script("rm -rf mod fresh");
    write_mod();
    bool as_folder = next_random(&seed) % 2;
    for (int i = 0; i < COUNT_OF(names); i++) {
      if (next_random(&seed) % 2 || (i >= 6 && as_folder != (i == 6))) continue;
      write_text(FORMAT("mod/%s", names[i]), FORMAT("return %d", (int)(next_random(&seed) % 2)));
    }
    md25_ok(PACK);
    md25_ok("pack mod --for darkplaces -o fresh");
    assert_string_equal(contents_of_folder("dir"), contents_of_folder("fresh"));
  }
}

static void a_failed_write_changes_nothing(void **state) {
  (void)state;
  write_mod();
  static const char limited[] = "! (ulimit -f 16; exec build/md25 " PACK ") 2>limit.log";
  static const char grow[] = "head -c 100000 /dev/zero >mod/sound/z.wav; echo >>mod/rules.lua";
  run_script(FORMAT("%s; %s", grow, limited));
  assert_contains(read_text("limit.log"), "z.wav: error: cannot write it");
  assert_false(exists("dir"));
  run_script("rm mod/sound/z.wav");
  md25_ok(PACK);
  char *before = contents_of_folder("dir");
  run_script(FORMAT("rm -r mod/sound/old; %s; %s", grow, limited));
  assert_string_equal(contents_of_folder("dir"), before);
}

static void a_pack_that_was_killed_is_finished_by_the_next(void **state) {
  (void)state;
  write_mod();
  md25_ok(PACK);
  run_script("echo >>mod/rules.lua; cp mod/rules.lua dir; mkdir dir/.md25-unfinished; "
             "mv dir/art/box.tga dir/.md25-unfinished/0.old");
  md25_fails("trace dir", 1, "cut short");
  md25_ok(PACK);
  md25_ok("pack mod --for darkplaces -o fresh");
  assert_string_equal(contents_of_folder("dir"), contents_of_folder("fresh"));
}

// The large file comes last, and keeps pack busy while the others are in place.
static void the_mod_may_change_after_a_kill(void **state) {
  (void)state;
  write_mod();
  write_text("mod/gone.lua", "return 1");
  run_script("head -c 50000000 /dev/zero >mod/sound/z.wav; build/md25 " PACK " >kill.log & "
             "until test -e dir/gone.lua || ! kill -0 $!; do :; done; "
             "kill -9 $! || true; wait $! || true");
  run_script(
      "rm mod/gone.lua mod/sound/z.wav; echo >>mod/rules.lua; echo >>mod/sound/old/step.wav");
  md25_ok(PACK);
  md25_ok("pack mod --for darkplaces -o fresh");
  assert_string_equal(contents_of_folder("dir"), contents_of_folder("fresh"));
}

static void a_detour_in_the_folders_path_passes_no_check(void **state) {
  (void)state;
  write_mod();
  md25_ok(PACK);
  run_script("echo '-- mine' >>dir/rules.lua; mkdir in; cp assimp/faerie* in");
  char *before = contents_of_folder("mod");
  md25_fails("pack mod --for darkplaces -o dir/new/..", 1, "it has been edited");
  md25_fails("pack mod --for darkplaces --force -o a/b/../../mod/", 1, "it holds the input");
  md25_fails("pack mod --for quake2 -o games/baseq2/.", 1, "a game of its own");
  md25_fails("pack mod --for darkplaces -o dir.pk3", 2, "--for writes a folder");
  assert_int_equal(md25("split in/faerie.md2 -o in/new/..").status, 1);
  assert_string_equal(contents_of_folder("mod"), before);
  assert_false(exists("a") || exists("dir/new") || exists("games") || exists("in/l_tris.md2"));
}

static void a_games_screenshots_and_logs_stay_in_its_folder(void **state) {
  (void)state;
  write_mod();
  write_text("mod/credits.txt", "Ada");
  md25_ok(PACK);
  write_tga("dir/screenshots/shot0.tga", 1, 1, (unsigned[]){0});
  write_text("dir/condump.txt", "rcon_password");
  write_text("dir/lib/added.lua", "return 1");
  assert_contains(md25_ok("pack dir -o dir.pk3"), "shot0.tga: left out");
  assert_string_equal(names_in_archive("dir.pk3"),
                      " art/box.md2 art/box.tga credits.txt lib/added.lua md25-mod.txt rules.lua "
                      "sound/old/step.wav ");
}

static void the_folder_may_be_in_the_mod_but_hold_no_source(void **state) {
  (void)state;
  write_mod();
  md25_ok("pack mod --for darkplaces -o mod/out");
  char *first = contents_of_folder("mod");
  md25_ok("pack mod --for darkplaces -o mod/out");
  static const char *const refused[] = {"mod", ".", "mod/art", "mod/sound"};
  for (int i = 0; i < COUNT_OF(refused); i++) {
    md25_fails(FORMAT("pack mod --for darkplaces --force -o %s", refused[i]), 1,
               "it holds the input");
  }
  assert_string_equal(contents_of_folder("mod"), first);
}

static void a_mod_brings_no_library_or_console_commands(void **state) {
  (void)state;
  write_mod();
  static const char *const names[] = {"game.so", "autoexec.cfg", "vm/cgame.qvm", "progs.dat",
                                      "quake.rc"};
  for (int i = 0; i < COUNT_OF(names); i++) write_text(FORMAT("mod/%s", names[i]), "code");
  char *printed = md25_ok(PACK);
  for (int i = 0; i < COUNT_OF(names); i++) {
    assert_contains(printed, FORMAT("%s: left out", names[i]));
    assert_false(exists(FORMAT("dir/%s", names[i])));
  }
}

static void nothing_outside_the_folder_is_touched(void **state) {
  (void)state;
  write_mod();
  md25_ok(PACK);
  run_script("mv dir/sound outside; ln -s ../outside dir/sound");
  char *before = contents_of_folder("outside");
  write_text("mod/sound/old/step.wav", "new");
  md25_fails(PACK " --force", 1, "leads out of the folder");
  run_script("rm -r mod/sound; sed -n 's| sound/| ../outside/|p' dir/.md25-packed >lines; "
             "cat lines >>dir/.md25-packed");
  md25_ok(PACK " --force");
  assert_string_equal(contents_of_folder("outside"), before);
}

static void an_archive_gives_the_folder_that_its_mod_does(void **state) {
  (void)state;
  write_mod();
  md25_ok(PACK);
  md25_ok("pack mod -o mod.pk3");
  md25_ok("pack mod.pk3 --for darkplaces -o other");
  assert_string_equal(contents_of_folder("dir"), contents_of_folder("other"));
}

static void the_printed_command_keeps_names_as_words(void **state) {
  (void)state;
  write_mod();
  run_script("build/md25 pack mod --for darkplaces -o \"it's \\$(x)/a b;c\" | grep '^  darkplaces' "
             ">command; "
             "darkplaces() { printf '%s|' \"$@\" >words; }; . ./command");
  assert_contains(read_text("words"), "/it's $(x)|-game|a b;c|");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(packing_again_replaces_only_its_own_files),
      TEST(no_edit_is_lost_without_force),
      TEST(an_edit_that_is_copied_back_is_no_conflict),
      TEST(any_history_ends_as_a_fresh_folder),
      TEST(a_failed_write_changes_nothing),
      TEST(a_pack_that_was_killed_is_finished_by_the_next),
      TEST(the_mod_may_change_after_a_kill),
      TEST(a_detour_in_the_folders_path_passes_no_check),
      TEST(a_games_screenshots_and_logs_stay_in_its_folder),
      TEST(the_folder_may_be_in_the_mod_but_hold_no_source),
      TEST(a_mod_brings_no_library_or_console_commands),
      TEST(nothing_outside_the_folder_is_touched),
      TEST(an_archive_gives_the_folder_that_its_mod_does),
      TEST(the_printed_command_keeps_names_as_words),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
