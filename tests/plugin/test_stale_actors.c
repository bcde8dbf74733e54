// Every call that takes an actor, given one that is gone or never was.
#include "support/link.h"
#include "support/rigs.h"

// Every call is one that succeeds on a live actor. The last destroys it.
static void assert_every_call_gives(bool expected, md25_world *world, md25_actor id) {
  static md25_pose pose = {.size = sizeof pose};
  char text[64];
  uint8_t bytes[MAX_RECORD];
  md25_value value;
  md25_input number = md25_world_input(world, "a");
  const md25_bone_control turn = {.size = sizeof turn, .action = MD25_TURN_BONES};
  assert_int_equal(md25_actor_set_number(world, id, number, 1), expected);
  assert_int_equal(md25_actor_set_flag(world, id, number, true), expected);
  assert_int_equal(md25_actor_set_text(world, id, md25_world_input(world, "name"), "a"), expected);
  assert_int_equal(md25_actor_signal(world, id, md25_world_input(world, "fire"), 0), expected);
  assert_int_equal(md25_actor_control(world, id, &turn), expected);
  assert_int_equal(md25_actor_pose(world, id, 0, MD25_THIRD_PERSON, &pose), expected);
  assert_int_equal(pose.part_count > 0, expected);
  assert_int_equal(md25_actor_inspect(world, id, 0, 0) != NULL, expected);
  assert_int_equal(md25_actor_state_value(world, id, "x", &value), expected);
  assert_int_equal(md25_actor_state_text(world, id, text, sizeof text), expected);
  int size = md25_actor_encode(world, id, MD25_WIRE_FULL, MD25_THIRD_PERSON, -1, bytes, MAX_RECORD);
  assert_int_equal(size >= 0, expected);
  assert_int_equal(md25_actor_destroy(world, id), expected);
}

TEST(a_stale_actor_is_refused_by_every_call) {
  put_blob("m.iqm", make_rig((rig_options){0}));
  assert_true(load_character("m.iqm") && load_update(""));
  md25_actor old = fixture.actor;
  step(0);
  assert_every_call_gives(true, fixture.world, old);
  assert_every_call_gives(false, fixture.world, old);

  md25_actor successor = md25_actor_create(fixture.world, fixture.rules, 1);
  assert_int_equal(successor.index, old.index);
  step(1);
  const md25_actor wrong[] = {old, {0, 0}, {1, successor.generation}, {UINT32_MAX, 1}};
  for (int i = 0; i < COUNT(wrong); i++) assert_every_call_gives(false, fixture.world, wrong[i]);
  assert_every_call_gives(false, NULL, successor);
  assert_every_call_gives(true, fixture.world, successor);
}

int main(void) {
  const struct CMUnitTest tests[] = {FIXTURE_TEST(a_stale_actor_is_refused_by_every_call)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
