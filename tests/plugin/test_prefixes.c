// Prefixes, views, and the other general things that weapons are built on.
#include "support/link.h"

#include <string.h>

// Each of a list of names is a scene of one pose.
static const char *sidecar_of(const char *const *names, int count) {
  const char *text = "";
  for (int i = 0; i < count; i++) text = text_of("%s%d 1 10 1 %s\n", text, i, names[i]);
  return text;
}

// Takes the names away one at a time, from the first. The first that is left must win.
static void assert_order(const char *list, const char *const *names, int count) {
  for (int first = 0; first < count; first++) {
    assert_true(load_sidecar(
        text_of("%s9 1 10 1 s_p_go\n9 1 10 1 b_go\n", sidecar_of(names + first, count - first))));
    load_update(text_of(
        "local prefixes = require 'prefixes' rig.body:prefix(%s) rig.body:play('Go')", list));
    step(0);
    assert_scene("body", names[first]);
  }
}

TEST(names_resolve_in_torques_order) {
  static const char *const weapon[] = {"P_S_go", "p_go", "s_go", "go"}, *const moving[] = {
                                                                            "a_b_c_go", "a_b_go",
                                                                            "a_go", "go"};
  assert_order("prefixes.with_script('p', 's')", weapon, 4);
  assert_order("prefixes.with_script('', 's')", weapon + 2, 2);
  assert_order("prefixes.chained { 'a', 'b', '', 'c' }", moving, 4);
}

TEST(variants_has_duration_and_raw_fields_resolve_too_for_one_tick) {
  load_sidecar("0 1 10 1 a\n1 1 10 1 b\n2 5 10 0 p_b\n7 1 10 1 p_c");
  load_update("local b = rig.body if input.a == 0 then b:prefix { 'p' } end b:oneshot({ 'a', 'b' "
              "}, input.fire) "
              "b.frame4 = 'b' print(b:has('c'), b:duration('b'), b.frame4)");
  signal_at("fire", 0);
  signal_at("fire", 0);
  step(0);
  assert_scene("body", "p_b");
  assert_message("print: true 0.5 2");
  set_number("a", 1);
  step(1);
  assert_message("print: false 0.1 1");
  load_update("rig.body:prefix('p')");
  assert_false(try_step(0));
  assert_message("r.lua:1: error: prefix takes a list");
}

// Lua gives the address of a string that it has collected to another, and there are more names here
// than are remembered. Half are too long for Lua to keep only one copy.
TEST(names_made_at_run_time_never_stand_for_one_another) {
  const char *tail = "_whose_name_is_longer_than_lua_s_short_strings", *text = "";
  for (int i = 0; i < 60; i += 3) {
    text = text_of("%s0 1 %d 1 s%d\n0 1 %d 1 s%d%s\n0 2 %d 1 p%d_s%d\n", text, i + 1, i, i + 1, i,
                   tail, i + 1, i, i);
  }
  assert_true(load_sidecar(text));
  assert_true(load_update(
      text_of("local b = rig.body for _ = 1, 200 do "
              "  local i, j = math.random(0, 90), math.random(0, 90) "
              "  if math.random(2) == 1 then j = i end "
              "  local name, exists = 's' .. i, i < 60 and i %% 3 == 0 "
              "  local prefixed = exists and i == j "
              "  b:prefix {} "
              "  assert(b:has(name) == exists and b:has(name .. '%s') == exists) "
              "  assert(not b:has(name .. '_' .. math.random(1e6))) "
              "  assert(b:first(name, 'p' .. j) == (prefixed and 'p' .. j .. '_' .. name or exists "
              "and name or nil)) "
              "  b:prefix { 'q' .. j, 'p' .. j } "
              "  assert(b:variants(name)[1] == (exists and name or nil)) "
              "  assert(not exists or b:duration(name) == (prefixed and 2 or 1) / (i + 1)) "
              "end",
              tail)));
  clear_messages(); // of the long names
  for (int i = 0; i < 60; i++) step(i);
  assert_silent();
}

TEST(a_list_of_variants_stays_the_same_table_as_more_names_are_asked_for) {
  load_sidecar("0 1 10 1 go_a");
  load_update("local list = rig:variants 'go' for i = 1, 500 do rig:has('s' .. i) end "
              "print(list == rig:variants 'go')");
  step(0);
  assert_message("print: true");
}

