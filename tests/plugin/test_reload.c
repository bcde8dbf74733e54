// Reloading a character and its rules under a running actor.
#include "support/demo.h"
#include "support/link.h"

#include <string.h>

#define SCENES "0 1 10 1 idle\n10 8 10 1 run // @cue 4 step\n20 4 10 0 shoot\n"

static void put_rules(const char *declarations, const char *body) {
  put_text("r.lua", text_of("local md25 = require 'md25' return md25.rules { %s,\n"
                            "update = function(rig, input, state) %s end }",
                            declarations, body));
}

static void start(const char *declarations, const char *body) {
  assert_true(load_sidecar(SCENES));
  put_rules(declarations, body);
  assert_true(load_rules("r.lua"));
  step(0);
}

// As a host does it.
static bool reload(const char *path) {
  md25_character *fresh = md25_character_load(&test_host, path, NULL);
  bool moved = md25_world_reload(fixture.world, fixture.character, fresh);
  md25_character_free(moved ? fixture.character : fresh);
  if (moved) fixture.character = fresh;
  return moved;
}

static const char *state_text(void) {
  static char text[512];
  assert_true(md25_actor_state_text(fixture.world, fixture.actor, text, sizeof text));
  return text;
}

TEST(a_running_scene_keeps_its_phase_and_fade_when_its_line_moves) {
  static const char *const sidecars[][3] = {
      {SCENES, "20 4 10 0 shoot\n5 1 10 1 new\n0 1 10 1 idle\n10 8 10 1 RUN\n",
       "input.a == 0 and 'idle' or 'run'"},
      {"0 1 10 1\n10 8 10 1\n", "10 8 10 1\n0 1 10 1\n",
       "input.time < 1.05 and input.a or rig.body.frame"}};
  for (int i = 0; i < COUNT(sidecars); i++) {
    load_sidecar(sidecars[i][0]);
    load_update(text_of("rig.body:play(%s)", sidecars[i][2]));
    step(0);
    set_number("a", 1);
    step(1);
    step(1.05);
    put_text("m.md2.framegroups", sidecars[i][1]);
    assert_true(reload("m.md2"));
    assert_blend("body", "0:0.5 10:0.25 11:0.25");
    step(1.25);
    assert_blend("body", "12:0.5 13:0.5");
  }
}

TEST(a_scene_that_is_gone_gives_way) {
  start("input = {}", "if input.time == 0 then rig.body:play('shoot') end");
  put_text("m.md2.framegroups", "7 1 10 1 idle\n");
  assert_true(reload("m.md2"));
  assert_blend("body", "7:1");
}

TEST(state_is_kept_by_key) {
  start("state = { n = 0, gone = 1, kind = 0, t = { list = {}, spent = true } }",
        "state.n, state.kind, state.t.spent = state.n + 1, 5, nil table.insert(state.t.list, "
        "'a\\n')");
  step(1);
  put_rules(
      "state = { n = 100, added = 0.5, kind = {}, t = { list = {}, spent = true, more = 2 } }",
      "state.n = state.n + state.t.more");
  assert_true(reload("m.md2"));
  assert_string_equal(state_text(),
                      "added = 0.5\nkind = {}\nn = 2\nt = {list = {\"a \", \"a \"}, more = 2}");
  step(2);
  assert_non_null(strstr(state_text(), "n = 4\n"));
}

TEST(inputs_keep_what_the_host_set_and_handles_stay_good) {
  start("input = { set = 0, unset = 1, name = 'a', fire = md25.event, changed = 0 }", "");
  md25_input later = md25_world_input(fixture.world, "later");
  set_number("set", 7);
  set_number("changed", 7);
  set_text("name", "b");
  signal_at("fire", 0.5);
  put_rules(
      "input = { set = 0, unset = 2, name = 'c', fire = md25.event, changed = 'x', later = 0 }",
      "print(input.set, input.unset, input.name, input.fire.count, input.fire.time, input.changed, "
      "input.later)");
  assert_true(reload("m.md2"));
  assert_silent(); // the trial tick does not print
  assert_true(md25_actor_set_number(fixture.world, fixture.actor, later, 3));
  step(1);
  assert_message("print: 7.0 2.0 b 1 0.5 x 3.0");
  assert_non_null(md25_rules_input(fixture.rules, 5));
}

