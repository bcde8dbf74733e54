// md25.within, approach and wrap, and the questions that rules can ask of a character.
#include "support/play.h"

#include <math.h>
#include <string.h>

static const char sidecar[] = "0 8 10 1 stand\n"
                              "8 4 20 0 fire // @cue 3 bang @cue 1 bang @cue 2 shell\n"
                              "12 4 10 0 fire_b\n16 4 10 0 FIRE_D\n20 4 10 0 fire_bb\n"
                              "24 4 10 0 gun_fire_a\n28 4 10 0 gun_fire_c\n32 4 10 1 gun_run";

static void run(const char *body) {
  if (!load_update(body) || !try_step(0)) fail_msg("%s", messages);
  assert_silent();
}

static double yaw(void) {
  return yaw_of(posed("body")->matrix);
}

// ---- Time --------------------------------------------------------------------------------------

TEST(within_sleeps_until_its_answer_changes) {
  load_sidecar(sidecar);
  run("rig.body.yaw = md25.within(input.fire, 2) and 10 or 0 "
      "assert(not md25.within(false, 9) and not md25.within(-math.huge, 9)) "
      "assert(not md25.within(input.hit, 1e12))");
  steps_awake_until(1);
  assert_near(yaw(), 0, 0);
  signal_at("fire", 1);
  steps_awake_until(1.75);
  assert_int_equal(steps_awake_until(3 - 1.0 / 64), 0);
  assert_near(yaw(), 10, 1e-4);
  step(3);
  assert_near(yaw(), 0, 0);
  steps_awake_until(3.75);
  assert_int_equal(steps_awake_until(9), 0);
}

TEST(approach_goes_by_the_last_step_and_sleeps_on_arrival) {
  load_sidecar(sidecar);
  run("rig.body.yaw = md25.approach(rig.body.yaw, input.a, 16) "
      "rig.body.z = md25.approach(rig.body.z, input.a / 7, 16)");
  steps_awake_until(1);
  assert_int_equal(steps_awake_until(5), 0);
  set_number("a", 20);
  step(5.5);
  assert_near(yaw(), 8, 1e-4);
  step(5.5);
  assert_near(yaw(), 8, 1e-4);
  steps_awake_until(7);
  assert_near(yaw(), 20, 1e-4);
  assert_int_equal(steps_awake_until(9), 0);
  set_number("a", -20);
  step(9.25);
  assert_near(yaw(), 16, 1e-4);
}

TEST(wrap_gives_the_same_direction) {
  load_sidecar(sidecar);
  run("for a = -1000, 1000, 2.5 do assert(md25.wrap(a) == (a + 180) % 360 - 180) end");
}

enum { STEPS = 1200 };
typedef enum manner { AWAKE, FREE_TO_SLEEP, RESTORED } manner;

static void swap_for_a_restored_actor(void) {
  static uint8_t bytes[8192];
  int size = md25_actor_save(fixture.world, fixture.actor, bytes, sizeof bytes);
  assert_in_range(size, 1, sizeof bytes);
  md25_actor_destroy(fixture.world, fixture.actor);
  fixture.actor = md25_actor_create(fixture.world, fixture.rules, 0);
  assert_true(md25_actor_restore(fixture.world, fixture.actor, bytes, size));
}

// Returns how many of the steps it slept through.
static int play(const char *body, uint32_t seed, manner how, float shown[STEPS][16]) {
  run(text_of("%s %s", body, how == AWAKE ? "local _ = input.time" : ""));
  seed_random(seed);
  int slept = 0;
  for (int i = 0; i < STEPS; i++) {
    if (how == RESTORED && i % 37 == 36) swap_for_a_restored_actor();
    if (random_below(40) == 0) change_any_input();
    step(fixture.now + random_below(9) / 64.0);
    memcpy(shown[i], posed("body")->matrix, sizeof shown[i]);
    slept += md25_world_awake(fixture.world) == 0;
  }
  return slept;
}

