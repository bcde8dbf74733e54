// An actor's whole life, with each allocation refused in turn: loading, stepping, inspecting,
// reloading and the wire.
#include "support/link.h"

#include <string.h>

static void put_files(void) {
  put_blob("c/m.md2", make_md2(8, NULL));
  put_text("c/m.tga", "");
  put_text("c/m.md2.framegroups", "0 4 10 1 idle // @cue 1 step\n4 4 10 1 run");
  put_text("c/character.lua",
           "return { rules = 'r', parts = { { name = 'body', model = 'm.md2' } } }");
  put_text("c/names.lua", "return { 'idle', 'run' }");
  put_text("c/r.lua", "local md25, names = require 'md25', require 'names'\n"
                      "return md25.rules { input = { name = '', fire = md25.event },\n"
                      "state = { log = {} }, update = function(rig, input, state)\n"
                      "  state.log = { input.name .. input.time }\n"
                      "  rig.body:play(names[1 + input.fire.count])\n"
                      "  rig:cue('tick')\n"
                      "end }");
}

static bool step_and_send(double now) {
  static md25_pose pose = {.size = sizeof pose};
  uint8_t bytes[MAX_RECORD];
  if (!try_step(now)) return false;
  int size = md25_actor_encode(fixture.world, fixture.actor, MD25_WIRE_FULL, MD25_THIRD_PERSON,
                               remote.acknowledged, bytes, sizeof bytes);
  if (size < 0) return false;
  assert_int_equal(md25_receiver_read(remote.receiver, now, remote.acknowledged, bytes, size),
                   MD25_ACCEPTED);
  assert_true(md25_receiver_pose(remote.receiver, now, MD25_THIRD_PERSON, &pose));
  remote.acknowledged = now;
  return true;
}

static bool give_inputs(void) {
  md25_input name = md25_world_input(fixture.world, "name"),
             fire = md25_world_input(fixture.world, "fire");
  return md25_actor_set_text(fixture.world, fixture.actor, name, "a") &&
         md25_actor_signal(fixture.world, fixture.actor, fire, 0.2);
}

static bool inspect(void) {
  char text[64];
  return md25_actor_inspect(fixture.world, fixture.actor, 0, fixture.now) &&
         md25_actor_state_text(fixture.world, fixture.actor, text, sizeof text);
}

// The second actor is never sent, so the world keeps its first cues.
static bool live(void) {
  if (!load_character("c") || !load_rules(NULL)) return false;
  if (md25_actor_create(fixture.world, fixture.rules, 2).generation == 0) return false;
  remote.receiver = md25_receiver_create(fixture.character);
  return remote.receiver && step_and_send(0) && step_and_send(0.15) && give_inputs() &&
         step_and_send(0.2) && inspect() &&
         md25_world_reload(fixture.world, fixture.character, fixture.character) &&
         step_and_send(0.45);
}

// The host recovers, so the plugin goes on past the failure.
TEST(one_refused_allocation_is_an_error_or_changes_nothing) {
  put_files();
  assert_true(live());
  const fixture_state sound = fixture;
  for (long count = allocations_made, refused = 0; refused < count; refused++) {
    tear_down(NULL);
    put_files();
    refuse_only_allocation = refused;
    if (!live() || error_count > 0) {
      if (!strstr(messages, "memory")) fail_msg("refusing number %ld: %s", refused, messages);
      continue;
    }
    assert_string_equal(fixture.cues, sound.cues);
    assert_string_equal(blend_of(received_at("body", 0.45)), "6:0.5 7:0.5");
  }
}

// Lua collects and tries again after one refusal, so only this makes its own allocations fail. Near
// the end, what it has collected may be all that it needs.
TEST(running_out_of_memory_for_good_is_an_error) {
  put_files();
  assert_true(live());
  for (long count = allocations_made, allowed = 0; allowed < count; allowed++) {
    tear_down(NULL);
    put_files();
    refuse_allocations_from = allowed;
    if (live() && error_count == 0) {
      assert_true(allowed > count * 9 / 10);
      assert_string_equal(blend_of(received_at("body", 0.45)), "6:0.5 7:0.5");
    } else if (!strstr(messages, "memory")) {
      fail_msg("after %ld allocations: %s", allowed, messages);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(one_refused_allocation_is_an_error_or_changes_nothing),
      FIXTURE_TEST(running_out_of_memory_for_good_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
