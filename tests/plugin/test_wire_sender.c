// What a sender remembers: the same records asleep and awake, against any baseline, in little
// memory.
#include "support/demo.h"
#include "support/link.h"
#include "support/play.h"

#include <string.h>

enum { REMEMBERED = 32, STEPS = 400 };

static void assert_same_record(const packet *a, const packet *b) {
  assert_int_equal(a->size, b->size);
  assert_memory_equal(a->bytes, b->bytes, (size_t)a->size);
}

// Random play, with long gaps now and then, in which loops grow old enough to be given new starts.
static void play_on(void) {
  if (random_below(12) == 0) change_any_input();
  step(fixture.now + (random_below(10) ? random_between(0.01, 0.06) : random_between(0, 25)));
  md25_bone_control nod = {.size = sizeof nod, .angles = {0, (float)random_below(30), 0}};
  if (random_below(20) == 0) md25_actor_control(fixture.world, fixture.actor, &nod);
}

// A receiver that is given a delta must show exactly what one does that is given the actor whole.
static void assert_delta_gives_whole(const packet *baseline, const packet *whole) {
  static md25_pose poses[2] = {{.size = sizeof(md25_pose)}, {.size = sizeof(md25_pose)}};
  packet delta = encode_against(baseline->time);
  for (int i = 0; i < 2; i++) {
    connect_link(MD25_WIRE_FULL);
    if (i == 0) assert_int_equal(read_packet(baseline), MD25_ACCEPTED);
    assert_int_equal(read_packet(i == 0 ? &delta : whole), MD25_ACCEPTED);
    assert_true(md25_receiver_pose(remote.receiver, fixture.now + 1e-3, remote.view, &poses[i]));
  }
  assert_int_equal(poses[0].part_count, poses[1].part_count);
  for (int i = 0; i < poses[0].part_count; i++) {
    const md25_part *a = &poses[0].parts[i], *b = &poses[1].parts[i];
    assert_true(a->mesh == b->mesh && blend_difference(a, b) == 0);
    assert_memory_equal(a->matrix, b->matrix, sizeof a->matrix);
    if (a->bones)
      assert_memory_equal(a->bones, b->bones, (size_t)a->mesh->bone_count * sizeof *a->bones);
  }
}

TEST(any_remembered_record_serves_as_a_baseline) {
  static packet whole[STEPS];
  for (int player = 0; player < STOCK_PLAYER_COUNT; player++) {
    load_stock_player(player, "");
    connect_link(MD25_WIRE_FULL);
    seed_random((uint32_t)player + 1);
    for (int i = 0; i < STEPS; i++) {
      play_on();
      whole[i] = encode_against(-1);
      if (i < REMEMBERED) continue;
      assert_delta_gives_whole(&whole[i - 1 - random_below(REMEMBERED - 1)], &whole[i]);
      packet too_old = encode_against(whole[i - REMEMBERED].time);
      assert_same_record(&too_old, &whole[i]);
    }
  }
}

// A sender does not look at an actor that sleeps. Rules that read the time never do.
TEST(an_actor_sends_the_same_asleep_and_awake) {
  static packet asleep[STEPS];
  for (int round = 0; round < 2 * STOCK_PLAYER_COUNT; round++) {
    bool awake = round % 2;
    load_stock_player(round / 2, awake ? "local _ = input.time" : "");
    connect_link(MD25_WIRE_FULL);
    seed_random((uint32_t)round / 2 + 1);
    int slept = 0;
    for (int i = 0; i < STEPS; i++) {
      play_on();
      slept += md25_world_awake(fixture.world) == 0;
      packet sent = encode_against(i > 2 ? asleep[i - 3].time : -1);
      if (!awake) asleep[i] = sent;
      assert_same_record(&sent, &asleep[i]);
    }
    assert_true(awake ? slept == 0 : slept > STEPS / 10);
  }
}

TEST(an_old_loop_gets_its_new_start_while_the_actor_sleeps) {
  assert_true(load_sidecar("0 8 10 1 run\n"));
  assert_true(load_update("rig.body:play('run', { rate = 1.1 })"));
  connect_link(MD25_WIRE_FULL);
  for (int second = 0; second < 300; second++) {
    step(second);
    assert_int_equal(encode_against(second - 1).size > 0, second % 64 == 0 && second != 64);
  }
}

static void fight_for_a_step(int tick) {
  set_number("yaw", tick * 3);
  set_number("pitch", tick % 80 - 40);
  set_number("forward", 200 + tick % 100);
  if (tick % 20 == 0) signal_at("fire", tick / 60.0);
  step(tick / 60.0);
}

TEST(a_sender_keeps_little_and_does_not_grow) {
  start_demo();
  connect_link(MD25_WIRE_FULL);
  size_t kept = 0;
  for (int tick = 1; tick < 2000; tick++) {
    fight_for_a_step(tick);
    size_t before = bytes_allocated;
    encode_against((tick - 1) / 60.0);
    kept += bytes_allocated - before;
    assert_in_range(kept, 1, tick == 1 ? 12000 : 20000);
  }
}

TEST(a_record_that_finds_no_memory_is_refused_and_the_next_is_right) {
  start_demo();
  connect_link(MD25_WIRE_FULL);
  packet baseline = encode_against(-1);
  int refusals = 0;
  for (int tick = 1; tick < REMEMBERED; tick++) {
    fight_for_a_step(tick);
    uint8_t bytes[MAX_RECORD];
    refuse_only_allocation = allocations_made;
    int size = md25_actor_encode(fixture.world, fixture.actor, remote.mode, remote.view, -1, bytes,
                                 sizeof bytes);
    refuse_only_allocation = -1;
    if (size < 0) assert_message("out of memory");
    refusals += size < 0;
    packet whole = encode_against(-1);
    assert_delta_gives_whole(&baseline, &whole);
  }
  assert_true(refusals > 2);
}

TEST(a_record_of_cues_alone_that_does_not_fit_is_not_called_empty) {
  assert_true(load_sidecar("0 8 10 1 run\n"));
  assert_true(load_update("if input.time > 0 then rig:cue('bang') end"));
  connect_link(MD25_WIRE_FULL);
  step(0);
  encode_against(-1);
  step(1);
  uint8_t bytes[MAX_RECORD];
  for (int room = 0, size = encode_against(0).size; room <= size; room++) {
    assert_int_equal(
        md25_actor_encode(fixture.world, fixture.actor, remote.mode, remote.view, 0, bytes, room),
        room < size ? -1 : size);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(any_remembered_record_serves_as_a_baseline),
      FIXTURE_TEST(an_actor_sends_the_same_asleep_and_awake),
      FIXTURE_TEST(an_old_loop_gets_its_new_start_while_the_actor_sleeps),
      FIXTURE_TEST(a_sender_keeps_little_and_does_not_grow),
      FIXTURE_TEST(a_record_that_finds_no_memory_is_refused_and_the_next_is_right),
      FIXTURE_TEST(a_record_of_cues_alone_that_does_not_fit_is_not_called_empty)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
