// Declaring rules, their fields, and how their mistakes are named.
#include "support/fixture.h"

#include <math.h>
#include <string.h>

#define SCENES "0 1 10 1 stand\n10 8 10 1 run\n20 4 10 0 attack_a\n20 4 10 0 attack_b\n"

TEST(raw_fields_keep_their_values_and_read_back_as_numbers) {
  load_sidecar(SCENES);
  load_update("local b = rig.body if input.a == 0 then b.frame, b.frame2, b.lerpfrac = 'RUN', "
              "'groupified_3_anim', 0.3 "
              "else print(b.frame, b.frame2, b.lerpfrac, b.frame1rate, b.hidden, b.model, "
              "input.fire.count) end");
  step(0);
  set_number("a", 1);
  step(1);
  assert_message("r.lua:1: print: 1 3 0.3 1.0 false m 0\n");
}

TEST(mistakes_are_named_with_their_line_and_the_nearest_name) {
  static const char *const cases[][2] = {
      {"rig.bdoy.frame = 1", "unknown part \"bdoy\"; did you mean \"body\"?"},
      {"rig:paly('run')", "unknown method \"paly\"; did you mean \"play\"?"},
      {"rig.body.lerpfrac2 = 1", "unknown field \"lerpfrac2\"; did you mean \"lerpfrac\"?"},
      {"local _ = rig.body.fraem", "unknown field \"fraem\"; did you mean \"frame\"?"},
      {"rig.body.frame = 'rnu'", "unknown body scene \"rnu\"; did you mean \"run\"?"},
      {"rig.body:oneshot({ 'attack_a', 'atack_b' }, input.fire)",
       "unknown body scene \"atack_b\"; did you mean \"attack_b\"?"},
      {"rig.body:play('run', { faed = 1 })", "unknown option \"faed\"; did you mean \"fade\"?"},
      {"local _ = input.fier", "unknown input \"fier\"; did you mean \"fire\"?"},
      {"local _ = input.fire.tiem", "unknown event field \"tiem\"; did you mean \"time\"?"},
      {"state.y = 1", "unknown state key \"y\"; the only one is \"x\""},
      {"local _ = mth.pi", "unknown global \"mth\"; did you mean \"math\"?"},
      {"local _ = math.flor(1)", "unknown math field \"flor\"; did you mean \"floor\"?"},
      {"count = 1", "cannot set the global \"count\""},
      {"input.a = 1", "cannot set \"a\": inputs come from the host"},
      {"rig.yaw = 1", "rig.yaw cannot be set; fields belong to parts"},
      {"rig.body.yaw = 0 / 0", "yaw is NaN"},
      {"rig.body.frame = 0 / 0", "a scene is NaN"},
      {"rig.body:play('run', 1 / 0)", "the rate is infinite"},
      {"rig.body.lerpfrac = '1'", "lerpfrac must be a number, not string"},
      {"rig.body.hidden = 0", "hidden must be true or false"},
      {"rig.body.play('run')", "call play with a colon"},
      {"rig.body:oneshot('run')", "the event is missing"},
      {"rig.body:oneshot('run', input.a)", "expected an event, not number"},
      {"state.x = 0 / 0", "state.x would hold a NaN"},
      {"state.x = { print }", "state.x must be plain data"},
      {"state.x = input.fire", "state.x must be plain data"},
      {"local t = {} t[1] = t state.x = t", "state.x contains itself"},
      {"error({})", "error() was given a table"},
      {"return nil + 1", "attempt to perform arithmetic"},
  };
  load_sidecar(SCENES);
  for (int i = 0; i < COUNT(cases); i++) {
    assert_true(load_update(text_of("\n\n%s", cases[i][0])));
    assert_false(try_step(0));
    assert_false(try_step(1));
    assert_message(text_of("r.lua:3: error: %s", cases[i][1]));
  }
}

