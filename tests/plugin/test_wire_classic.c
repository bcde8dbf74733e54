// The classic wire: only scene numbers travel, so variants are what restart a shot.
#include "support/link.h"

#define SCENES                                                                                     \
  "0 1 10 1 idle\n10 8 10 1 run // @cue 4 step\n20 10 10 0 a // @cue 0 shot\n"                     \
  "20 10 10 0 b // @cue 0 shot\n20 10 10 0 c // @cue 0 shot\n1 1\n2 1\n3 1\n"

static void start(const char *update) {
  assert_true(load_sidecar(SCENES));
  assert_true(load_update(update));
  connect_link(MD25_WIRE_CLASSIC);
  step(0);
  send_snapshot();
}

static void start_firing(const char *variants) {
  start(text_of("rig.body:play('idle') rig.body:oneshot({ %s }, input.fire)", variants));
  assert_string_equal(received_cues(0), "");
}

static void fire_and_send(double time, int shots) {
  for (int i = 0; i < shots; i++) {
    signal_at("fire", time - 0.01 * (shots - i));
    step(time - 0.01 * (shots - i));
  }
  step(time);
  send_snapshot();
}

#define assert_received(time, expected)                                                            \
  assert_string_equal(blend_of(received_at("body", time)), expected)

TEST(with_variants_every_shot_restarts) {
  start_firing("'a', 'b'");
  for (int shot = 1; shot <= 20; shot++) {
    fire_and_send(shot * 0.3, 1);
    assert_received(fixture.now + 0.1, "21:1");
    assert_string_equal(received_cues(fixture.now), text_of("shot@%.3f ", fixture.now));
  }
}

TEST(without_variants_a_repeat_does_not) {
  start_firing("'a'");
  fire_and_send(0.3, 1);
  fire_and_send(0.6, 1);
  assert_int_equal(remote.last_size, 0);
  assert_received(0.7, "24:1");
  assert_string_equal(blend_of(posed_at("body", 0.69)), "21:1");
  assert_string_equal(received_cues(1), "shot@0.300 ");
}

TEST(two_shots_in_one_snapshot_cancel_with_two_variants_but_not_three) {
  for (int three = 0; three < 2; three++) {
    start_firing(three ? "'a', 'b', 'c'" : "'a', 'b'");
    fire_and_send(0.3, 1);
    fire_and_send(0.6, 2);
    assert_received(0.7, three ? "21:1" : "24:1");
  }
}

TEST(the_old_scene_plays_on_as_it_fades_and_no_rate_travels) {
  start("rig.body:play(input.a + 1, { rate = 3, fade = 1 })");
  set_number("a", 1);
  step(0.2);
  send_snapshot();
  assert_received(0.15, "11:0.5 12:0.5");
  assert_received(0.25, "12:0.25 13:0.25 20:0.25 21:0.25");
  assert_received(0.3, "21:1");
}

// DarkPlaces does the same: no start time travels.
TEST(a_late_joiner_sees_a_scene_from_its_start) {
  start("rig.body:play('a')");
  step(5);
  connect_link(MD25_WIRE_CLASSIC);
  send_snapshot();
  assert_received(5.1, "21:1");
}

TEST(a_oneshot_of_a_looping_scene_stops_at_its_end) {
  start("rig.body:play('idle') rig.body:oneshot('run', input.fire)");
  fire_and_send(0.3, 1);
  assert_received(1.2, "17:1");
}

TEST(an_interrupted_fade_does_not_jump) {
  static const int rates[] = {10, 20, 60, 144};
  seed_random(20);
  for (int i = 0; i < COUNT(rates); i++) {
    start("rig.body:play(input.a)");
    for (int tick = 1; tick < 500; tick++) {
      double now = (double)tick / rates[i], total = 0;
      md25_part before = *received_at("body", now);
      set_number("a", random_below(8));
      step(now);
      send_snapshot();
      const md25_part *after = received_at("body", now);
      assert_near(blend_difference(&before, after), 0, 0.01);
      for (int w = 0; w < after->weight_count; w++) total += after->weights[w].weight;
      assert_near(total, 1, 1e-6);
    }
  }
}

TEST(repeated_and_reordered_packets_fire_no_cue_twice) {
  start("rig.body:play('run')");
  received_cues(0);
  seed_random(21);
  remote.latency = remote.jitter = 0.15;
  remote.repeats = 0.5;
  for (int tick = 1; tick <= 400; tick++) {
    step(tick * 0.05);
    send_snapshot();
  }
  assert_string_equal(received_cues(fixture.now), fixture.cues);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(with_variants_every_shot_restarts),
      FIXTURE_TEST(without_variants_a_repeat_does_not),
      FIXTURE_TEST(two_shots_in_one_snapshot_cancel_with_two_variants_but_not_three),
      FIXTURE_TEST(the_old_scene_plays_on_as_it_fades_and_no_rate_travels),
      FIXTURE_TEST(a_late_joiner_sees_a_scene_from_its_start),
      FIXTURE_TEST(a_oneshot_of_a_looping_scene_stops_at_its_end),
      FIXTURE_TEST(an_interrupted_fade_does_not_jump),
      FIXTURE_TEST(repeated_and_reordered_packets_fire_no_cue_twice),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
