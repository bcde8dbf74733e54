// play, oneshot, their fades, and cues.
#include "support/play.h"

#include <math.h>
#include <string.h>

#define SCENES                                                                                     \
  "0 1 10 1 a\n1 1 10 1 b\n2 1 10 1 c\n3 1 10 1 d\n4 1 10 1 e\n"                                   \
  "10 8 10 1 run // @cue 0 left @cue 4 right\n"                                                    \
  "20 4 10 0 fire_a // @cue 0 shot @cue 3 done\n20 4 10 0 fire_b // @cue 0 shot @cue 3 done\n"

static void start(const char *update) {
  assert_true(load_sidecar(SCENES));
  assert_true(load_update(update));
  step(0);
}

TEST(a_new_scene_cross_fades_between_ticks_too) {
  start(
      "rig.body:play(input.a) state.x = rig.body.lerpfrac if input.b == 1 then print(state.x) end");
  assert_blend("body", "0:1");
  set_number("a", 1);
  step(1);
  assert_blend("body", "0:1");
  assert_string_equal(blend_of(posed_at("body", 1.025)), "0:0.75 1:0.25");
  set_number("b", 1);
  step(1.0625);
  assert_message("print: 0.375");
  assert_string_equal(blend_of(posed_at("body", 1.1)), "1:1");
}

TEST(the_last_call_wins_and_the_others_leave_no_trace) {
  static const char *const overruled[] = {
      "rig.body:play('b')", "rig.body:play('b') local _ = rig.body.frame",
      "rig.body:play('b', { fade = 0 }) rig.body.frame1rate = 2", "rig.body.frame = 'b'"};
  for (int i = 0; i < COUNT(overruled); i++) {
    start(text_of("if input.time > 0 then %s end rig.body:play('run')", overruled[i]));
    step_to(0.25);
    assert_blend("body", "12:0.5 13:0.5");
  }
}

TEST(a_raw_frame_overrules_an_earlier_call) {
  static const char *const writes[] = {"b.frame = 'run'", "b.frame1time = 0 b.frame = 'run'",
                                       "if b.frame == 1 then b.frame = 'run' end"};
  for (int i = 0; i < COUNT(writes); i++) {
    start(text_of("local b = rig.body b:play('b') %s", writes[i]));
    step_to(0.25);
    assert_blend("body", "12:0.5 13:0.5");
  }
}

TEST(a_new_rate_keeps_the_phase) {
  start("rig.body:play('run', input.a + 1)");
  set_number("a", 1);
  step(0.25);
  assert_blend("body", "12:0.5 13:0.5");
  set_number("a", -2);
  step(0.35);
  assert_blend("body", "14:0.5 15:0.5");
  step(0.85);
  assert_blend("body", "10:0.5 17:0.5");
}

TEST(writing_a_weight_ends_the_fade) {
  start("rig.body:play(input.a) if input.b == 1 then rig.body.lerpfrac = 0.25 end");
  set_number("a", 1);
  step(1);
  set_number("b", 1);
  step(1.05);
  assert_string_equal(blend_of(posed_at("body", 9)), "0:0.25 1:0.75");
}

TEST(a_oneshot_restarts_on_each_event_with_the_next_variant) {
  start("rig.body:play('a') rig.body.hidden = not rig.body:oneshot({ 'fire_a', 'fire_b' }, "
        "input.fire, { fade = 0 })");
  assert_null(posed("body"));
  for (int shot = 0; shot < 4; shot++) {
    signal_at("fire", 1 + shot * 0.25);
    step(1.05 + shot * 0.25);
    assert_scene("body", shot % 2 ? "fire_b" : "fire_a");
    assert_blend("body", "20:0.5 21:0.5");
  }
  signal_at("fire", 1.85);
  signal_at("fire", 1.9); // two in one tick come round to the same variant
  step(2);
  assert_scene("body", "fire_b");
  assert_blend("body", "21:1");
  step(2.29);
  assert_blend("body", "23:1");
  step(2.3);
  assert_null(posed("body"));
}

TEST(a_negative_rate_plays_a_oneshot_from_its_end) {
  start("rig.body:oneshot('fire_a', input.fire, -1)");
  signal_at("fire", 1);
  step_to(1.2);
  assert_blend("body", "21:1");
  step_to(2);
  assert_string_equal(fixture.cues, "done@1.000 shot@1.300 ");
}

TEST(a_oneshot_ends_with_its_last_pose_whatever_its_rates) {
  start("rig.body:play('a') rig.body:oneshot('fire_a', input.fire, { rate = input.a, fade = 0 })");
  set_number("a", 0.5);
  signal_at("fire", 1);
  step(1.4);
  set_number("a", 2); // two poses are left, which now take 0.1 s
  step(1.4);
  step(1.45);
  assert_blend("body", "23:1");
  set_number("a", 1);
  step(1.475);
  step(1.52);
  assert_scene("body", "fire_a");
  step(1.53);
  assert_scene("body", "a");
  set_number("a", 0.1);
  step(1.6);
  assert_scene("body", "a");
}