TEST(a_broken_file_is_one_error_at_load) {
  static const char *const cases[][2] = {
      {"local = 1", "r.lua:2: error: <name> expected"},
      {"local x", "r.lua:0: error: the file returns no rules"},
      {"return md25.rules { updaet = print }",
       "r.lua:2: error: unknown key of the rules \"updaet\"; did you mean \"update\"?"},
      {"return md25.rules { extends = 'player' }", "write extends = require \"player\""},
      {"return md25.rules { update = print, input = { 'fire' } }", "input takes names with values"},
      {"return md25.rules { update = print, input = { a = {} } }",
       "the input \"a\" needs a default"},
      {"return md25.rules { update = print, input = { time = 0 } }", "input.time is always there"},
      {"return md25.rules { update = print, state = { f = print } }", "state.f must be plain data"},
      {"return md25.rules { update = print,\nneeds = { body = { 'run', 'stnad' } } }",
       "r.lua:3: error: these rules need the body scene \"stnad\"; add it to m.md2.framegroups, "
       "where the nearest name is \"stand\""},
      {"return md25.rules { extends = require 'player' }", "these rules need a part \"legs\""},
      {"local r = { update = print } r.extends = r return r", "the rules extend themselves"},
      {"require 'plaeyr'", "r.lua:2: error: no module \"plaeyr\""},
      {"require 'r'", "r.lua:2: error: no module \"r\""},
      {"require '../secret'", "r.lua:2: error: \"../secret\" is no module name"},
  };
  load_sidecar(SCENES);
  for (int i = 0; i < COUNT(cases); i++) {
    put_text("r.lua", text_of("local md25 = require 'md25'\n%s", cases[i][0]));
    assert_false(load_rules("r.lua"));
    assert_message(cases[i][1]);
  }
  assert_false(load_rules("gone.lua"));
  assert_message("gone.lua:0: error: no such file");
}

TEST(a_number_out_of_range_plays_scene_0_and_warns_once) {
  load_sidecar(SCENES);
  load_update("rig.body.frame = 4 + input.time * 100");
  step_to(1);
  assert_message("r.lua:1: warning: body has scenes 0 to 3, so number 5 plays scene 0");
  assert_blend("body", "0:1");
}

TEST(after_an_error_the_actor_keeps_its_pose_and_the_others_go_on) {
  load_sidecar(SCENES);
  load_update("rig.body.yaw = input.time rig.body:play(input.a == 1 and 'attack_a' or 'run') "
              "if input.a == 1 then rig:cue('lost') error('at ' .. input.time) end");
  md25_actor first = fixture.actor, second = md25_actor_create(fixture.world, fixture.rules, 2);
  step(1);
  set_number("a", 1);
  assert_false(try_step(2));
  assert_false(try_step(3));
  assert_message("r.lua:1: error: at 2.0");
  assert_string_equal(fixture.cues, "");
  assert_scene("body", "run");
  assert_near(yaw_of(posed("body")->matrix), 1, 1e-4);
  fixture.actor = second;
  assert_near(yaw_of(posed("body")->matrix), 3, 1e-4);
  fixture.actor = first;
  set_number("a", 0);
  step(4);
  assert_near(yaw_of(posed("body")->matrix), 4, 1e-4);
}

TEST(each_actor_has_its_own_copy_of_the_state) {
  load_sidecar(SCENES);
  put_text("r.lua", "return { state = { seen = { n = 0 } }, update = function(rig, _, state) "
                    "state.seen.n = state.seen.n + 1 rig.body.yaw = state.seen.n end }");
  load_rules("r.lua");
  step(0);
  fixture.actor = md25_actor_create(fixture.world, fixture.rules, 2);
  step(1);
  assert_near(yaw_of(posed("body")->matrix), 1, 1e-4);
}

TEST(rules_extend_rules) {
  put_split_character("p");
  load_character("p");
  put_text("mod/lib/speed.lua", "return 125"); // half of the run's @speed
  put_text("mod/player.lua",
           "return require('md25').rules { extends = require 'player',\n"
           "input = { forward = require 'lib.speed', ladder = false },\n"
           "update = function(rig, input) if input.ladder then rig:play('crawl') end end }");
  assert_true(load_rules("mod/player.lua"));
  step(0);
  step(0.2);
  assert_blend("legs", "6:1");
  set_number("ladder", 1);
  step(0.3);
  step_to(0.5);
  assert_blend("legs", "26:1");
  assert_blend("torso", "95:1");
  assert_silent();
}

TEST(a_follower_has_its_leaders_scenes) {
  put_split_character("p");
  load_character("p");
  load_update("rig.torso:play('reload') assert(rig.head.frame == rig.torso.frame and "
              "rig.head:has('throw'))\n"
              "rig.head.frame = 0");
  assert_false(try_step(0));
  assert_message("r.lua:2: error: head follows torso");
}