TEST(results_are_the_same_awake_asleep_and_restored) {
  static const char *const statements[] = {
      "p.yaw = md25.within(input.fire, 0.75) and 30 or 0",
      "p.pitch = md25.approach(p.pitch, input.a / 9, 70)",
      "p.roll = md25.approach(p.roll, md25.within(input.hit, 1.3) and 20 or 0, 45)",
      "state.x = md25.approach(state.x, input.b, 900) p.x = md25.wrap(state.x)",
      "p.y = md25.approach(0, input.a, 100)",
      "p.z = md25.approach(p.z, input.b / 77, math.max(input.a, 0))",
      "p.scale = md25.within(input.hit.time + 0.5, math.abs(input.a) / 100) and 2 or 1",
      "p:oneshot(p:variants('fire'), input.fire) p.y = #p.scene"};
  static float expected[STEPS][16], shown[STEPS][16];
  load_sidecar(sidecar);
  int slept = 0;
  for (uint32_t seed = 1; seed <= 30; seed++) {
    char body[512] = "local p = rig.body p:play('stand') ";
    seed_random(seed * 7919);
    for (int i = 0; i < 3; i++)
      strncat(body, text_of("%s ", statements[random_below(COUNT(statements))]), 100);
    assert_int_equal(play(body, seed, AWAKE, expected), 0);
    slept += play(body, seed, FREE_TO_SLEEP, shown);
    assert_memory_equal(expected, shown, sizeof shown);
    play(body, seed, RESTORED, shown);
    assert_memory_equal(expected, shown, sizeof shown);
  }
  assert_true(slept > 10 * STEPS);
}

// ---- Questions ---------------------------------------------------------------------------------

TEST(parts_and_the_rig_answer_questions) {
  load_sidecar(sidecar);
  run("for _, p in ipairs { rig, rig.body, md25.character, md25.character.body } do "
      "  assert(p:first { 'run', false, 'Fire', 'stand' } == 'Fire' and p:first { 'a' } == nil) "
      "  assert(table.concat(p:variants 'fire', ' ') == 'fire fire_b fire_d') "
      "  assert(p:variants 'fire' == p:variants 'fire' and #p:variants 'none' == 0) "
      "  assert(p:cue_time('fire', 'bang') == 0.05 and p:cue_time('stand', 'bang') == nil) "
      "end "
      "local p = rig.body "
      "assert(rig:part 'body' == p and rig:part 'cape' == nil and rig:part 'play' == nil) "
      "assert(rig:root() == p and p.name == 'body' and p:loops 'stand' and not p:loops 'fire') "
      "assert(#p:scenes() == 8 and p:scenes()[2] == 'fire') "
      "p:prefix { 'axe', 'gun' } "
      "assert(table.concat(p:variants 'fire', ' ') == 'fire_a fire_c' and #p:variants 'stand' == "
      "1) "
      "p:play(p:first { 'run', 'stand' }) assert(p.scene == 'gun_run')");
}

TEST(first_and_variants_try_every_name_under_a_prefix_before_any_plain_one) {
  load_sidecar("0 1 10 1 aim\n1 1 10 1 stand\n2 1 10 1 low_stand\n3 1 10 0 fire\n"
               "4 1 10 0 low_fire_a\n5 1 10 0 low_fire_b\n6 1 10 1 gun_low_aim");
  run("local function list(p, ...) return table.concat(p:variants(...), ' ') end "
      "for _, p in ipairs { rig, rig.body, md25.character } do "
      "  assert(p:first 'aim' == 'aim' and p:first 'none' == nil and p:first(false) == nil) "
      "  assert(p:first('aim', 'low') == 'aim' and p:first('stand', false) == 'stand') "
      "  assert(p:first({ 'aim', false, 'stand' }, 'low') == 'low_stand') "
      "  assert(list(p, { 'none', false, 'fire', 'aim' }) == 'fire' and list(p, {}) == '') "
      "  assert(list(p, { 'aim', 'fire' }, 'low') == 'low_fire_a low_fire_b') "
      "  assert(list(p, 'aim', 'low') == 'aim' and list(p, 'none', 'low') == '') "
      "end "
      "rig.body:prefix { 'gun' } "
      "assert(rig.body:first('aim', 'low') == 'low_aim' and list(rig, 'aim', 'low') == 'low_aim')");
}

TEST(clamp_gives_what_min_and_max_would_and_cycle_takes_a_count) {
  load_sidecar(sidecar);
  run("local values = { -math.huge, -2, -0.0, 0, 0.5, 2, 2.0, math.huge } "
      "for _, v in ipairs(values) do for _, a in ipairs(values) do for _, b in ipairs(values) do "
      "  assert(tostring(md25.clamp(v, a, b)) == tostring(math.max(a, math.min(v, b)))) "
      "end end end "
      "for count, item in pairs { [-1] = 'a', [0] = 'a', 'a', 'b', 'c', 'a' } do "
      "  assert(md25.cycle({ 'a', 'b', 'c' }, count) == item) "
      "end");
}

