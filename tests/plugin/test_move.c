// part:move, against a reference that adds up the phase tick by tick.
#include "support/link.h"
#include "support/rigs.h"

#include <math.h>
#include <string.h>

enum { POSES = 64, SECONDS = 30 };

static const int rates[] = {2, 10, 60, 144};

// The second footstep comes at another phase in each: 0.5, 0.625 and 0.4.
static const char sidecar[] = "0  16 16 1 walk   // @speed 60  @cue 5 left @cue 13 right\n"
                              "16 8  12 1 run    // @speed 180 @cue 3 left @cue 0 right\n"
                              "24 10 20 1 sprint // @speed 300 @cue 7 left @cue 1 right\n"
                              "34 4  10 1 idle\n"
                              "38 4  10 0 pain\n"
                              "42 12 12 1 low_walk // @speed 40 @cue 0 left @cue 7 right\n"
                              "54 4  10 1 roll // @speed 100 @whole\n"
                              "58 6  10 1 limp // @speed 50 @tail 4\n";

static const struct gait {
  int first, count, fps, speed, left;
} gaits[] = {{0, 16, 16, 60, 5}, {16, 8, 12, 180, 3}, {24, 10, 20, 300, 7}};

static const double max_rate = 1.5;

static void load_mover(const char *body) {
  assert_true(load_sidecar(sidecar));
  assert_true(load_update(text_of("local body = rig.body %s", body)));
}

static void load_runner(void) {
  load_mover("body:move({ 'run', 'sprint', 'walk' }, input.a, { max_rate = 1.5 })");
}

static void save_and_restore(void) {
  static uint8_t saved[8192];
  int size = md25_actor_save(fixture.world, fixture.actor, saved, sizeof saved);
  assert_true(md25_actor_restore(fixture.world, fixture.actor, saved, size));
}

static double weight_in(const md25_part *shown, int first, int count) {
  double total = 0;
  for (int i = 0; i < shown->weight_count; i++) {
    if (shown->weights[i].pose >= first && shown->weights[i].pose < first + count)
      total += shown->weights[i].weight;
  }
  return total;
}

// ---- The reference -----------------------------------------------------------------------------

static double share_of(int i, double speed) {
  speed = fmax(gaits[0].speed, fmin(fabs(speed), gaits[COUNT(gaits) - 1].speed));
  return fmax(0, 1 - fabs(speed - gaits[i].speed) / 120);
}

static double cycles_a_second(double speed) {
  double stride = 0, fastest = max_rate * gaits[COUNT(gaits) - 1].speed;
  for (int i = 0; i < COUNT(gaits); i++)
    stride += share_of(i, speed) * gaits[i].speed * gaits[i].count / gaits[i].fps;
  return fmax(-fastest, fmin(speed, fastest)) / stride;
}

// The phase is in cycles, from the left foot's cue.
static void check_pose(const md25_part *shown, double speed, double phase, double tolerance) {
  double poses[POSES] = {0};
  for (int i = 0; i < COUNT(gaits); i++) {
    double at = fmod(gaits[i].left + (phase - floor(phase)) * gaits[i].count, gaits[i].count);
    poses[gaits[i].first + (int)at] += share_of(i, speed) * (1 - fmod(at, 1));
    poses[gaits[i].first + ((int)at + 1) % gaits[i].count] += share_of(i, speed) * fmod(at, 1);
  }
  for (int i = 0; i < shown->weight_count; i++)
    poses[shown->weights[i].pose] -= shown->weights[i].weight;
  for (int i = 0; i < POSES; i++) assert_near(poses[i], 0, tolerance);
}

// ---- Stories -----------------------------------------------------------------------------------

static const double first_phase = -5.0 / 16; // of the walk's first pose

// It holds, wobbles, sweeps, jumps, and lands on the scenes' own speeds and halfway between.
static double next_speed(double speed, int rate) {
  if (random_below(3) == 0) return speed;
  if (random_below(rate / 2 + 2) == 0) return 60 * random_below(9);
  if (random_below(rate / 8 + 2) == 0) return random_between(0, 500);
  return fabs(speed + random_between(-200, 200) / rate);
}

typedef struct footsteps {
  int count;
  char last; // the first letter of its name
} footsteps;

static void count_footsteps(footsteps *heard, const char *cues) {
  for (; *cues; cues = strchr(cues, ' ') + 1, heard->count++) {
    if (*cues == heard->last) fail_msg("a foot came down twice running at %.3f", fixture.now);
    heard->last = *cues;
  }
}

