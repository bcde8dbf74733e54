// A host's clock may go back, as on a change of map, and may be very large.
#include "support/link.h"
#include "support/play.h"

#include <string.h>

enum { STEPS = 400, JUMP_EVERY = 90 };

// What a step showed, with times counted back from the step's own.
typedef struct sample {
  md25_part parts[2];
  int cue_count;
  double cue_ages;
} sample;

static sample take_sample(void) {
  static md25_pose pose = {.size = sizeof pose};
  assert_true(md25_actor_pose(fixture.world, fixture.actor, fixture.now, MD25_THIRD_PERSON, &pose));
  sample taken = {.parts = {pose.parts[0], pose.parts[pose.part_count > 1]}};
  for (const md25_cue *cue; (cue = md25_world_cue(fixture.world, taken.cue_count));
       taken.cue_count++)
    taken.cue_ages += fixture.now - cue->time;
  return taken;
}

// Plays at random. Now and then a step comes 1 ms after the last, and if `jumps` the host's clock
// goes back there instead.
static void play(uint32_t seed, bool jumps, sample samples[STEPS]) {
  static const double jump_lengths[] = {4000, 0.03, 2.5, 70};
  seed_random(seed);
  step(4000);
  for (int i = 0; i < STEPS; i++) {
    bool at_jump = i % JUMP_EVERY == JUMP_EVERY - 1;
    double length = random_between(0.01, 0.06);
    fixture.now += at_jump ? 0.001 : length;
    if (at_jump && jumps) fixture.now -= jump_lengths[i / JUMP_EVERY];
    double now = fixture.now;
    fixture.now -= 0.005; // so that no event is later than the step
    if (at_jump || random_below(4) == 0) change_any_input();
    step(now);
    samples[i] = take_sample();
  }
}

TEST(stock_rules_play_on_as_if_the_clock_had_not_gone_back) {
  static sample steady[STEPS], jumping[STEPS];
  for (uint32_t seed = 0; seed < 3 * STOCK_PLAYER_COUNT; seed++) {
    load_stock_player((int)(seed % STOCK_PLAYER_COUNT), "");
    play(seed + 1, false, steady);
    load_stock_player((int)(seed % STOCK_PLAYER_COUNT), "");
    play(seed + 1, true, jumping);
    for (int i = 0; i < STEPS; i++) {
      assert_int_equal(jumping[i].cue_count, steady[i].cue_count);
      assert_near(jumping[i].cue_ages, steady[i].cue_ages, 1e-6);
      for (int k = 0; k < 2; k++)
        assert_near(blend_difference(&jumping[i].parts[k], &steady[i].parts[k]), 0, 1e-3);
    }
    assert_silent();
  }
}

static void load_gunner(void) {
  assert_true(load_sidecar("0 8 10 1 stand\n8 4 20 0 shot // @cue 1 bang"));
  assert_true(load_update("rig.body:play('stand') rig.body:oneshot('shot', input.fire)"));
}

TEST(a_time_that_rules_keep_in_their_state_stays_right) {
  assert_true(load_sidecar("0 8"));
  assert_true(load_update("if input.time >= state.x then state.x = input.time + 0.5 "
                          "rig:cue('beat') end"));
  step(1000);
  step(1000.25);
  fixture.cues[0] = '\0';
  for (int i = 0; i <= 4; i++) step(i / 4.0);
  assert_string_equal(fixture.cues, "beat@0.250 beat@0.750 ");
}

TEST(an_event_just_before_the_jump_counts_on_either_clock) {
  static const double times[] = {0, 1000.02};
  for (int i = 0; i < COUNT(times); i++) {
    load_gunner();
    for (int k = 9; k >= 0; k--) step(1000 - k / 20.0);
    signal_at("fire", times[i]);
    step(0);
    assert_near(md25_actor_inspect(fixture.world, fixture.actor, 0, 0)->slots[0].start, 0, 1e-9);
    step_to(1);
    assert_string_equal(fixture.cues, "bang@0.050 ");
  }
}

