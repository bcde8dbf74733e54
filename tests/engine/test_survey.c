// md25 survey as a command: what it finds, which characters it says play, and what it writes.
#include "base/system_workers.h"
#include "support/archives.h"
#include "support/box.h"
#include "support/classic_player.h"
#include "support/results.h"
#include "support/test.h"
#include "support/walker.h"
#include "survey/sheet.h"

#include <signal.h>

static const char sound_scenes[] =
    "0 8 10 1 idle\n8 16 10 1 walk\n24 8 10 0 attack\n32 8 10 0 death\n";

static void write_monster(const char *name, const char *scenes) {
  if (!exists("walker.md2")) write_walker();
  copy_file("walker.md2", FORMAT("set/%s.md2", name));
  write_text(FORMAT("set/%s.md2.framegroups", name), scenes);
}

// A sound monster, under rules that run `update` after the stock ones.
static void write_misruled(const char *name, const char *update) {
  write_monster(FORMAT("%s/body", name), sound_scenes);
  write_text(FORMAT("set/%s/character.lua", name),
             "return { rules = 'rules', parts = { { name = 'body', model = 'body.md2' } } }");
  write_text(FORMAT("set/%s/rules.lua", name),
             FORMAT("return require('md25').rules { extends = require 'monster',\n"
                    "  update = function(rig, input) %s end }",
                    update));
}

static void each_way_of_not_playing_is_told_apart(void **state) {
  (void)state;
  write_monster("sound", sound_scenes);
  write_monster("nameless", "0 8 10 1 a\n8 16 10 1 b\n24 8 10 0 c\n32 8 10 0 d\n");
  write_monster("glides", replaced(replaced(sound_scenes, "8 16", "0 1"), "0 8", "0 1"));
  write_monster("harmless", replaced(sound_scenes, "attack", "dance"));
  write_monster("stiff", replaced(replaced(sound_scenes, "32 8", "0 1"), "0 8", "0 1"));
  write_misruled("ruled", "");
  write_misruled("deaf", "rig.body:play('idle')");
  write_misruled("confused", "if input.forward > 0 then rig.body:play('death') end");
  write_misruled("restless", "if input.dead then rig.body:play('death') end");
  write_text("set/restless/body.md2.framegroups", replaced(sound_scenes, "0 death", "1 death"));
  write_misruled("faulty", "if input.dead then error('no') end");
  write_text("set/monsters/junk.mdl", "not a model");

  const char *table = md25_ok("survey set --table");
  static const char *const rows[] = {
      "sound.md2\tother\tyes\t",
      "ruled\tother\tyes\t",
      "nameless.md2\tother\tno\t\tit takes no input",
      "glides.md2\tother\tno\t\t\"told to run, it does not move",
      "harmless.md2\tother\tno\t\t\"told to fire, it plays on as it was",
      "stiff.md2\tother\tno\t\t\"told to die, it does not move",
      "deaf\tother\tno\t\t\"told to run, it plays on as it was",
      "confused\tother\tno\t\t\"told to run, it plays another kind of scene\"\tdeath",
      "restless\tother\tno\t\t\"told to die, it does not lie still",
      "faulty\tother\tno\t\tits rules fail",
      "junk.mdl\tquake\tno\t\tit does not load"};
  for (int i = 0; i < COUNT_OF(rows); i++) assert_contains(table, rows[i]);
  assert_int_equal(count_of_text(table, "\n"), 1 + COUNT_OF(rows));
  assert_contains(md25_ok("survey set"),
                  "Other characters\n  2 of 10 (20%) stand, run, fire and die");
}

// The scene is called "run", but Quake 2 runs in other poses.
static void a_quake2_player_must_play_quake2s_poses(void **state) {
  (void)state;
  copy_file("assimp/sydney.md2", "set/sound/tris.md2");
  copy_file("assimp/sydney.md2", "set/shifted/Tris.MD2");
  write_text("set/shifted/Tris.MD2.framegroups",
             replaced(read_text("source/data/framegroups/players/classic/tris.md2.framegroups"),
                      "\n40 ", "\n72 "));
  assert_string_equal(md25_ok("survey set"),
                      "Quake 2 players\n"
                      "  1 of 2 (50%) stand, run, fire and die\n"
                      "       1  told to run, it plays another kind of scene (shifted)\n"
                      "  1 of 2 (50%) split whole\n"
                      "       1  it does not play (shifted)\n");
}