TEST(a_deleted_line_stops_having_its_effect) {
  start("input = {}", "rig.body.hidden = true rig.body.frame2, rig.body.lerpfrac = 'run', 0.5 "
                      "if input.time == 0 then rig.body.yaw = 40 end");
  step(1);
  put_rules("input = {}", "");
  assert_true(reload("m.md2"));
  step(2);
  assert_blend("body", "0:1");
  assert_near(yaw_of(posed("body")->matrix), 40, 1e-4); // it was set once, to stay
}

TEST(a_module_and_a_file_that_did_not_exist_are_picked_up) {
  put_text("scripts/anim/pick.lua", "return 'idle'");
  start("input = {}", "rig.body:play(require 'pick', { fade = 0 })");
  put_text("pick.lua", "return 'shoot'");
  assert_true(md25_world_reload(fixture.world, fixture.character, fixture.character));
  step(1);
  assert_scene("body", "shoot");
}

TEST(a_failed_reload_changes_nothing) {
  static const char *const faults[][3] = {
      {"r.lua", "return {\nupdate = = }", "r.lua:2: error: unexpected symbol"},
      {"r.lua",
       "return { state = { n = 0 }, update = function(rig, _, state) state.n = "
       "-1\nrig.body:play('rnu') end }",
       "r.lua:2: error: unknown body scene \"rnu\""},
      {"r.lua", "return { update = function()\nwhile true do end end }",
       "r.lua:2: error: stopped at the limit"},
      {"m.md2.framegroups", "0 1 10 1 idle", "r.lua:2: error: unknown body scene \"run\""},
      {"m.md2.framegroups", "0 1\n0 x", "m.md2.framegroups:2: error: the count"},
      {"m.md2", "IDP2", "m.md2:0: error:"}};
  for (int i = 0; i < COUNT(faults); i++) {
    start("state = { n = 0 }", "state.n = state.n + 1 rig.body:play('run')");
    put_text(faults[i][0], faults[i][1]);
    for (int attempt = 0; attempt < 2; attempt++) {
      assert_false(reload("m.md2"));
      assert_message(faults[i][2]);
    }
    step(0.25);
    assert_blend("body", "12:0.5 13:0.5");
    assert_string_equal(state_text(), "n = 2");
  }
}

TEST(one_actor_that_would_fail_holds_back_all_the_rules) {
  start("input = {}", "rig.body:play('run')");
  put_text("other.lua", "return { input = { a = 0 }, update = function() end }");
  md25_actor other = md25_actor_create(
      fixture.world, md25_rules_load(fixture.world, fixture.character, "other.lua"), 2);
  md25_actor_set_number(fixture.world, other, md25_world_input(fixture.world, "a"), 1);
  put_rules("input = {}", "rig.body:play('idle')");
  put_text("other.lua",
           "return { input = { a = 0 }, update = function(_, input) assert(input.a == 0) end }");
  assert_false(reload("m.md2"));
  assert_message("other.lua:1: error: assertion failed");
  step(1);
  assert_scene("body", "run");
}

TEST(mended_rules_revive_an_actor_that_had_been_stopped) {
  start("input = {}", "while input.time > 0 do end");
  assert_false(try_step(1));
  put_rules("input = {}", "rig.body:play('shoot')");
  assert_true(reload("m.md2"));
  step(2);
  assert_scene("body", "shoot");
}

TEST(running_out_of_memory_at_any_point_changes_nothing) {
  start("state = { t = { 'x' } }, input = { name = '' }", "rig.body:play('run')");
  set_text("name", "b");
  bool moved = false;
  for (long allowed = 0; !moved; allowed++) {
    clear_messages();
    refuse_allocations_from = allocations_made + allowed;
    moved = reload("m.md2");
    refuse_allocations_from = -1;
    assert_true(moved || error_count > 0);
    step(0.25);
    assert_blend("body", "12:0.5 13:0.5");
  }
}

