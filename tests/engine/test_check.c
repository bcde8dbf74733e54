// md25 check and md25 scenes. test_check_mods.c has mods.
#include "support/box.h"
#include "support/test.h"

static void scenes_lists_the_sidecar_and_needs_no_skin(void **state) {
  (void)state;
  write_box("box.md2", "gone.pcx");
  write_text("box.md2.framegroups", "1 3 29.97 0 slide\n0 1 100 1 // at rest\n2 2\n");
  assert_string_equal(md25_ok("scenes box.md2"), "index\tfirst\tcount\tfps\tloop\tname\n"
                                                 "0\t1\t3\t29.97\t0\tslide\n"
                                                 "1\t0\t1\t100\t1\tat rest\n"
                                                 "2\t2\t2\t20\t1\tgroupified_2_anim\n");
  md25_fails("scenes players/demo", 1, "name one model, such as players/demo/l_tris.md2");
}

static void names_from_files_stay_harmless(void **state) {
  (void)state;
  write_box("bad\x1B[2J\n/box.md2", "gone.pcx");
  write_box("box.md2", "gone.pcx");
  write_text("box.md2.framegroups", "0 1 10 1 // a\tb\x1B[2J\xC2\x9B\xE2\x80\xAE\n");
  const char *table = md25("scenes box.md2").out;
  assert_int_equal(count_of_text(table, "\t"), 2 * 5);
  assert_null(strpbrk(table, "\x1B\x9B\xAE"));

  result checked = md25("check bad\x1B[2J\n");
  assert_contains(checked.out, "bad?[2J?/box.md2: 4 poses");
  assert_contains(checked.err, "/box.md2: warning: ");
  assert_null(strchr(checked.err, 0x1B));
}

static void says_which_sidecar_was_used(void **state) {
  (void)state;
  write_sliding_box();
  write_box("bare.md2", "box.tga");
  const char *out = md25_ok("check box.md2 bare.md2 box.md2.framegroups");
  assert_contains(out, "box.md2: 4 poses, 2 scenes, sidecar box.md2.framegroups\n");
  assert_contains(out, "bare.md2: 4 poses, 5 scenes, no sidecar\n");
  assert_contains(out, "2 MD2 models, 1 sidecars\n3 files, 0 errors, 0 warnings\n");
}

static void checks_a_sidecar_against_its_model_if_it_is_there(void **state) {
  (void)state;
  write_sliding_box();
  write_text("box.md2.framegroups", "0 1\n2 9\n");
  copy_file("box.md2.framegroups", "gone.md2.framegroups");
  md25_fails("check box.md2.framegroups", 0, "box.md2.framegroups:2: warning: ");
  assert_contains(md25_ok("check gone.md2.framegroups"), "\n1 files, 0 errors, 0 warnings\n");
  write_text("gone.md2.framegroups", "0 1\n2 many\n");
  md25_fails("check gone.md2.framegroups", 1, "gone.md2.framegroups:2: error: ");
}

static void walks_folders_and_goes_on_after_a_fault(void **state) {
  (void)state;
  write_text("mod/a/cut.md2", "IDP2");
  write_box("mod/b/deep/BOX.MD2", "gone.pcx");
  write_text("mod/b/other.iqm.framegroups", "0 10\n");
  write_text("mod/readme.txt", "passed over");
  make_link("..", "mod/b/loop");
  result ran = md25("check mod/");
  assert_int_equal(ran.status, 1);
  assert_contains(ran.err, "mod/a/cut.md2: error: ");
  assert_contains(ran.err, "mod/b/deep/BOX.MD2: warning: ");
  assert_contains(ran.out,
                  "0 characters, 2 MD2 models, 1 sidecars\n3 files, 1 errors, 1 warnings\n");
}

static void loads_a_character_whole_with_its_rules(void **state) {
  (void)state;
  assert_contains(md25_ok("check players/demo"), "\n1 characters, ");
  assert_int_equal(run_program("cp -R build/game/players/demo trooper").status, 0);
  assert_contains(md25_ok("check trooper"), "sidecar trooper/u_tris.md2.framegroups\n");

  write_rules("", "rig.legz.frame = 0");
  copy_file("rules.lua", "trooper/rules.lua");
  write_text("trooper/character.lua", "return { rules = 'rules' }");
  md25_fails("check trooper", 1, "trooper/rules.lua:3: error: ");
}

static void rules_are_tried_on_each_input_and_strict_fails_on_a_warning(void **state) {
  (void)state;
  write_rules("ladder = false", "if input.ladder then rig:play('clmib') end");
  md25_fails("check rules.lua", 1,
             "rules.lua:3: error: unknown scene \"clmib\"; did you mean \"climb\"?");
  write_sliding_box();
  write_text("box.md2.framegroups", "0 1 10 1 clmib\n1 1 10 1 clmib\n");
  md25_fails("check box.md2 rules.lua", 0, "box.md2.framegroups:2: warning: line 1 has the name");
  md25_fails("check --strict --rules rules.lua box.md2", 1, "warning: line 1 has the name");
  write_box("q2/tris.md2", "box.tga");
  copy_file("box.tga", "q2/box.tga");
  md25_fails("check q2 --rules player", 1, "which ./q2 lacks");
  write_sliding_box();
  md25_fails("check box.md2 --rules player", 1, "these rules need a part \"legs\"");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(scenes_lists_the_sidecar_and_needs_no_skin),
      TEST(names_from_files_stay_harmless),
      TEST(says_which_sidecar_was_used),
      TEST(checks_a_sidecar_against_its_model_if_it_is_there),
      TEST(walks_folders_and_goes_on_after_a_fault),
      TEST(loads_a_character_whole_with_its_rules),
      TEST(rules_are_tried_on_each_input_and_strict_fails_on_a_warning),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
