// Restoring an actor that is being sent over the wire.
#include "support/link.h"

#include <string.h>

enum { HZ = 20, SAVED_TICK = 10 };

static uint8_t saved[4096];
static int saved_size;
static char heard[sizeof fixture.cues];

static void send_and_listen(void) {
  send_snapshot();
  strncat(heard, received_cues(fixture.now), sizeof heard - strlen(heard) - 1);
}

// It fires on the 14th tick, if it is running.
static void play(int first, int last, bool running, bool sending) {
  for (int tick = first; tick <= last; tick++) {
    set_number("a", running);
    if (running && tick == 14) signal_at("fire", (double)tick / HZ);
    step((double)tick / HZ);
    if (tick == SAVED_TICK)
      saved_size = md25_actor_save(fixture.world, fixture.actor, saved, sizeof saved);
    if (sending) send_and_listen();
  }
}

static void run_until(int tick) {
  assert_true(load_sidecar("0 1 10 1 stand\n10 4 10 1 run // @cue 1 step"));
  assert_true(load_update("rig.body:play(input.a) if input.fire.count > state.x then "
                          "state.x = input.fire.count rig:cue('shot') end"));
  connect_link(MD25_WIRE_FULL);
  heard[0] = '\0';
  play(0, tick, true, true);
}

static void roll_back(void) {
  assert_true(md25_actor_restore(fixture.world, fixture.actor, saved, saved_size));
}

static void assert_ends_agree(void) {
  assert_near(blend_difference(posed("body"), received_at("body", fixture.now)), 0, 0.002);
}

TEST(a_replay_that_is_not_sent_repeats_no_cue) {
  run_until(20);
  roll_back();
  play(SAVED_TICK + 1, 20, true, false);
  play(21, 30, true, true);
  assert_string_equal(heard, "step@0.100 step@0.500 shot@0.700 step@0.900 step@1.300 ");
}

TEST(cues_that_were_undone_before_they_were_sent_never_come) {
  run_until(SAVED_TICK);
  play(SAVED_TICK + 1, 20, true, false);
  roll_back();
  play(SAVED_TICK + 1, 20, false, false);
  play(21, 30, false, true);
  assert_string_equal(heard, "step@0.100 step@0.500 ");
}

TEST(a_new_receiver_hears_nothing_of_an_abandoned_game) {
  run_until(60);
  roll_back();
  assert_int_equal(
      md25_actor_encode(fixture.world, fixture.actor, remote.mode, remote.view, -1, saved, 999),
      -1);
  connect_link(MD25_WIRE_FULL);
  heard[0] = '\0';
  play(SAVED_TICK + 1, 70, false, true);
  assert_string_equal(heard, "");
  assert_int_equal(remote.last_size, 0); // deltas have begun again
}

TEST(a_new_receiver_sees_the_replay_and_not_what_was_sent_for_that_time) {
  run_until(16);
  roll_back();
  play(SAVED_TICK + 1, 16, false, false);
  connect_link(MD25_WIRE_FULL);
  send_snapshot();
  assert_ends_agree();
}

TEST(an_old_receiver_is_right_again_as_soon_as_time_moves_on) {
  seed_random(3);
  for (int round = 0; round < 40; round++) {
    int latest = SAVED_TICK + 1 + random_below(20);
    run_until(latest);
    for (int rollbacks = 1 + random_below(3); rollbacks > 0; rollbacks--) {
      roll_back();
      play(SAVED_TICK + 1, SAVED_TICK + random_below(latest - SAVED_TICK + 1), random_below(2),
           random_below(3));
    }
    roll_back();
    bool running = random_below(2);
    play(SAVED_TICK + 1, latest, running, random_below(3));
    play(latest + 1, latest + 1, running, true);
    assert_ends_agree();
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_replay_that_is_not_sent_repeats_no_cue),
      FIXTURE_TEST(cues_that_were_undone_before_they_were_sent_never_come),
      FIXTURE_TEST(a_new_receiver_hears_nothing_of_an_abandoned_game),
      FIXTURE_TEST(a_new_receiver_sees_the_replay_and_not_what_was_sent_for_that_time),
      FIXTURE_TEST(an_old_receiver_is_right_again_as_soon_as_time_moves_on),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
