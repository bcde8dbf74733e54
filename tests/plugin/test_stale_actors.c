// Handles, and every call that takes an actor, given one that is gone, never was, or is another
// world's.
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
  assert_int_equal(md25_actor_bounds(world, id, &(md25_box){0}), expected);
  assert_int_equal(md25_actor_set_user(world, id, text), expected);
  assert_ptr_equal(md25_actor_user(world, id), expected ? text : NULL);
  assert_int_equal(md25_actor_save(world, id, NULL, 0) > 0, expected);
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

TEST(so_is_an_actor_of_another_world) {
  enum { WORLDS = 20 };
  put_blob("m.iqm", make_rig((rig_options){0}));
  assert_true(load_character("m.iqm") && load_update(""));
  clear_messages();
  md25_world *worlds[WORLDS];
  md25_actor actors[WORLDS];
  for (int i = 0; i < WORLDS; i++) {
    worlds[i] = md25_world_create(&test_host);
    md25_rules *rules = md25_rules_load(worlds[i], fixture.character, "r.lua");
    for (int reuses = i % 3; reuses > 0; reuses--)
      md25_actor_destroy(worlds[i], md25_actor_create(worlds[i], rules, 1));
    actors[i] = md25_actor_create(worlds[i], rules, 1);
    assert_int_equal(actors[i].index, 0);
    assert_true(md25_world_step(worlds[i], 0));
  }
  for (int i = 0; i < WORLDS * WORLDS; i++) {
    if (i / WORLDS != i % WORLDS)
      assert_every_call_gives(false, worlds[i / WORLDS], actors[i % WORLDS]);
  }
  for (int i = 0; i < WORLDS; i++) assert_every_call_gives(true, worlds[i], actors[i]);
  for (int i = 0; i < WORLDS; i++) md25_world_destroy(worlds[i]);
  assert_silent();
}

TEST(and_its_inputs_and_rules) {
  assert_true(load_sidecar(NULL) && load_update("rig.body.yaw = input.a"));
  md25_world *other = md25_world_create(&test_host);
  md25_rules *rules = md25_rules_load(other, fixture.character, "r.lua");
  md25_actor twin = md25_actor_create(other, rules, 1);
  md25_input theirs = md25_world_input(other, "a");
  for (int i = 0; i < 2; i++)
    assert_false(md25_actor_set_number(fixture.world, fixture.actor, theirs, 30));
  assert_message("another world");
  assert_int_equal(md25_actor_create(fixture.world, rules, 1).generation, 0);
  assert_message("another world");

  step(0);
  assert_true(md25_world_step(other, 0));
  assert_near(yaw_of(posed("body")->matrix), 0, 0);
  uint8_t saves[2][2048];
  int size = md25_actor_save(other, twin, saves[0], sizeof saves[0]);
  assert_int_equal(md25_actor_save(fixture.world, fixture.actor, saves[1], sizeof saves[1]), size);
  assert_memory_equal(saves[0], saves[1], (size_t)size);
  md25_world_destroy(other);
}

static bool set_named(const char *name) {
  return md25_actor_set_number(fixture.world, fixture.actor, md25_world_input(fixture.world, name),
                               1);
}

TEST(an_input_that_no_rules_declare_is_reported_once_when_it_is_set) {
  assert_true(load_sidecar(NULL) && load_update(""));
  md25_world *world = fixture.world;
  md25_input early = md25_world_input(world, "pitch"), none = {0};
  put_text("other.lua", "return { input = { pitch = 0 }, update = function() end }");
  assert_non_null(md25_rules_load(world, fixture.character, "other.lua"));
  assert_false(md25_actor_set_number(world, fixture.actor, early, 1)); // other actors may take it
  assert_false(md25_actor_set_flag(world, fixture.actor, none, true) ||
               md25_actor_set_text(world, fixture.actor, none, "") ||
               md25_actor_signal(world, fixture.actor, none, 0));
  assert_silent();

  assert_false(set_named("picth") || set_named("picth"));
  assert_message("warning: the host sets the input \"picth\", which no rules declare; did it mean "
                 "\"pitch\"?");
  assert_false(md25_actor_signal(world, fixture.actor, md25_world_input(world, "fier"), 0));
  assert_message("\"fire\"?");
  assert_false(md25_actor_set_text(world, fixture.actor, md25_world_input(world, "Name"), ""));
  assert_message("\"name\"?");

  put_text("r.lua", "return { input = { picth = 0 }, update = function() end }");
  assert_true(md25_world_reload(world, fixture.character, fixture.character));
  assert_true(set_named("picth"));
  assert_false(set_named("a"));
  assert_message("\"a\", which no rules declare");

  put_text("r.lua", "return { update = function() end }");
  assert_true(load_rules("r.lua"));
  assert_false(set_named("a"));
  assert_message("add it to `input`");
}

TEST(the_user_pointer_stays_with_its_actor) {
  static int entity;
  assert_true(load_sidecar(NULL) && load_update(""));
  md25_world *world = fixture.world;
  uint8_t saves[2][2048];
  int size = md25_actor_save(world, fixture.actor, saves[0], sizeof saves[0]);
  assert_null(md25_actor_user(world, fixture.actor));
  assert_true(md25_actor_set_user(world, fixture.actor, &entity));
  assert_int_equal(md25_actor_save(world, fixture.actor, saves[1], sizeof saves[1]), size);
  assert_memory_equal(saves[0], saves[1], (size_t)size);
  assert_true(md25_actor_restore(world, fixture.actor, saves[0], size));
  assert_true(md25_world_reload(world, fixture.character, fixture.character));
  assert_ptr_equal(md25_actor_user(world, fixture.actor), &entity);
  assert_true(md25_actor_destroy(world, fixture.actor));
  assert_null(md25_actor_user(world, md25_actor_create(world, fixture.rules, 1)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_stale_actor_is_refused_by_every_call),
      FIXTURE_TEST(so_is_an_actor_of_another_world),
      FIXTURE_TEST(and_its_inputs_and_rules),
      FIXTURE_TEST(an_input_that_no_rules_declare_is_reported_once_when_it_is_set),
      FIXTURE_TEST(the_user_pointer_stays_with_its_actor),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