TEST(a_new_prefix_keeps_the_phase_and_the_footsteps) {
  load_sidecar("0 4 10 1 run // @cue 0 step\n10 8 20 1 pistol_run // @cue 0 step\n30 1 10 1 stand");
  load_update(
      "if input.a == 1 then rig.body:prefix { 'pistol' } end rig.body:play('run', { fade = 0 })");
  step(0);
  set_number("a", 1);
  step(0.1);
  assert_blend("body", "12:1");
  set_number("a", 0);
  step(0.7);
  assert_blend("body", "3:1");
  step(0.9);
  assert_string_equal(fixture.cues, "step@0.000 step@0.400 step@0.800 ");
}

TEST(before_runs_ahead_of_the_base_and_a_cue_may_be_dated) {
  load_sidecar("0 1");
  put_text("r.lua", "local function say(word) return function(rig, input) rig:cue(word, input.time "
                    "- 0.5) end end\n"
                    "return { before = say 'b', update = say 'e', extends = { before = say 'c', "
                    "update = say 'd' } }");
  load_rules("r.lua");
  step(1);
  assert_string_equal(fixture.cues, "b@0.500 c@0.500 d@0.500 e@0.500 ");
}

TEST(the_host_reads_state_by_key) {
  load_sidecar("0 1");
  load_update("state.x = { mode = 'aim', n = 2, on = true }");
  md25_value value;
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, "x", &value) &&
              value.type == MD25_NUMBER);
  step(0);
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, "x.mode", &value));
  assert_string_equal(value.text, "aim");
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, "x.on", &value) &&
              value.type == MD25_FLAG && value.number == 1);
  static const char *const nothing[] = {"x", "y", "x.n.deeper", "", "x."};
  for (int i = 0; i < COUNT(nothing); i++)
    assert_false(md25_actor_state_value(fixture.world, fixture.actor, nothing[i], &value));
  assert_silent();
}

static const char *parts_in(md25_view view) {
  md25_pose pose = {.size = sizeof pose};
  const char *names = "";
  assert_true(md25_actor_pose(fixture.world, fixture.actor, 0, view, &pose));
  for (int i = 0; i < pose.part_count; i++)
    names = text_of("%s%s%s ", names, pose.parts[i].name, pose.parts[i].at_eye ? "@eye" : "");
  return names;
}

TEST(a_part_is_in_one_view_or_both_and_only_its_player_is_sent_the_first) {
  put_split_character("p");
  put_text("p/character.lua", "return { parts = { { name = 'legs', view = 'both' }, { name = "
                              "'arms', model = 'h_tris.md2', view = 'first' }, "
                              "{ name = 'gun', model = 'h_tris.md2', parent = 'arms' } } }");
  assert_true(load_character("p"));
  load_update("rig.arms.frame, rig.gun.yaw = input.a, input.a");
  step(0);
  assert_string_equal(parts_in(MD25_THIRD_PERSON), "legs torso head weapon ");
  assert_string_equal(parts_in(MD25_FIRST_PERSON), "legs arms@eye gun@eye ");
  for (int first = 0; first < 2; first++) {
    connect_link(MD25_WIRE_FULL);
    remote.view = first ? MD25_FIRST_PERSON : MD25_THIRD_PERSON;
    for (int i = 1; i <= 2; i++) {
      set_number("a", 10 * first + i);
      step(fixture.now + 1);
      send_snapshot();
    }
    assert_int_equal(remote.last_size > 0, first);
    md25_pose pose = {.size = sizeof pose};
    assert_true(md25_receiver_pose(remote.receiver, fixture.now, MD25_THIRD_PERSON, &pose));
    assert_int_equal(md25_receiver_pose(remote.receiver, fixture.now, MD25_FIRST_PERSON, &pose),
                     first);
  }
  assert_string_equal(blend_of(received_at("arms", fixture.now)), "12:1");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(names_resolve_in_torques_order),
      FIXTURE_TEST(variants_has_duration_and_raw_fields_resolve_too_for_one_tick),
      FIXTURE_TEST(names_made_at_run_time_never_stand_for_one_another),
      FIXTURE_TEST(a_list_of_variants_stays_the_same_table_as_more_names_are_asked_for),
      FIXTURE_TEST(a_new_prefix_keeps_the_phase_and_the_footsteps),
      FIXTURE_TEST(before_runs_ahead_of_the_base_and_a_cue_may_be_dated),
      FIXTURE_TEST(the_host_reads_state_by_key),
      FIXTURE_TEST(a_part_is_in_one_view_or_both_and_only_its_player_is_sent_the_first),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