static void play_story(int rate, double way, bool is_disturbed) {
  load_runner();
  double speed = 50, phase = first_phase;
  set_number("a", way * speed);
  step(0);
  connect_link(MD25_WIRE_FULL);
  received_cues(0);
  send_snapshot();
  footsteps heard = {0}, received = {0};
  for (int tick = 1; tick <= SECONDS * rate; tick++) {
    double now = (double)tick / rate;
    phase += cycles_a_second(way * speed) / rate;
    speed = next_speed(speed, rate);
    set_number("a", way * speed);
    if (is_disturbed && random_below(3) == 0) save_and_restore();
    if (is_disturbed && random_below(40) == 0)
      assert_true(md25_world_reload(fixture.world, fixture.character, fixture.character));
    fixture.cues[0] = '\0';
    step(now);
    count_footsteps(&heard, fixture.cues);
    assert_near(heard.count, 2 * fabs(phase - first_phase), 1.3);
    check_pose(posed("body"), speed, phase, 2e-3);
    if (is_disturbed) continue;
    send_snapshot();
    count_footsteps(&received, received_cues(now + 0.002));
    assert_near(received.count, heard.count, 1);
    assert_near(blend_difference(posed("body"), received_at("body", now)), 0, 0.005);
  }
  if (!is_disturbed) count_footsteps(&received, received_cues(SECONDS + 1));
  if (!is_disturbed) assert_int_equal(received.count, heard.count);
}

TEST(poses_and_footsteps_match_the_reference_here_and_over_the_wire) {
  for (uint32_t seed = 1; seed <= 4; seed++) {
    seed_random(seed);
    for (int i = 0; i < COUNT(rates); i++) play_story(rates[i], seed % 2 ? 1 : -1, false);
  }
}

TEST(it_goes_on_after_saves_and_reloads) {
  seed_random(5);
  play_story(10, 1, true);
  play_story(60, -1, true);
}

TEST(turning_back_keeps_the_phase) {
  load_runner();
  seed_random(6);
  double phase = first_phase, speed = 50;
  set_number("a", speed);
  step(0);
  for (int tick = 1; tick < 300; tick++) {
    phase += cycles_a_second(speed) / 10;
    speed = random_between(-400, 400);
    set_number("a", speed);
    fixture.cues[0] = '\0';
    step(tick / 10.0);
    check_pose(posed("body"), speed, phase, 2e-3);
  }
}

// Fades pile up, and lists, prefixes and one-shots come and go.
TEST(weights_total_one_and_the_wire_agrees_whatever_interrupts_it) {
  load_mover(
      "if input.b == 1 then body:prefix { 'low' } end local slow = { fade = 0.3 }"
      "if input.b == 2 then body:play('idle', slow)"
      "elseif input.b == 3 then body:move({ 'limp', 'roll', 'sprint' }, input.a, slow)"
      "else body:move({ 'walk', 'run' }, input.a, slow) end body:oneshot('pain', input.hit)");
  seed_random(8);
  step(0);
  connect_link(MD25_WIRE_FULL);
  for (int tick = 1; tick < 4000; tick++) {
    if (random_below(2) == 0) set_number("a", random_between(-320, 320));
    if (random_below(4) == 0) set_number("b", random_below(4));
    if (random_below(90) == 0) signal_at("hit", fixture.now + 0.01);
    fixture.cues[0] = '\0';
    step(tick / 60.0);
    send_snapshot();
    assert_near(weight_in(posed_at("body", fixture.now - 0.004), 0, POSES), 1, 1e-5);
    assert_near(weight_in(posed("body"), 0, POSES), 1, 1e-5);
    assert_near(blend_difference(posed("body"), received_at("body", fixture.now)), 0, 0.005);
  }
}

// ---- Single cases ------------------------------------------------------------------------------

TEST(frame2_has_a_share_of_what_the_fades_leave) {
  load_mover("if input.a > 0 then body:move({ 'walk', 'run' }, input.a) else body:play('idle') end "
             "state.x = body.lerpfrac");
  step(0);
  set_number("a", 90);
  step(1);
  step(1.04);
  const md25_part *shown = posed("body");
  const double weights[] = {0.3, 0.1, 0.6};
  for (int i = 0; i < COUNT(weights); i++) {
    assert_int_equal(shown->frames[i], i < 2 ? i : 3);
    assert_near(shown->slot_weights[i], weights[i], 1e-6);
  }
  md25_value read;
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, "x", &read));
  assert_near(read.number, 0.1, 1e-9);
  set_number("a", 0);
  step(2);
  step(2.06);
  assert_near(weight_in(posed("body"), 0, 16), 0.3, 1e-6);
  assert_near(weight_in(posed("body"), 16, 8), 0.1, 1e-6);
}