TEST(lone_poses_are_not_listed_as_scenes) {
  blob md2 = make_md2(4, NULL);
  for (int i = 0; i < 4; i++) name_pose(md2, i, text_of("%s%d", i < 2 ? "walk" : "die", i % 2 + 1));
  put_blob("bare.md2", md2);
  assert_true(load_character("bare.md2"));
  clear_messages();
  run("assert(table.concat(rig.body:scenes(), ' ') == 'walk die')");
}

TEST(variants_of_ever_new_names_take_no_more_memory) {
  load_sidecar(sidecar);
  run("for i = 1, 100 do state.x = state.x + 1 rig:variants(('n'):rep(2000) .. state.x) end "
      "assert(#rig:variants 'fire' == 3)");
  step_to(4);
  assert_silent();
}

TEST(the_character_answers_while_rules_load) {
  load_sidecar(sidecar);
  put_text("r.lua", "local c = require('md25').character local name = c:first { 'a', 'fire_b' } "
                    "assert(c:has 'fire' and c:duration 'fire' == 0.2 and c:part 'cape' == nil) "
                    "assert(c.body.first_scene == 0 and c:root().name == 'body') "
                    "return { update = function(rig) rig:play(c:has(name) and name) end }");
  assert_true(load_rules("r.lua"));
  steps_awake_until(1);
  assert_scene("body", "fire_b");
  assert_int_equal(steps_awake_until(2), 0);
}

TEST(a_part_keeps_a_name_that_a_question_has_too) {
  put_blob("c/a.md2", make_md2(1, NULL));
  put_text("c/character.lua", "return { parts = { { name = 'root', model = 'a.md2' }, "
                              "{ name = 'first', model = 'a.md2' } } }");
  assert_true(load_character("c"));
  clear_messages();
  run("rig.root.yaw, rig.first.yaw = 1, 2");
  assert_near(yaw_of(posed("first")->matrix), 2, 1e-4);
}

TEST(mistakes_are_named) {
  static const char *const in_a_tick[][2] = {
      {"md25.within(input.name, 1)", "takes an event or a time, not string"},
      {"md25.within(input.fire)", "the number of seconds must be a number"},
      {"md25.approach(0, 1, -1)", "a speed of 0 or more"},
      {"md25.wrap(0 / 0)", "the angle is NaN"},
      {"rig.body.scene = 'fire'", "\"scene\" cannot be set"},
      {"md25.clamp(1, 2)", "takes three numbers"},
      {"rig:first()", "first takes the name of a scene, or a list of names, not nil"},
      {"rig:variants { 'none', 2 }", "variants takes the name of a scene, or a list"},
      {"rig:first('fire', {})", "the prefix must be a name, not table"},
      {"rig.body.first({})", "call first with a colon"},
      {"rig:variants('fire')[1] = 'a'", "read-only"},
      {"rig:cue_time('fier', 'bang')", "did you mean \"fire\"?"}};
  static const char *const at_load[][2] = {{"md25.within(0, 1)", "call it from update"},
                                           {"md25.approach(0, 1, 1)", "call it from update"},
                                           {"md25.character.body:play(0)", "only answers"},
                                           {"md25.character.body.yaw = 1", "only answers"},
                                           {"md25.character:play('fire')", "unknown"}};
  load_sidecar(sidecar);
  for (int i = 0; i < COUNT(in_a_tick); i++) {
    assert_true(load_update(in_a_tick[i][0]));
    assert_false(try_step(0));
    assert_message(in_a_tick[i][1]);
  }
  for (int i = 0; i < COUNT(at_load); i++) {
    put_text("r.lua", text_of("local md25 = require 'md25' %s return {}", at_load[i][0]));
    assert_false(load_rules("r.lua"));
    assert_message(at_load[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(within_sleeps_until_its_answer_changes),
      FIXTURE_TEST(approach_goes_by_the_last_step_and_sleeps_on_arrival),
      FIXTURE_TEST(wrap_gives_the_same_direction),
      FIXTURE_TEST(results_are_the_same_awake_asleep_and_restored),
      FIXTURE_TEST(parts_and_the_rig_answer_questions),
      FIXTURE_TEST(first_and_variants_try_every_name_under_a_prefix_before_any_plain_one),
      FIXTURE_TEST(clamp_gives_what_min_and_max_would_and_cycle_takes_a_count),
      FIXTURE_TEST(lone_poses_are_not_listed_as_scenes),
      FIXTURE_TEST(variants_of_ever_new_names_take_no_more_memory),
      FIXTURE_TEST(the_character_answers_while_rules_load),
      FIXTURE_TEST(a_part_keeps_a_name_that_a_question_has_too),
      FIXTURE_TEST(mistakes_are_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
