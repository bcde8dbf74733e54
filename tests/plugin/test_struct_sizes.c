// The `size` that begins each struct that may grow.
#include "support/fixture.h"

TEST(a_host_that_leaves_out_a_size_is_told_which) {
  static md25_pose pose;
  assert_true(load_sidecar(NULL) && load_update(""));
  assert_false(md25_actor_pose(fixture.world, fixture.actor, 0, MD25_THIRD_PERSON, &pose));
  assert_message("sizeof(md25_pose)");
  assert_false(md25_actor_control(fixture.world, fixture.actor, &(md25_bone_control){0}));
  assert_message("sizeof(md25_bone_control)");
  assert_null(md25_character_load(&test_host, "m.md2", &(md25_character_options){0}));
  assert_message("sizeof(md25_character_options)");
  md25_host unsized = test_host;
  unsized.size = 0;
  assert_null(md25_world_create(&unsized));
  assert_message("sizeof(md25_host)");
}

static double fail_if_read(void *user) {
  (void)user;
  fail_msg("a field beyond the host's size was used");
  return 0;
}

TEST(a_host_from_before_the_clock_is_served) {
  md25_host older = test_host;
  older.size = offsetof(md25_host, processor_time);
  older.processor_time = fail_if_read;
  put_text("c/character.lua", "while true do end");
  assert_null(md25_character_load(&older, "c", NULL));
  assert_message("stopped at the limit of 10000000 instructions");
}

#define assert_sized(given) assert_int_equal((given)->size, sizeof *(given))

TEST(the_plugin_sets_the_size_of_all_that_it_hands_out) {
  assert_true(load_sidecar("0 4 10 1 a // @cue 0 step") && load_update("rig.body:play('a')"));
  step(0);
  assert_sized(md25_character_part(fixture.character, 0));
  assert_sized(md25_character_scene(fixture.character, 0, 0));
  assert_sized(md25_character_wire(fixture.character));
  assert_sized(md25_rules_input(fixture.rules, 0));
  assert_sized(md25_world_cue(fixture.world, 0));
  assert_sized(md25_actor_inspect(fixture.world, fixture.actor, 0, 0));
  assert_sized(posed("body"));
  assert_sized(posed("body")->mesh);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_host_that_leaves_out_a_size_is_told_which),
      FIXTURE_TEST(a_host_from_before_the_clock_is_served),
      FIXTURE_TEST(the_plugin_sets_the_size_of_all_that_it_hands_out),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