TEST(a_change_of_prefix_fades_and_keeps_the_phase) {
  load_mover("if input.b > 0 then body:prefix { 'low' } end body:move('walk', 60)");
  step(0);
  set_number("b", 1);
  step(0.5625); // a quarter of a cycle after the left foot
  assert_scene("body", "low_walk");
  assert_blend("body", "9:1");
  step(0.6625);
  assert_blend("body", "46:0.2 47:0.8");
}

TEST(a_change_of_list_loses_and_doubles_no_footstep) {
  load_mover("body:move(({ 'walk', 'run', 'sprint', 'low_walk' })[input.b + 1], 100)");
  seed_random(9);
  footsteps heard = {0};
  for (int tick = 0; tick < 3000; tick++) {
    set_number("b", random_below(4));
    fixture.cues[0] = '\0';
    step(tick / 60.0);
    count_footsteps(&heard, fixture.cues);
  }
  assert_true(heard.count > 100);
}

TEST(a_change_of_speed_blends_between_steps) {
  load_runner();
  set_number("a", 60);
  step(0);
  set_number("a", 180);
  step(0.1);
  for (int i = 0; i <= 8; i++) {
    double time = 0.1 * i / 8;
    check_pose(posed_at("body", time), 60 + 15 * i, first_phase + time, 1e-4);
  }
}

TEST(a_receiver_shows_both_scenes_until_the_move_ends_between_records) {
  load_mover(
      "if input.a > 0 then body:move({ 'walk', 'run' }, input.a) else body:play('idle') end");
  set_number("a", 80);
  step(0);
  connect_link(MD25_WIRE_FULL);
  send_snapshot();
  set_number("a", 90);
  step(0.02);
  set_number("a", 0);
  step(0.06);
  send_snapshot();
  assert_near(weight_in(received_at("body", 0.04), 0, 16), 0.75, 0.001);
  assert_near(weight_in(received_at("body", 0.04), 16, 8), 0.25, 0.001);
}

TEST(it_keeps_its_pace_beneath_a_masked_scene) {
  put_blob("rig.iqm", make_rig((rig_options){0}));
  put_text("rig.iqm.framegroups", "2 4 4 1 walk // @speed 50 @cue 1 left @cue 3 right\n"
                                  "2 4 8 1 run // @speed 150 @cue 2 left @cue 0 right\n"
                                  "6 2 4 0 flinch // @bones spine1\n");
  char alone[sizeof fixture.cues];
  for (int flinches = 0; flinches < 2; flinches++) {
    assert_true(load_character("rig.iqm"));
    assert_true(load_update(
        "rig.body:move({ 'walk', 'run' }, input.a) rig.body:oneshot('flinch', input.hit)"));
    for (int tick = 0; tick < 100; tick++) {
      set_number("a", 71 + tick);
      if (flinches && tick % 20 == 5) signal_at("hit", tick / 20.0);
      step(tick / 20.0);
      if (flinches && tick % 20 == 6) assert_scene("body", "flinch");
    }
    if (!flinches) memcpy(alone, fixture.cues, sizeof alone);
  }
  assert_true(strlen(alone) > 100);
  assert_string_equal(fixture.cues, alone);
}

TEST(it_sleeps_at_a_steady_speed_and_then_sends_nothing) {
  load_runner();
  set_number("a", 120);
  step(0);
  connect_link(MD25_WIRE_FULL);
  for (int tick = 1; tick <= 100; tick++) {
    step(tick / 20.0);
    send_snapshot();
    if (tick > 4) assert_int_equal(md25_world_awake(fixture.world), 0);
    if (tick > 4) assert_int_equal(remote.last_size, 0);
  }
  footsteps heard = {0};
  count_footsteps(&heard, fixture.cues);
  assert_int_equal(heard.count, 13);
}

TEST(records_stay_small_while_the_speed_wobbles) {
  load_runner();
  seed_random(10);
  step(0);
  connect_link(MD25_WIRE_FULL);
  int bytes = 0;
  for (int tick = 1; tick <= 1200; tick++) {
    set_number("a", random_between(170, 190));
    fixture.cues[0] = '\0';
    step(tick / 60.0);
    if (tick % 3 == 0) send_snapshot();
    if (tick % 3 == 0) bytes += remote.last_size;
  }
  print_message("%.1f bytes a record\n", bytes / 400.0);
  assert_true(bytes <= 400 * 15);
}

