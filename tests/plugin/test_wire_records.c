// Records as bytes: their size, and what a receiver refuses.
#include "support/demo.h"
#include "support/link.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void start(md25_wire_mode mode) {
  start_demo();
  connect_link(mode);
  send_snapshot();
}

// ---- Size --------------------------------------------------------------------------------------

TEST(nothing_is_sent_while_nothing_changes) {
  for (int round = 0; round < 4; round++) {
    start(round < 2 ? MD25_WIRE_FULL : MD25_WIRE_CLASSIC);
    set_number("forward", round % 2 ? 237 : 0);
    remote.latency = 0.1;
    for (int tick = 1; tick < 400; tick++) {
      step(tick / 20.0);
      send_snapshot();
      if (tick > 10) assert_int_equal(remote.last_size, 0);
    }
    assert_true(blend_difference(posed("legs"), received_at("legs", fixture.now)) < 0.01 ||
                round == 3);
  }
}

static double average_in_firefight(double latency, double phase) {
  start(MD25_WIRE_FULL);
  remote.latency = latency;
  set_number("forward", 300);
  int bytes = 0;
  for (int tick = 1; tick <= 1200; tick++) {
    if (tick % 12 == 1) signal_at("fire", (tick - phase) / 60);
    set_number("yaw", tick * 1.5);
    set_number("pitch", 80 * sin(tick / 40.0));
    step(tick / 60.0);
    deliver();
    if (tick % 3 == 0) send_snapshot();
    if (tick % 3 == 0) bytes += remote.last_size;
  }
  return bytes / 400.0;
}

TEST(a_firefight_averages_at_most_12_bytes) {
  for (int round = 0; round < 4; round++) {
    double average = average_in_firefight(round < 2 ? 0.1 : 0.11, round % 2 ? 0.37 : 0);
    print_message("%.2f bytes a snapshot\n", average);
    assert_true(average > 4 && average <= 12);
  }
}

// Every number is as awkward as rules can make it, and the cues are long and many.
#define EXTREMES                                                                                   \
  "local function any() return (math.random() - 0.5) * 10 ^ math.random(-2, 15) end "              \
  "for _, p in pairs(rig) do p.yaw, p.pitch, p.roll = any(), any(), any() "                        \
  "if p.first_scene then p.aim = any() for i, f in ipairs { '', '2', '3', '4' } do "               \
  "p['frame' .. f], p['frame' .. i .. 'time'] = math.random(0, 2), any() "                         \
  "p['frame' .. i .. 'rate'], p['frame' .. i .. 'pos'] = any(), any() end "                        \
  "p.lerpfrac, p.lerpfrac3, p.lerpfrac4 = any(), any(), any() end end "                            \
  "for _ = 1, input.a do rig:cue(('x'):rep(63)) end"

TEST(no_record_is_over_the_stated_size) {
  start_demo();
  load_update(EXTREMES);
  connect_link(MD25_WIRE_FULL);
  remote.view = MD25_FIRST_PERSON;
  remote.latency = 0.1;
  seed_random(27);
  int largest = 0, limit = md25_character_wire(fixture.character)->max_record_size;
  for (int tick = 0; tick < 300; tick++) {
    set_number("a", random_below(2) * 100);
    step(tick / 20.0);
    send_snapshot(); // which checks the size, and that it is accepted
    if (remote.last_size > largest) largest = remote.last_size;
    if (remote.newest >= 0) assert_non_null(received_at("arms", fixture.now - 0.12));
  }
  assert_in_range(largest, limit - 80, limit);

  uint8_t small[4];
  assert_int_equal(md25_actor_encode(fixture.world, fixture.actor, remote.mode, remote.view, -1,
                                     small, sizeof small),
                   -1);
}

TEST(scene_numbers_go_past_255) {
  static char sidecar[40000];
  for (int i = 0, used = 0; i < 5000; i++) used += sprintf(sidecar + used, "%d 1\n", i % 61);
  for (int mode = MD25_WIRE_FULL; mode <= MD25_WIRE_CLASSIC; mode++) {
    load_sidecar(sidecar);
    load_update("rig.body.frame = input.a");
    connect_link((md25_wire_mode)mode);
    for (int number = 0; number < 5000; number += 256) {
      set_number("a", number);
      step(number);
      send_snapshot();
      assert_int_equal(received_at("body", number + 1)->frames[0], number);
      assert_string_equal(blend_of(received_at("body", number + 1)), text_of("%d:1", number % 61));
    }
  }
}