static void weights_by_pose(const md25_part *part, double weights[64]) {
  memset(weights, 0, 64 * sizeof *weights);
  for (int i = 0; i < part->weight_count; i++)
    weights[part->weights[i].pose] = part->weights[i].weight;
}

// Changes come at least a third of a fade apart, so the three spare slots always suffice.
TEST(an_interrupted_fade_does_not_jump) {
  start("rig.body:play(input.a)");
  seed_random(6);
  int interrupted = 0;
  for (int change = 0; change < 2000; change++) {
    double now = fixture.now + random_between(0.034, 0.12), before[64], after[64], total = 0;
    weights_by_pose(posed_at("body", now), before);
    set_number("a", random_below(6));
    step(now);
    weights_by_pose(posed("body"), after);
    interrupted += posed("body")->slot_weights[2] > 0;
    for (int pose = 0; pose < 64; pose++) {
      assert_near(after[pose], before[pose], 1e-6);
      total += after[pose];
    }
    assert_near(total, 1, 1e-6);
  }
  assert_true(interrupted > 500);
}

TEST(weights_total_1_when_the_slots_run_out) {
  start("rig.body:play(input.a, { fade = input.b })");
  seed_random(7);
  for (int change = 0; change < 2000; change++) {
    set_number("a", random_below(8));
    set_number("b", random_below(4) * 0.1);
    step(fixture.now + random_between(0, 0.03));
    const md25_part *body = posed_at("body", fixture.now + random_between(0, 0.1));
    double total = 0;
    for (int i = 0; i < body->weight_count; i++) total += body->weights[i].weight;
    assert_near(total, 1, 1e-6);
  }
}

TEST(the_tick_rate_does_not_change_a_shot) {
  static const int rates[] = {10, 20, 60, 1000};
  for (int i = 0; i < COUNT(rates); i++) {
    start("rig.body:play('a') rig.body:oneshot('fire_a', input.fire)");
    for (int tick = 1; tick <= rates[i] * 3 / 10; tick++) {
      if ((tick - 1) * 1000 < 225 * rates[i] && tick * 1000 >= 225 * rates[i])
        signal_at("fire", 0.225);
      step((double)tick / rates[i]);
    }
    assert_blend("body", "0:0.25 20:0.188 21:0.562");
  }
}

TEST(the_tick_rate_does_not_change_what_follows_a_shot) {
  static const int rates[] = {10, 20, 60, 1000};
  for (int i = 0; i < COUNT(rates); i++) {
    start("rig.body:play('run') rig.body:oneshot('fire_a', input.fire)");
    signal_at("fire", 0.025);
    for (int tick = 1; tick <= rates[i] / 2; tick++) step(fmax(0.025, (double)tick / rates[i]));
    assert_blend("body", "10:0.188 11:0.562 23:0.25");
  }
}

TEST(one_part_leaving_a_whole_scene_takes_the_other_along) {
  put_split_character("p");
  load_character("p");
  load_update("if input.a == 0 then rig.legs:play('crouch') elseif input.a == 1 then "
              "rig.torso:play('crawl') "
              "else rig.torso:play('reload') end");
  step(0);
  set_number("a", 1);
  step_to(1);
  assert_scene("legs", "crawl");
  set_number("a", 2);
  step_to(1.06);
  assert_scene("legs", "crouch");
  assert_near(posed("legs")->slot_weights[1], 0.5, 1e-6);
  assert_near(posed("torso")->slot_weights[1], 0.5, 1e-6);
}

// A read applies the calls so far, and the later calls must undo just what they overrule.
TEST(reading_a_slot_between_calls_changes_no_result) {
  static uint64_t digests[2][3000];
  put_split_character("p");
  load_character("p");
  for (int reads = 0; reads < 2; reads++) {
    assert_true(load_update(
        text_of("for _ = 1, math.random(0, 4) do "
                "  local p = math.random(2) == 1 and rig.legs or rig.torso "
                "  local scenes, stays = p:scenes(), math.random(2) == 1 "
                "  local scene = scenes[stays and 1 or math.random(#scenes)] "
                "  p:play(scene, { rate = math.random(2), fade = math.random(0, 2) / 10 }) "
                "  if %d == 1 then local _ = p.frame end "
                "end",
                reads)));
    for (int i = 0; i < COUNT(digests[0]); i++) {
      step(i / 30.0);
      digests[reads][i] = digest_of_step();
    }
  }
  assert_memory_equal(digests[0], digests[1], sizeof digests[0]);
}

// ---- Cues --------------------------------------------------------------------------------------

TEST(a_cue_fires_once_a_pass_at_any_tick_rate) {
  seed_random(8);
  for (int round = 0; round < 60; round++) {
    start("rig.body:play('run')");
    double longest = round % 3 == 0 ? 0.01 : round % 3 == 1 ? 0.3 : 3;
    while (fixture.now < 2)
      step(fmin(2, fixture.now + (round < 3 ? 0.1 : random_between(0, longest))));
    assert_string_equal(fixture.cues,
                        "left@0.000 right@0.400 left@0.800 right@1.200 left@1.600 right@2.000 ");
  }
}

