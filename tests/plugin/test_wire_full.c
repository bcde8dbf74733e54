// The full wire: the receiver shows what the sender showed, only later.
#include "support/demo.h"
#include "support/link.h"

#include <math.h>
#include <string.h>

enum { HZ = 60, SNAPSHOT_TICKS = 3, DELAY_TICKS = 11, KEPT = 64 };

static const char *const leaders[] = {"legs", "torso"};

// What the sender showed on its latest ticks.
static md25_part shown[KEPT][COUNT(leaders)];

// Every cue that the sender gave, to tick off as the receiver gives it.
static struct {
  struct {
    char name[64];
    double time;
  } waiting[256];
  int count, matched;
} ledger;

static void start(md25_wire_mode mode) {
  ledger.count = ledger.matched = 0;
  start_demo();
  connect_link(mode);
  assert_string_equal(received_cues(0), "");
  send_snapshot();
}

static void make_link_bad(void) {
  remote.loss = 0.2;
  remote.latency = 0.1;
  remote.jitter = 0.03;
}

static double time_of(int tick) {
  return (double)tick / HZ;
}

static void run_tick(int tick) {
  step(time_of(tick));
  for (int i = 0; i < COUNT(leaders); i++) shown[tick % KEPT][i] = *posed(leaders[i]);
  if (tick % SNAPSHOT_TICKS == 0) send_snapshot();
  deliver();
}

static double difference_at(int tick) {
  double most = 0;
  for (int i = 0; i < COUNT(leaders); i++) {
    most = fmax(most,
                blend_difference(&shown[tick % KEPT][i], received_at(leaders[i], time_of(tick))));
  }
  return most;
}

// ---- A bad link --------------------------------------------------------------------------------

static void enter_sent_cues(void) {
  const md25_cue *cue;
  for (int i = 0; (cue = md25_world_cue(fixture.world, i)); i++) {
    assert_true(ledger.count < COUNT(ledger.waiting));
    memcpy(ledger.waiting[ledger.count].name, cue->name, strlen(cue->name) + 1);
    ledger.waiting[ledger.count++].time = cue->time;
  }
}

static void tick_off_received_cues(double time) {
  for (const md25_cue *cue; (cue = md25_receiver_cue(remote.receiver, time)); ledger.matched++) {
    int i = 0;
    while (i < ledger.count && (strcmp(ledger.waiting[i].name, cue->name) != 0 ||
                                fabs(ledger.waiting[i].time - cue->time) > 0.001))
      i++;
    if (i == ledger.count) fail_msg("%s at %.4f was not sent, or came twice", cue->name, cue->time);
    ledger.waiting[i] = ledger.waiting[--ledger.count];
  }
}

static struct {
  double times[1001]; // by count
  int count;
} shots;

// The count of the shot that is playing at a time, or 0.
static int shot_at(double time) {
  int latest = shots.count;
  while (latest > 0 && shots.times[latest] > time + 1e-4) latest--;
  double age = time - shots.times[latest];
  return age > 1e-4 && age < 0.199 ? latest : 0;
}

// A shot is four poses at 20 a second, from pose 161 in the level row.
static bool shows_shot(int count, double time) {
  const md25_part *torso = received_at("torso", time);
  double mean = 0, expected = 161 + fmin((time - shots.times[count]) * 20, 3);
  for (int i = 0; i < torso->weight_count; i++)
    mean += (double)torso->weights[i].pose * torso->weights[i].weight;
  bool fading_in = torso->slot_weights[0] < 1 && time - shots.times[count] < 0.1;
  return strcmp(torso->scene->name, count % 2 ? "fire_a" : "fire_b") == 0 &&
         (fading_in || fabs(mean - expected) < 0.002);
}

TEST(a_thousand_shots_cross_a_bad_link) {
  start(MD25_WIRE_FULL);
  make_link_bad();
  seed_random(22);
  set_number("forward", 300);
  int looks = 0, misses = 0, tick = 1;
  for (double next = 0.5; shots.count < 1000 || time_of(tick) < next + 1; tick++) {
    while (shots.count < 1000 && next <= time_of(tick)) {
      signal_at("fire", shots.times[++shots.count] = next);
      next += random_between(0.02, 0.3);
    }
    run_tick(tick);
    enter_sent_cues();
    double delayed = time_of(tick - DELAY_TICKS);
    tick_off_received_cues(delayed);
    if (shot_at(remote.newest)) assert_true(shows_shot(shot_at(remote.newest), remote.newest));
    // Between records, a shot can be hidden if the next no longer has it fading out.
    if (!shot_at(delayed) || shots.times[shot_at(delayed)] > remote.newest) continue;
    looks++;
    misses += !shows_shot(shot_at(delayed), delayed);
  }
  print_message("%d of %d delayed looks missed a shot; %d cues came once each\n", misses, looks,
                ledger.matched);
  assert_true(looks > 5000 && misses < looks / 100);
  assert_true(ledger.matched > 1500 && ledger.count <= 2); // a footstep may be on its way
}