TEST(a_thousand_reloads_hold_no_more_memory_than_one) {
  start("state = { t = { 1, 2 } }", "rig.body:play('run')");
  long blocks = 0;
  for (int i = 1; i <= 1000; i++) {
    put_rules("state = { t = { 1, 2 } }", i % 2 ? "error('no')" : "rig.body:play('run')");
    clear_messages();
    assert_int_equal(reload("m.md2"), i % 2 == 0);
    step(i * 0.8);
    fixture.cues[0] = '\0';
    if (i == 2) blocks = blocks_allocated;
  }
  assert_int_equal(blocks_allocated, blocks);
}

// Reloading files that have not changed must not show at all.
TEST(reloads_during_random_play_change_no_pose_or_cue) {
  static md25_part seen[1500][2];
  char cues[sizeof fixture.cues] = "";
  for (int reloading = 0; reloading < 2; reloading++) {
    start_demo();
    seed_random(30);
    for (int tick = 0; tick < COUNT(seen); tick++) {
      act_at_random(true);
      step((tick + 1) / 60.0);
      if (reloading && tick % 7 == 0)
        assert_true(md25_world_reload(fixture.world, fixture.character, fixture.character));
      for (int i = 0; i < 2; i++) {
        const md25_part *now = posed(i ? "torso" : "legs");
        if (!reloading) seen[tick][i] = *now;
        assert_near(blend_difference(now, &seen[tick][i]), 0, 0);
        assert_memory_equal(now->matrix, seen[tick][i].matrix, sizeof now->matrix);
      }
    }
    if (!reloading) memcpy(cues, fixture.cues, sizeof cues);
  }
  assert_string_equal(fixture.cues, cues);
}

TEST(a_receiver_notices_a_reload_only_if_the_scenes_changed) {
  start("input = {}", "rig.body:play('run')");
  connect_link(MD25_WIRE_FULL);
  md25_character *theirs = md25_character_load(&test_host, "m.md2", NULL);
  md25_receiver_destroy(remote.receiver);
  remote.receiver = md25_receiver_create(theirs);
  received_cues(0);
  send_snapshot();
  step(0.5);
  assert_true(reload("m.md2"));
  step(1.25);
  packet whole = encode_against(-1);
  assert_int_equal(encode_against(0).size, 0);
  assert_int_equal(read_packet(&whole), MD25_ACCEPTED);
  assert_string_equal(received_cues(2), "step@0.400 step@1.200 ");

  put_text("m.md2.framegroups", SCENES "0 1 10 1 more");
  assert_true(reload("m.md2"));
  step(2);
  packet next = encode_against(1.25);
  assert_int_equal(read_packet(&next), MD25_OTHER_SCENES);
  close_link();
  md25_character_free(theirs);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_running_scene_keeps_its_phase_and_fade_when_its_line_moves),
      FIXTURE_TEST(a_scene_that_is_gone_gives_way),
      FIXTURE_TEST(state_is_kept_by_key),
      FIXTURE_TEST(inputs_keep_what_the_host_set_and_handles_stay_good),
      FIXTURE_TEST(a_deleted_line_stops_having_its_effect),
      FIXTURE_TEST(a_module_and_a_file_that_did_not_exist_are_picked_up),
      FIXTURE_TEST(a_failed_reload_changes_nothing),
      FIXTURE_TEST(one_actor_that_would_fail_holds_back_all_the_rules),
      FIXTURE_TEST(mended_rules_revive_an_actor_that_had_been_stopped),
      FIXTURE_TEST(running_out_of_memory_at_any_point_changes_nothing),
      FIXTURE_TEST(a_thousand_reloads_hold_no_more_memory_than_one),
      FIXTURE_TEST(reloads_during_random_play_change_no_pose_or_cue),
      FIXTURE_TEST(a_receiver_notices_a_reload_only_if_the_scenes_changed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
