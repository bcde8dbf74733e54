// What lua-language-server makes of a new mod. It is skipped unless that is on the PATH, as
// scripts/lint sees to.
#include "support/box.h"
#include "support/test.h"

enum { SKIPPED = 77 };

static result diagnose(void) {
  return run_program(
      "lua-language-server --check mod --checklevel Warning --logpath log --metapath log");
}

static void write_update(const char *name, const char *update) {
  write_rules("", update);
  copy_file("rules.lua", FORMAT("mod/%s.lua", name));
}

static void flags_each_misspelling_and_nothing_else(void **state) {
  (void)state;
  md25_ok("init mod");
  copy_file("source/scripts/anim/player.lua", "mod/player.lua");
  write_update("good",
               "if rig.legs:has('fly') then rig:play('climb') end rig.torso.frame = 'wave'");
  assert_contains(diagnose().out, "no problems found");

  static const char *const mistakes[][2] = {
      {"part", "rig.lgs:play('run')"},
      {"field_read", "print(rig.legs.fram)"},
      {"field_written", "rig.legs.lerpfarc = 1"},
      {"scene", "rig.legs:play('rnu')"},
      {"scene_written", "rig.legs.frame2 = 'rnu'"},
      {"scene_of_another_part", "rig.legs:play('reload')"},
      {"scene_of_the_rig", "rig:play('clmb')"},
      {"variant", "rig.torso:oneshot({ 'fire_a', 'fire_x' }, input.fire)"}};
  for (int i = 0; i < COUNT_OF(mistakes); i++) write_update(mistakes[i][0], mistakes[i][1]);
  const char *found = diagnose().out;
  for (int i = 0; i < COUNT_OF(mistakes); i++) {
    assert_contains(found, FORMAT("mod/%s.lua:3:", mistakes[i][0]));
  }
  assert_contains(found, FORMAT(" %d problems found", COUNT_OF(mistakes)));
}

static void odd_names_stay_names(void **state) {
  (void)state;
  write_box("odd/box.md2", "");
  write_text("odd/box.md2.framegroups", "0 1 10 1 // say \"hi\" \\ | # -- ]]\n1 1 10 1 \"été\"\n");
  write_text("odd/character.lua", "return { parts = { { name = 'private', model = 'box.md2' } } }");
  md25_ok("init mod odd");
  write_update("good", "rig.private:play('say \"hi\" \\\\ | # -- ]]') rig:play('été')");
  write_update("bad", "rig.private:play('say')");
  const char *found = diagnose().out;
  assert_contains(found, "mod/bad.lua:3:");
  assert_contains(found, " 1 problems found");
}

static bool has_server(void) {
  if (enter_scratch(NULL) != 0) return false;
  bool found = run_program("env lua-language-server --version").status == 0;
  leave_scratch(NULL);
  return found;
}

int main(void) {
  if (!has_server()) {
    puts("skipped: lua-language-server is not on the PATH");
    return SKIPPED;
  }
  const struct CMUnitTest tests[] = {TEST(flags_each_misspelling_and_nothing_else),
                                     TEST(odd_names_stay_names)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