TEST(rules_read_as_windows_saves_them) {
  static const char text[] = "-- caf\xe9\r\nreturn {\r\nupdate =\xa0"
                             "function() error('here') end }\r\n";
  uint8_t wide[2 * sizeof text] = {0xFF, 0xFE};
  for (size_t i = 0; i + 1 < sizeof text; i++) wide[2 + 2 * i] = (uint8_t)text[i];
  const char *marked = text_of("\xef\xbb\xbf%s", text);
  const md25_file forms[] = {
      {text, sizeof text - 1}, {wide, sizeof wide}, {marked, strlen(marked)}};
  for (int i = 0; i < COUNT(forms); i++)
    put_bytes((const char *[]){"0", "1", "2"}[i], forms[i].bytes, forms[i].size);
  load_sidecar(SCENES);
  for (int i = 0; i < COUNT(forms); i++) {
    assert_true(load_rules(text_of("%d", i)));
    assert_false(try_step(0));
    assert_message(":3: error: here");
  }
}

TEST(inputs_have_types_and_handles_go_stale) {
  load_sidecar(SCENES);
  load_update("");
  md25_world *w = fixture.world;
  md25_actor old = fixture.actor;
  md25_input a = md25_world_input(w, "a");
  assert_string_equal(md25_rules_input(fixture.rules, 2)->name, "fire");
  assert_int_equal(md25_rules_input(fixture.rules, 2)->type, MD25_EVENT);
  assert_null(md25_rules_input(fixture.rules, 5));
  assert_false(md25_actor_set_number(w, old, md25_world_input(w, "undeclared"), 1));
  assert_message("which no rules declare");
  assert_false(md25_actor_set_number(w, old, (md25_input){0}, 1));
  assert_false(md25_actor_set_number(w, old, a, NAN));
  assert_false(md25_actor_set_text(w, old, a, "1"));
  assert_false(md25_actor_signal(w, old, a, 0));
  assert_true(md25_actor_set_flag(w, old, a, true));

  assert_true(md25_actor_destroy(w, old));
  md25_actor fresh = md25_actor_create(w, fixture.rules, 1);
  static md25_pose pose = {.size = sizeof pose};
  assert_int_equal(fresh.index, old.index);
  assert_false(md25_actor_set_number(w, old, a, 1));
  assert_false(md25_actor_pose(w, old, 0, MD25_THIRD_PERSON, &pose));
  assert_false(md25_actor_destroy(w, old));
  assert_true(md25_actor_set_number(w, fresh, a, 1));
  assert_silent();
}

static bool load_and_play(void) {
  if (!load_character("p") || !load_rules(NULL)) return false;
  md25_input weapon = md25_world_input(fixture.world, "weapon"),
             toss = md25_world_input(fixture.world, "throw");
  return md25_actor_set_text(fixture.world, fixture.actor, weapon, "pistol") &&
         md25_actor_signal(fixture.world, fixture.actor, toss, 0) && try_step(0) && try_step(0.5);
}

TEST(running_out_of_memory_anywhere_is_an_error_and_no_leak) {
  for (long allowed = 0;; allowed += 1 + allowed / 200) {
    put_split_character("p");
    put_text("p/character.lua",
             "return { attachments = { ['h_tris.md2'] = { eye = { 0, 1, 2 } } } }");
    refuse_allocations_from = allowed;
    if (load_and_play()) break;
    if (!strstr(messages, "memory")) fail_msg("after %ld allocations: %s", allowed, messages);
    tear_down(NULL);
  }
  assert_string_equal(fixture.cues, "release@0.400 ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(raw_fields_keep_their_values_and_read_back_as_numbers),
      FIXTURE_TEST(mistakes_are_named_with_their_line_and_the_nearest_name),
      FIXTURE_TEST(a_broken_file_is_one_error_at_load),
      FIXTURE_TEST(a_number_out_of_range_plays_scene_0_and_warns_once),
      FIXTURE_TEST(after_an_error_the_actor_keeps_its_pose_and_the_others_go_on),
      FIXTURE_TEST(each_actor_has_its_own_copy_of_the_state),
      FIXTURE_TEST(rules_extend_rules),
      FIXTURE_TEST(a_follower_has_its_leaders_scenes),
      FIXTURE_TEST(rules_read_as_windows_saves_them),
      FIXTURE_TEST(inputs_have_types_and_handles_go_stale),
      FIXTURE_TEST(running_out_of_memory_anywhere_is_an_error_and_no_leak),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