TEST(weights_agree_once_the_link_is_clean) {
  start(MD25_WIRE_FULL);
  make_link_bad();
  seed_random(23);
  double worst = 0, worst_while_bad = 0;
  for (int tick = 1; tick < 12000; tick++) {
    make_link_bad();
    if (tick % 600 >= 300) remote.loss = remote.jitter = 0;
    if (tick % 12 == 5) signal_at("fire", time_of(tick) - random_between(0, 0.016));
    if (tick % 90 == 0) set_number("forward", random_between(-400, 400));
    set_number("yaw", 90 * time_of(tick));
    set_number("pitch", fabs(remainder(tick, 240)) * 160 / 120 - 80);
    run_tick(tick);
    // The sender's blend leaps with its speed; a receiver's eases there from the record before.
    bool eases = (tick - DELAY_TICKS) % 90 > 90 - SNAPSHOT_TICKS;
    if (tick % 600 > 330 && !eases) worst = fmax(worst, difference_at(tick - DELAY_TICKS));
    if (tick % 600 > 30) worst_while_bad = fmax(worst_while_bad, difference_at(tick - DELAY_TICKS));
  }
  print_message("weights differ by at most %.4f\n", worst);
  assert_true(worst < 0.01);
  assert_true(worst_while_bad > 0.1); // the measure can fail
}

// ---- Random play -------------------------------------------------------------------------------

TEST(each_record_gives_the_senders_pose_whatever_was_lost) {
  start(MD25_WIRE_FULL);
  make_link_bad();
  remote.repeats = 0.2;
  seed_random(24);
  double worst = 0;
  for (int tick = 1; tick < 20000; tick++) {
    act_at_random(true);
    remote.loss = tick % 2000 < 150 ? 1 : 0.2; // an outage outlasts the history
    run_tick(tick);
    enter_sent_cues();
    tick_off_received_cues(remote.newest);
    int newest = (int)lround(remote.newest * HZ);
    if (newest > 0 && tick - newest < KEPT) worst = fmax(worst, difference_at(newest));
  }
  print_message("weights differ by at most %.4f; %d cues arrived once each\n", worst,
                ledger.matched);
  assert_true(worst < 0.01);
  assert_true(ledger.matched > 100 && ledger.count <= 2);
}

TEST(the_waist_stays_closed_and_weights_total_1_in_both_modes) {
  for (int round = 0; round < 4; round++) {
    bool twisted = round % 2;
    start(round < 2 ? MD25_WIRE_FULL : MD25_WIRE_CLASSIC);
    find_ring();
    make_link_bad();
    seed_random(25);
    double worst = 0;
    for (int tick = 1; tick < 10000; tick++) {
      for (int i = random_below(3); i > 0; i--) act_at_random(twisted);
      run_tick(tick);
      double time = fixture.now - random_between(0.05, 0.3), total = 0;
      worst = fmax(worst, waist_gap(received_at, time, twisted));
      const md25_part *torso = received_at("torso", time);
      for (int i = 0; i < torso->weight_count; i++) total += torso->weights[i].weight;
      assert_near(total, 1, 1e-5);
    }
    print_message("the waist opens by at most %.3f units\n", worst);
    assert_true(worst < 0.25);
  }
}

// ---- Single cases ------------------------------------------------------------------------------

TEST(two_shots_between_snapshots_both_show) {
  start(MD25_WIRE_FULL);
  for (int shot = 0; shot < 2; shot++) {
    signal_at("fire", 0.1 + shot * 0.1);
    step(0.1 + shot * 0.1);
  }
  step(0.3);
  send_snapshot();
  assert_string_equal(blend_of(received_at("torso", 0.05)), "8:1");
  assert_string_equal(blend_of(received_at("torso", 0.175)), "162:0.5 163:0.5");
  assert_string_equal(blend_of(received_at("torso", 0.275)), "162:0.5 163:0.5");
  assert_string_equal(received_cues(0.15), "shot@0.100 ");
  assert_string_equal(received_cues(0.3), "shot@0.200 ");
}