TEST(a_clock_of_any_origin_serves) {
  static const double origins[] = {-500, 86400 * 365.0, 1.8e9};
  for (int i = 0; i < COUNT(origins); i++) {
    load_character(DEMO_DIR);
    load_rules(NULL);
    connect_link(MD25_WIRE_FULL);
    remote.acknowledged = remote.newest = origins[i] - 1;
    set_number("forward", 280);
    for (int tick = 0; tick < 100; tick++) {
      step(origins[i] + tick / 144.0);
      send_snapshot();
      assert_near(blend_difference(posed("legs"), received_at("legs", fixture.now)), 0, 0.01);
    }
  }
}

// ---- Refusals ----------------------------------------------------------------------------------

// A whole record, and one against the receiver's first, with a shot and a turn in them.
static void make_records(md25_wire_mode mode, packet records[2]) {
  start(mode);
  received_cues(0);
  set_number("yaw", 77);
  signal_at("fire", 0.01);
  step(0.05);
  records[0] = encode_against(-1);
  records[1] = encode_against(0);
}

static void assert_refused(packet p) {
  uint8_t *exact = malloc((size_t)p.size); // so that reading past the end shows
  memcpy(exact, p.bytes, (size_t)p.size);
  assert_int_not_equal(md25_receiver_read(remote.receiver, p.time, p.acknowledged, exact, p.size),
                       MD25_ACCEPTED);
  free(exact);
}

static void assert_unchanged_until(const packet *good) {
  assert_string_equal(blend_of(received_at("torso", 1)), "8:1");
  assert_string_equal(received_cues(1), "");
  assert_int_equal(read_packet(good), MD25_ACCEPTED);
  assert_string_equal(received_at("torso", 1)->scene->name, "fire_a");
  assert_int_equal(read_packet(good), MD25_STALE);
}

TEST(a_record_that_is_cut_padded_altered_or_mistimed_changes_nothing) {
  for (int round = 0; round < 4; round++) {
    packet records[2];
    make_records(round < 2 ? MD25_WIRE_FULL : MD25_WIRE_CLASSIC, records);
    const packet good = records[round % 2];
    packet bad = good;
    for (bad.size = 1; bad.size < MAX_RECORD; bad.size++) {
      if (bad.size != good.size) assert_refused(bad);
    }
    for (int bit = 0; bit < good.size * 8; bit++) {
      bad = good;
      bad.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
      assert_refused(bad);
    }
    static const double times[] = {0.06, 0, -1, 1e300, NAN, INFINITY};
    for (int i = 0; i < COUNT(times); i++) {
      bad = good;
      bad.time = times[i];
      assert_refused(bad);
    }
    assert_int_equal(md25_receiver_read(remote.receiver, 0.05, 0.02, NULL, 0), MD25_NO_BASELINE);
    assert_int_equal(md25_receiver_read(remote.receiver, 0.05, 0, good.bytes, -1), MD25_DAMAGED);
    assert_unchanged_until(&good);
  }
}

TEST(random_bytes_change_nothing) {
  packet records[2], noise = {.time = 0.05};
  make_records(MD25_WIRE_FULL, records);
  seed_random(28);
  for (int round = 0; round < 100000; round++) {
    noise.size = 1 + random_below(40);
    for (int i = 0; i < noise.size; i++) noise.bytes[i] = (uint8_t)random_below(256);
    assert_refused(noise);
  }
  assert_unchanged_until(&records[1]);
}

// The check of a whole record, worked out from docs/wire.md.
static void seal(packet *p) {
  uint64_t units = (uint64_t)llround(p->time * 12000);
  unsigned check = 0xFFFF;
  for (int i = -6; i < p->size; i++) {
    check ^= (i < 2 ? (unsigned)(units >> 8 * (i + 6)) & 0xFF : p->bytes[i]) << 8;
    for (int bit = 0; bit < 8; bit++) check = (check << 1 ^ (check & 0x8000 ? 0x1021 : 0)) & 0xFFFF;
  }
  p->bytes[0] = (uint8_t)check;
  p->bytes[1] = (uint8_t)(check >> 8);
}