TEST(an_event_that_is_a_little_ahead_of_the_new_clock_still_comes) {
  load_gunner();
  step(1000);
  signal_at("fire", 0.2);
  step(0);
  step_to(1);
  assert_string_equal(fixture.cues, "bang@0.250 ");
}

TEST(an_actor_whose_first_step_is_the_jump_does_not_wait_for_the_old_clock) {
  load_gunner();
  step(1000);
  fixture.actor = md25_actor_create(fixture.world, fixture.rules, 2);
  signal_at("fire", 1000);
  step(0);
  step_to(1);
  assert_string_equal(fixture.cues, "bang@0.050 ");
  assert_scene("body", "stand");
}

TEST(saving_and_reloading_keep_the_actors_clock) {
  uint8_t saved[2048];
  load_gunner();
  step(1000);
  step(0);
  signal_at("fire", 0.01);
  step(0.02);
  int size = md25_actor_save(fixture.world, fixture.actor, saved, sizeof saved);
  assert_true(load_rules("r.lua"));
  assert_true(md25_actor_restore(fixture.world, fixture.actor, saved, size));
  step(0.04);
  assert_true(md25_world_reload(fixture.world, fixture.character, fixture.character));
  step_to(1);
  assert_string_equal(fixture.cues, "bang@0.060 ");
}

TEST(replaying_one_actor_does_not_hurry_the_others) {
  uint8_t saved[2048];
  load_gunner();
  md25_actor replayed = md25_actor_create(fixture.world, fixture.rules, 2);
  step(0);
  int size = md25_actor_save(fixture.world, replayed, saved, sizeof saved);
  step_to(0.3);
  assert_true(md25_actor_restore(fixture.world, replayed, saved, size));
  step(0.1);
  step(0.3);
  assert_blend("body", "3:1");
}

// ---- At a receiver -----------------------------------------------------------------------------

// Steps and sends for a second, with a shot halfway. Returns the cues that the receiver gave.
static const char *send_a_second(double from) {
  static char heard[256];
  heard[0] = '\0';
  for (int i = 0; i < 20; i++) {
    if (i == 10) signal_at("fire", from + 0.5);
    step(from + i / 20.0);
    packet sent = encode_against(remote.acknowledged);
    assert_int_equal(read_packet(&sent), MD25_ACCEPTED);
    remote.acknowledged = sent.time;
    strncat(heard, received_cues(fixture.now), sizeof heard - strlen(heard) - 1);
    assert_string_equal(received_at("body", fixture.now)->scene->name, posed("body")->scene->name);
    if (remote.mode == MD25_WIRE_FULL)
      assert_near(blend_difference(posed("body"), received_at("body", fixture.now)), 0, 0.002);
  }
  return heard;
}

TEST(a_receiver_follows_the_clock_back_and_refuses_what_comes_late_from_before) {
  for (md25_wire_mode mode = MD25_WIRE_FULL; mode <= MD25_WIRE_CLASSIC; mode++) {
    load_gunner();
    connect_link(mode);
    assert_string_equal(send_a_second(1000), "bang@1000.550 ");
    step(1001);
    packet late_whole = encode_against(-1), late_delta = encode_against(remote.acknowledged);
    assert_string_equal(send_a_second(0), "bang@0.550 ");
    assert_int_equal(read_packet(&late_whole), MD25_STALE);
    assert_int_not_equal(read_packet(&late_delta), MD25_ACCEPTED);
    packet repeated = encode_against(-1);
    assert_string_equal(send_a_second(0.75), "bang@1.300 ");
    assert_int_equal(read_packet(&repeated), MD25_STALE);
  }
}

TEST(cues_that_were_never_sent_do_not_come_when_the_new_clock_reaches_their_time) {
  load_gunner();
  connect_link(MD25_WIRE_FULL);
  send_a_second(0);
  signal_at("fire", 2.2); // while the actor is out of the receiver's sight
  step(2.3);
  step(0);
  assert_string_equal(send_a_second(1.5), "bang@2.050 ");
}