TEST(a_late_joiner_sees_a_corpse_lying_still_and_hears_nothing_old) {
  start(MD25_WIRE_FULL);
  signal_at("fire", 0.1);
  step(0.1);
  set_number("dead", 1);
  step_to(2);
  connect_link(MD25_WIRE_FULL);
  send_snapshot();
  for (int i = 0; i < 3; i++) {
    assert_string_equal(blend_of(received_at("legs", 1.5 + i)), "42:1");
    assert_string_equal(blend_of(received_at("torso", 1.5 + i)), "111:1");
  }
  assert_string_equal(received_cues(1.9), "");
}

TEST(cues_from_before_the_first_record_are_sent) {
  load_sidecar("0 4 10 1 go // @cue 0 off");
  load_update("rig.body:play('go') if input.time == 0.02 then rig:cue('spawn') end");
  connect_link(MD25_WIRE_FULL);
  received_cues(0);
  step(0);
  step_to(0.05);
  send_snapshot();
  assert_string_equal(received_cues(0.05), "off@0.000 spawn@0.020 ");
}

TEST(angles_take_the_short_way_round) {
  for (int mode = MD25_WIRE_FULL; mode <= MD25_WIRE_CLASSIC; mode++) {
    load_sidecar("0 1");
    load_update("rig.body.yaw = input.a");
    connect_link((md25_wire_mode)mode);
    static const double yaws[] = {170, -170, -10, 730}, halfway[] = {180, -90, 0};
    for (int i = 0; i < COUNT(yaws); i++) {
      set_number("a", yaws[i]);
      step(i);
      send_snapshot();
    }
    for (int i = 0; i < COUNT(halfway); i++) {
      assert_near(remainder(yaw_of(received_at("body", i + 0.5)->matrix) - halfway[i], 360), 0,
                  0.1);
    }
  }
}

TEST(models_skins_and_visibility_travel) {
  for (int mode = MD25_WIRE_FULL; mode <= MD25_WIRE_CLASSIC; mode++) {
    put_split_character("p");
    put_blob("p/x_pistol.md2", make_md2(145, NULL));
    put_text("p/x_pistol.tga", "");
    put_text("p/red_l.tga", "");
    put_text("p/red_u.tga", "");
    load_character("p");
    load_update("rig.weapon.model, rig.head.hidden, rig.torso.skin = 'pistol', true, 'red'");
    connect_link((md25_wire_mode)mode);
    step(0);
    send_snapshot();
    assert_non_null(strstr(received_at("weapon", 0)->mesh->path, "x_pistol"));
    assert_non_null(strstr(received_at("torso", 0)->skins[0].image, "red_u"));
    assert_null(received_at("head", 0));
    assert_silent();
  }
}

TEST(a_weight_written_on_every_tick_slides_between_snapshots) {
  load_sidecar("0 1\n1 1");
  load_update("rig.body.frame2, rig.body.lerpfrac = 1, input.time");
  connect_link(MD25_WIRE_FULL);
  for (int i = 0; i < 3; i++) {
    step(i * 0.5);
    send_snapshot();
  }
  assert_string_equal(blend_of(received_at("body", 0.25)), "0:0.75 1:0.25");
  assert_string_equal(blend_of(received_at("body", 0.625)), "0:0.375 1:0.625");
}

TEST(cues_that_rules_raise_survive_loss_as_text) {
  load_sidecar("0 1");
  load_update(
      "if input.time < 2 then rig:cue('caf\\u{e9}\\27' .. math.floor(input.time * 20)) end");
  connect_link(MD25_WIRE_FULL);
  received_cues(0);
  make_link_bad();
  seed_random(26);
  for (int tick = 0; tick < 60; tick++) {
    step(tick / 20.0);
    send_snapshot();
  }
  assert_non_null(strstr(fixture.cues, "caf\xc3\xa9?39@1.950"));
  assert_string_equal(received_cues(3), fixture.cues);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_thousand_shots_cross_a_bad_link),
      FIXTURE_TEST(weights_agree_once_the_link_is_clean),
      FIXTURE_TEST(each_record_gives_the_senders_pose_whatever_was_lost),
      FIXTURE_TEST(the_waist_stays_closed_and_weights_total_1_in_both_modes),
      FIXTURE_TEST(two_shots_between_snapshots_both_show),
      FIXTURE_TEST(a_late_joiner_sees_a_corpse_lying_still_and_hears_nothing_old),
      FIXTURE_TEST(cues_from_before_the_first_record_are_sent),
      FIXTURE_TEST(angles_take_the_short_way_round),
      FIXTURE_TEST(models_skins_and_visibility_travel),
      FIXTURE_TEST(a_weight_written_on_every_tick_slides_between_snapshots),
      FIXTURE_TEST(cues_that_rules_raise_survive_loss_as_text),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