TEST(cues_follow_the_rate_both_ways) {
  start("rig.body:play('run', input.a + 1)");
  set_number("a", 1);
  step(0.2);
  step_to(0.5); // at pose 8 now, which is 0
  set_number("a", -2);
  step(0.5);
  step_to(1.4);
  assert_string_equal(fixture.cues, "left@0.000 right@0.300 left@0.500 right@0.900 left@1.300 ");
}

TEST(a_cue_comes_only_from_the_scene_in_frame) {
  start("rig.body:play('run') rig.body:oneshot({ 'fire_a', 'fire_b' }, input.fire)");
  signal_at("fire", 0.45);
  step(0.5);
  signal_at("fire", 0.7);
  step_to(1.05);
  assert_string_equal(fixture.cues, "left@0.000 right@0.400 shot@0.450 shot@0.700 done@1.000 ");
}

TEST(a_oneshot_that_is_taken_up_again_repeats_no_cue) {
  start("rig.body:oneshot('fire_a', input.fire) if input.a == 1 then rig.body:play('b') end");
  signal_at("fire", 0.01);
  step(0.05);
  set_number("a", 1);
  step(0.1);
  set_number("a", 0);
  step_to(1);
  assert_string_equal(fixture.cues, "shot@0.010 done@0.310 ");
}

TEST(a_scene_that_carries_on_for_a_oneshot_repeats_no_cue) {
  start("rig.body:oneshot(input.a == 0 and 'fire_a' or 'fire_b', input.fire)");
  signal_at("fire", 1);
  for (int tick = 0; tick < 8; tick++) {
    set_number("a", tick % 2);
    step(1 + tick * 0.05);
  }
  assert_string_equal(fixture.cues, "shot@1.000 done@1.300 ");
}

TEST(raw_fields_fire_cues_too) {
  start("local b = rig.body b.frame, b.frame1rate, b.frame1pos = 'run', 0, input.a");
  set_number("a", 3);
  step(1);
  set_number("a", 5);
  step(2);
  step(3);
  assert_string_equal(fixture.cues, "left@0.000 right@2.000 ");
}

TEST(followers_repeat_no_cue_and_rules_raise_their_own) {
  put_split_character("p");
  load_character("p");
  load_update("rig.torso:play('throw') if input.time == 0.5 then rig:cue('a\\tb') end");
  step(0);
  step(0.5);
  assert_string_equal(fixture.cues, "release@0.400 a b@0.500 ");
  assert_string_equal(md25_world_cue(fixture.world, 0)->part, "torso");
  assert_null(md25_world_cue(fixture.world, 1)->part);
}

TEST(latest_names_the_last_event_and_a_tie_goes_to_the_later_name) {
  start("print(require('md25').latest(input, input.a == 0 and { 'fire', 'hit' } or { 'fire', 'b' "
        "}))");
  clear_messages();
  signal_at("hit", 0.25);
  signal_at("fire", 0.5);
  step(1);
  assert_message("print: fire 0.5");
  signal_at("hit", 1.5);
  signal_at("fire", 1.5);
  step(2);
  assert_message("print: hit 1.5");
  set_number("a", 1);
  assert_false(try_step(3));
  assert_message("\"b\"");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_new_scene_cross_fades_between_ticks_too),
      FIXTURE_TEST(the_last_call_wins_and_the_others_leave_no_trace),
      FIXTURE_TEST(a_raw_frame_overrules_an_earlier_call),
      FIXTURE_TEST(a_new_rate_keeps_the_phase),
      FIXTURE_TEST(writing_a_weight_ends_the_fade),
      FIXTURE_TEST(a_oneshot_restarts_on_each_event_with_the_next_variant),
      FIXTURE_TEST(a_negative_rate_plays_a_oneshot_from_its_end),
      FIXTURE_TEST(a_oneshot_ends_with_its_last_pose_whatever_its_rates),
      FIXTURE_TEST(an_interrupted_fade_does_not_jump),
      FIXTURE_TEST(weights_total_1_when_the_slots_run_out),
      FIXTURE_TEST(the_tick_rate_does_not_change_a_shot),
      FIXTURE_TEST(the_tick_rate_does_not_change_what_follows_a_shot),
      FIXTURE_TEST(one_part_leaving_a_whole_scene_takes_the_other_along),
      FIXTURE_TEST(reading_a_slot_between_calls_changes_no_result),
      FIXTURE_TEST(a_cue_fires_once_a_pass_at_any_tick_rate),
      FIXTURE_TEST(cues_follow_the_rate_both_ways),
      FIXTURE_TEST(a_cue_comes_only_from_the_scene_in_frame),
      FIXTURE_TEST(a_oneshot_that_is_taken_up_again_repeats_no_cue),
      FIXTURE_TEST(a_scene_that_carries_on_for_a_oneshot_repeats_no_cue),
      FIXTURE_TEST(raw_fields_fire_cues_too),
      FIXTURE_TEST(latest_names_the_last_event_and_a_tie_goes_to_the_later_name),
      FIXTURE_TEST(followers_repeat_no_cue_and_rules_raise_their_own),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
