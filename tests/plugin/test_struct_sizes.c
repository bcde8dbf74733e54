// The `size` that begins each struct that may grow.
#include "support/stage.h"

TEST(a_host_that_leaves_out_a_size_is_told_which) {
  static md25_pose pose;
  assert_true(load_sidecar(NULL) && load_update(""));
  assert_false(md25_actor_pose(stage.world, stage.actor, 0, MD25_THIRD_PERSON, &pose));
  assert_said("sizeof(md25_pose)");
  assert_false(md25_actor_control(stage.world, stage.actor, &(md25_bone_control){0}));
  assert_said("sizeof(md25_bone_control)");
  assert_null(md25_character_load(&test_host, "m.md2", &(md25_character_options){0}));
  assert_said("sizeof(md25_character_options)");
  md25_host unsized = test_host;
  unsized.size = 0;
  assert_null(md25_world_create(&unsized));
  assert_said("sizeof(md25_host)");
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
  assert_said("stopped at the limit of 10000000 instructions");
}

#define assert_sized(given) assert_int_equal((given)->size, sizeof *(given))

TEST(the_plugin_sets_the_size_of_all_that_it_hands_out) {
  assert_true(load_sidecar("0 4 10 1 a // @cue 0 step") && load_update("rig.body:play('a')"));
  step(0);
  assert_sized(md25_character_part(stage.character, 0));
  assert_sized(md25_character_scene(stage.character, 0, 0));
  assert_sized(md25_character_wire(stage.character));
  assert_sized(md25_rules_input(stage.rules, 0));
  assert_sized(md25_world_cue(stage.world, 0));
  assert_sized(md25_actor_inspect(stage.world, stage.actor, 0, 0));
  assert_sized(posed("body"));
  assert_sized(posed("body")->mesh);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(a_host_that_leaves_out_a_size_is_told_which),
      STAGE_TEST(a_host_from_before_the_clock_is_served),
      STAGE_TEST(the_plugin_sets_the_size_of_all_that_it_hands_out),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