// The check is no defence against a faulty sender, so what gets past it must be safe to show.
TEST(a_faulty_record_with_a_good_check_is_refused_or_poses_within_the_model) {
  start(MD25_WIRE_FULL);
  seed_random(29);
  int accepted = 0;
  for (int tick = 1; tick < 20000; tick++) {
    act_at_random(true);
    step(tick / 60.0);
    packet p = encode_against(-1);
    for (int i = random_below(3); i >= 0; i--)
      p.bytes[7 + random_below(p.size - 7)] ^= (uint8_t)(1 << random_below(8));
    seal(&p);
    accepted += read_packet(&p) == MD25_ACCEPTED;
    const md25_part *torso = received_at("torso", fixture.now - 0.01);
    for (int i = 0; torso && i < torso->weight_count; i++) {
      assert_in_range(torso->weights[i].pose, 0, torso->mesh->pose_count - 1);
      assert_true(isfinite(torso->weights[i].weight));
    }
    received_cues(fixture.now);
  }
  assert_in_range(accepted, 1000, 19000);
}

TEST(another_version_is_named) {
  packet records[2];
  make_records(MD25_WIRE_FULL, records);
  assert_int_equal(records[0].bytes[2], 1 + 2 * md25_character_wire(fixture.character)->version);
  records[0].bytes[2] += 2;
  seal(&records[0]);
  assert_int_equal(read_packet(&records[0]), MD25_OTHER_VERSION);
}

TEST(any_change_to_the_scenes_changes_the_fingerprint_and_is_named) {
  static const char *const same[] = {"8 2 10 1 a // @cue 1 x",
                                     "// remark\r\n8 2 10.0 1 A // @cue 1 x\r\n"};
  static const char *const others[] = {
      "9 2 10 1 a // @cue 1 x",        "8 3 10 1 a // @cue 1 x",
      "8 2 11 1 a // @cue 1 x",        "8 2 10 0 a // @cue 1 x",
      "8 2 10 1 b // @cue 1 x",        "8 2 10 1 a // @cue 0 x",
      "8 2 10 1 a // @cue 1 y",        "8 2 10 1 a",
      "8 2 10 1 a // @cue 1 x @whole", "8 2 10 1 a // @cue 1 x @aim 3",
      "8 2 10 1 a // @cue 1 x\n0 1"};
  load_sidecar(same[0]);
  load_rules(NULL);
  step(0);
  uint64_t fingerprint = md25_character_wire(fixture.character)->fingerprint;
  packet whole = encode_against(-1);
  for (int i = -1; i < COUNT(others); i++) {
    load_sidecar(i < 0 ? same[1] : others[i]);
    connect_link(MD25_WIRE_FULL);
    assert_int_equal(md25_character_wire(fixture.character)->fingerprint == fingerprint, i < 0);
    assert_int_equal(read_packet(&whole), i < 0 ? MD25_ACCEPTED : MD25_OTHER_SCENES);
  }
}

TEST(calls_out_of_turn_fail_cleanly) {
  md25_pose pose = {.size = sizeof pose};
  uint8_t bytes[64];
  load_character(DEMO_DIR);
  load_rules(NULL);
  connect_link(MD25_WIRE_FULL);
  assert_int_equal(md25_actor_encode(fixture.world, fixture.actor, remote.mode, remote.view, -1,
                                     bytes, sizeof bytes),
                   -1);
  assert_false(md25_receiver_pose(remote.receiver, 0, MD25_THIRD_PERSON, &pose));
  step(0);
  refuse_allocations_from = allocations_made;
  assert_int_equal(md25_actor_encode(fixture.world, fixture.actor, remote.mode, remote.view, -1,
                                     bytes, sizeof bytes),
                   -1);
  assert_message("out of memory");
  assert_null(md25_receiver_create(fixture.character));
  assert_message("out of memory");
  refuse_allocations_from = -1;
  assert_true(md25_actor_encode(fixture.world, fixture.actor, remote.mode, remote.view, -1, bytes,
                                sizeof bytes) > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(nothing_is_sent_while_nothing_changes),
      FIXTURE_TEST(a_firefight_averages_at_most_12_bytes),
      FIXTURE_TEST(no_record_is_over_the_stated_size),
      FIXTURE_TEST(scene_numbers_go_past_255),
      FIXTURE_TEST(a_clock_of_any_origin_serves),
      FIXTURE_TEST(a_record_that_is_cut_padded_altered_or_mistimed_changes_nothing),
      FIXTURE_TEST(random_bytes_change_nothing),
      FIXTURE_TEST(a_faulty_record_with_a_good_check_is_refused_or_poses_within_the_model),
      FIXTURE_TEST(another_version_is_named),
      FIXTURE_TEST(any_change_to_the_scenes_changes_the_fingerprint_and_is_named),
      FIXTURE_TEST(calls_out_of_turn_fail_cleanly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