TEST(the_classic_wire_sends_the_heavier_scene_alone) {
  load_runner();
  set_number("a", 150);
  step(0);
  connect_link(MD25_WIRE_CLASSIC);
  send_snapshot();
  assert_near(weight_in(received_at("body", 0.5), 16, 8), 1, 1e-6);
}

TEST(the_option_speed_serves_for_scenes_with_none) {
  load_mover("body:move({ 'idle' }, 100, { speed = 200 })");
  step(0);
  step(0.3);
  assert_blend("body", "35:0.5 36:0.5");
}

TEST(a_lead_in_is_no_part_of_the_cycle) {
  load_mover("body:move('limp', -50)");
  step(0);
  for (int tick = 1; tick < 20; tick++) {
    step(tick / 10.0);
    assert_blend("body", text_of("%d:1", 60 + (400 - tick) % 4));
  }
}

TEST(mistakes_are_errors) {
  static const char *const cases[][2] = {
      {"body:move({ 'walk', 'idle' }, 10)", "\"idle\" has no speed; add one such as"},
      {"body:move({ 'walk', 'rnu' }, 10)", "\"run\""},
      {"body:move({}, 10)", "is empty"},
      {"body:move('pain', 10)", "scenes that loop"},
      {"body:move('walk')", "the speed"},
      {"body:move('walk', 0/0)", "the speed"},
      {"body:move('walk', 1, 2)", "a table of options"},
      {"body:move('walk', 1, { max_rat = 2 })", "\"max_rate\""},
      {"body:move('walk', 1, { max_rate = 0 })", "above 0"},
      {"body:move('walk', 1, { fade = -1 })", "cannot be negative"},
      {"rig:move('walk', 1)", "on a part"}};
  for (int i = 0; i < COUNT(cases); i++) {
    load_mover(cases[i][0]);
    assert_false(try_step(0));
    assert_message(cases[i][1]);
  }
}

TEST(a_bad_speed_in_a_sidecar_is_an_error) {
  static const char *const speeds[] = {"", "fast", "0", "-60", "60u", "62,5", "1e9", "nan"};
  for (int i = 0; i < COUNT(speeds); i++) {
    assert_false(load_sidecar(text_of("0 4 10 1 idle\n4 4 10 1 walk // @speed %s\n", speeds[i])));
    assert_message(":2: error: @speed takes units a second");
  }
}

TEST(hosts_see_a_speed_and_the_fingerprint_does_not) {
  assert_true(load_sidecar("0 4 10 1 walk"));
  uint64_t plain = md25_character_wire(fixture.character)->fingerprint;
  assert_near(md25_character_scene(fixture.character, 0, 0)->speed, 0, 0);
  assert_true(load_sidecar("0 4 10 1 walk // @SPEED 62.5, measured\r\n"));
  assert_near(md25_character_scene(fixture.character, 0, 0)->speed, 62.5, 0);
  assert_int_equal(md25_character_wire(fixture.character)->fingerprint, plain);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(poses_and_footsteps_match_the_reference_here_and_over_the_wire),
      FIXTURE_TEST(it_goes_on_after_saves_and_reloads),
      FIXTURE_TEST(turning_back_keeps_the_phase),
      FIXTURE_TEST(weights_total_one_and_the_wire_agrees_whatever_interrupts_it),
      FIXTURE_TEST(frame2_has_a_share_of_what_the_fades_leave),
      FIXTURE_TEST(a_change_of_prefix_fades_and_keeps_the_phase),
      FIXTURE_TEST(a_change_of_list_loses_and_doubles_no_footstep),
      FIXTURE_TEST(a_change_of_speed_blends_between_steps),
      FIXTURE_TEST(a_receiver_shows_both_scenes_until_the_move_ends_between_records),
      FIXTURE_TEST(it_keeps_its_pace_beneath_a_masked_scene),
      FIXTURE_TEST(it_sleeps_at_a_steady_speed_and_then_sends_nothing),
      FIXTURE_TEST(records_stay_small_while_the_speed_wobbles),
      FIXTURE_TEST(the_classic_wire_sends_the_heavier_scene_alone),
      FIXTURE_TEST(the_option_speed_serves_for_scenes_with_none),
      FIXTURE_TEST(a_lead_in_is_no_part_of_the_cycle),
      FIXTURE_TEST(mistakes_are_errors),
      FIXTURE_TEST(a_bad_speed_in_a_sidecar_is_an_error),
      FIXTURE_TEST(hosts_see_a_speed_and_the_fingerprint_does_not),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
