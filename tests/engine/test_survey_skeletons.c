// The survey on a skeletal player, whose torso is given the right bones and then wrong ones.
#include "../plugin/support/rigs.h"
#undef assert_near // both sets of helpers have one
#include "support/archives.h"
#include "support/test.h"

// rigs.c needs this one of the plugin tests' helpers, and the rest would clash with ours.
void set_int(blob file, int offset, int32_t value) {
  put_int((char *)file.bytes + offset, (size_t)value);
}

static const char *row_with_torso(const char *torso) {
  blob rig = make_rig((rig_options){0});
  write_bytes("hero/hero.iqm", keep(rig.bytes), rig.size);
  write_text("hero/hero.iqm.framegroups",
             "0 1 10 1 idle\n2 4 10 1 run\n6 2 4 0 shoot\n1 1 10 0 die1\n");
  write_text(
      "hero/character.lua",
      FORMAT("return { rules = 'skeletal', parts = { { name = 'legs', model = 'hero.iqm' },\n"
             "  { name = 'torso', parent = 'legs', %s } } }",
             torso));
  return md25_ok("survey hero --table");
}

static void the_head_and_hands_must_aim_and_the_feet_must_not(void **state) {
  (void)state;
  assert_contains(row_with_torso("bones = 'spine', spine = { 'spine', 'spine1' }"),
                  "\tskeletal\tyes\tyes\t");
  assert_contains(row_with_torso("bones = 'spine', spine = { 'l clavicle' }"),
                  "\tyes\tno\tits top does not follow the view");
  assert_contains(row_with_torso("bones = 'pelvis', spine = { 'pelvis' }"),
                  "\tyes\tno\taiming or firing moves its feet");
  assert_contains(row_with_torso("bones = 'spine', spine = { 'neck' }"), "\t60.0\t0.0\t\t\t\t\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(the_head_and_hands_must_aim_and_the_feet_must_not)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