static void it_looks_in_archives_and_passes_over_the_rest(void **state) {
  (void)state;
  write_monster("ogre", sound_scenes);
  write_monster("ogre_lod1", sound_scenes);
  write_monster("weapons/axe", sound_scenes);
  write_monster("v_axe", sound_scenes);
  write_monster("flag", "0 40 10 1 flutter\n");
  write_box("box.md2", "box.tga");
  copy_file("box.md2", "set/crate.md2");
  copy_file("box.md2", "set/barrel/tris.md2");
  copy_file("walker.md2", "box.md2");
  write_pk3("set/more.pk3",
            ITEMS({"models/troll.md2", NULL}, {"models/troll.md2.framegroups", sound_scenes}));
  make_link(".", "set/loop");

  const char *table = md25_ok("survey set --table");
  assert_contains(table, "\nset/more.pk3/models/troll.md2\tother\tyes\t");
  assert_contains(table, "\nset/ogre.md2\tother\tyes\t");
  assert_int_equal(count_of_text(table, "\n"), 3);
  assert_contains(md25_ok("survey set/more.pk3"), "1 of 1 (100%)");
  assert_contains(md25_ok("survey set/crate.md2"), "0 of 1 (0%)");
  md25_fails("survey set/weapons", 1, "found no players or monsters");
  md25_fails("survey set nowhere", 1, "there is no such folder");
}

static void sheets_have_a_row_for_each_and_replace_the_last_surveys(void **state) {
  (void)state;
  for (int i = 0; i < ROWS_A_SHEET; i++) write_text(FORMAT("set/monsters/%d.mdl", i), "junk");
  write_monster("z/walker", sound_scenes);
  copy_file("walker.tga", "set/z/walker.tga");
  const char *table = md25_ok("survey set -o out --table");
  assert_string_equal(read_text("out/survey.tsv"), table);
  picture failed = read_png("out/sheet-001.png"), passed = read_png("out/sheet-002.png");
  assert_int_equal(failed.height, ROWS_A_SHEET * ROW_HEIGHT);
  assert_int_equal(passed.height, ROW_HEIGHT);
  assert_int_equal(hue_at(failed, SHEET_WIDTH - 2, ROW_HEIGHT + 2), RED);
  assert_int_equal(hue_at(passed, SHEET_WIDTH - 2, 2), GREEN);
  for (int i = 0; i < SHEET_COLUMNS; i++) {
    picture one = crop(passed, i * PICTURE_WIDTH, HEADING_HEIGHT, PICTURE_WIDTH, PICTURE_HEIGHT);
    assert_true(count_hue(one, BLUE) > 500);
  }

  md25_ok("survey set/monsters/0.mdl -o out");
  assert_true(exists("out/sheet-001.png") && !exists("out/sheet-002.png"));
  md25_fails("survey set -o out.png", 2, "out.png");
}

// ---- Workers -----------------------------------------------------------------------------------

static void work_or_crash(void *user, int job, const char *scratch) {
  if (job % 2 == 0) raise(SIGKILL);
  ((bool *)user)[job] = system_make_folder(FORMAT("%s/left-behind", scratch));
}

static void ignore_progress(void *user, int done) {
  (void)user, (void)done;
}

static void a_crash_stops_no_other_job_and_leaves_nothing(void **state) {
  (void)state;
  enum { JOBS = 40 };
  assert_true(system_make_folder("temporary"));
  const char *usual = SDL_getenv("TMPDIR");
  usual = FORMAT("%s", usual ? usual : "/tmp");
  SDL_setenv("TMPDIR", "temporary", 1);
  bool *finished = workers_share(JOBS);
  bool ran = workers_run(&(worker_jobs){JOBS, 60, work_or_crash, ignore_progress, finished});
  SDL_setenv("TMPDIR", usual, 1);
  assert_true(ran);
  for (int i = 0; i < JOBS; i++) assert_int_equal(finished[i], i % 2);
  workers_unshare(finished, JOBS);
  assert_string_equal(run_program("ls -A temporary").out, "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(each_way_of_not_playing_is_told_apart),
      TEST(a_quake2_player_must_play_quake2s_poses),
      TEST(it_looks_in_archives_and_passes_over_the_rest),
      TEST(sheets_have_a_row_for_each_and_replace_the_last_surveys),
      TEST(a_crash_stops_no_other_job_and_leaves_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