TEST(a_receiver_follows_the_loading_of_a_saved_game) {
  uint8_t saved[2048];
  load_gunner();
  connect_link(MD25_WIRE_FULL);
  send_a_second(10);
  int size = md25_actor_save(fixture.world, fixture.actor, saved, sizeof saved);
  send_a_second(500);
  assert_true(md25_actor_restore(fixture.world, fixture.actor, saved, size));
  assert_string_equal(send_a_second(11), "bang@11.550 ");
}

TEST(a_long_loop_does_not_drift_at_a_receiver) {
  static const char *const rules[] = {
      "rig.body:play(0, { start = 0, rate = 0.9 })",
      "rig.body:play(0, { start = 0, rate = -1.37 })",
      "rig.body:play(1, { start = 0, rate = input.a > 0 and 2 or 1 })",
      "rig.body:play(1, { start = 0, rate = 0.3 + input.a })",
      "rig.body.frame2, rig.body.lerpfrac, rig.body.frame2rate = 1, 0.5, 0.7",
  };
  static const double times[] = {1, 200, 3600, 86400, 30 * 86400, 1.8e9};
  assert_true(load_sidecar("0 7 13 1 run\n10 9 15 1 spin // @tail 5"));
  for (int i = 0; i < COUNT(rules); i++) {
    assert_true(load_update(rules[i]));
    connect_link(MD25_WIRE_FULL);
    for (int k = 0; k < 3 * COUNT(times); k++) {
      set_number("a", k % 3 == 2);
      double time = times[k / 3];
      step(time + k % 3 * 41.3);
      send_snapshot();
      assert_near(blend_difference(posed("body"), received_at("body", fixture.now)), 0, 0.004);
    }
  }
}

TEST(a_steady_loop_still_costs_almost_nothing_and_each_cue_comes_once) {
  assert_true(load_sidecar("0 8 10 1 run // @cue 3 step"));
  assert_true(load_update("rig.body:play('run', { start = 0, rate = 0.9 })"));
  connect_link(MD25_WIRE_FULL);
  int records = 0, sent = 0, heard = 0;
  for (int i = 0; i < 4000; i++) {
    fixture.cues[0] = '\0';
    step(i / 10.0 + 0.013);
    send_snapshot();
    records += remote.last_size > 0;
    sent += md25_world_cue(fixture.world, 0) != NULL;
    while (md25_receiver_cue(remote.receiver, fixture.now + 0.001)) heard++;
  }
  assert_int_equal(sent, 450); // 400 s at 9 poses a second, in loops of 8
  assert_int_equal(heard, sent);
  assert_in_range(records, 1, 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(stock_rules_play_on_as_if_the_clock_had_not_gone_back),
      FIXTURE_TEST(a_time_that_rules_keep_in_their_state_stays_right),
      FIXTURE_TEST(an_event_just_before_the_jump_counts_on_either_clock),
      FIXTURE_TEST(an_event_that_is_a_little_ahead_of_the_new_clock_still_comes),
      FIXTURE_TEST(an_actor_whose_first_step_is_the_jump_does_not_wait_for_the_old_clock),
      FIXTURE_TEST(saving_and_reloading_keep_the_actors_clock),
      FIXTURE_TEST(replaying_one_actor_does_not_hurry_the_others),
      FIXTURE_TEST(a_receiver_follows_the_clock_back_and_refuses_what_comes_late_from_before),
      FIXTURE_TEST(cues_that_were_never_sent_do_not_come_when_the_new_clock_reaches_their_time),
      FIXTURE_TEST(a_receiver_follows_the_loading_of_a_saved_game),
      FIXTURE_TEST(a_long_loop_does_not_drift_at_a_receiver),
      FIXTURE_TEST(a_steady_loop_still_costs_almost_nothing_and_each_cue_comes_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
