// Several timed causes in one tick: each has its fade and its cues, as it would with more ticks.
#include "support/link.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SECONDS = 20, MOST = 1024, POSES = 64 };

static const int rates[] = {2, 10, 60, 144};

// Each scene's one cue has its name.
static const struct {
  const char *name;
  int first, count, fps, loop, cue;
} scenes[] = {{"idle", 0, 8, 10, 1, 3},
              {"left", 8, 4, 20, 0, 0},
              {"right", 12, 6, 20, 0, 2},
              {"pain", 18, 3, 10, 0, 1}};
enum { IDLE, LEFT, RIGHT, PAIN };

static const double fade = 0.04;

static void load_gunner(const char *more) {
  char sidecar[512] = "";
  for (int i = 0; i < COUNT(scenes); i++) {
    const char *line =
        text_of("%d %d %d %d %s // @cue %d %s\n", scenes[i].first, scenes[i].count, scenes[i].fps,
                scenes[i].loop, scenes[i].name, scenes[i].cue, scenes[i].name);
    strncat(sidecar, line, sizeof sidecar - strlen(sidecar) - 1);
  }
  assert_true(load_sidecar(sidecar));
  assert_true(
      load_update(text_of("local body, fade = rig.body, { fade = %g } body:play('idle', fade)"
                          "body:oneshot({ 'left', 'right' }, input.fire, fade)"
                          "body:oneshot('pain', input.hit, fade) %s",
                          fade, more)));
  step(0);
}

static void save_and_restore(void) {
  static uint8_t saved[8192];
  int size = md25_actor_save(fixture.world, fixture.actor, saved, sizeof saved);
  assert_true(md25_actor_restore(fixture.world, fixture.actor, saved, size));
}

// ---- The reference -----------------------------------------------------------------------------

// Events come on a grid of hundredths of a second, which the ticks and the cues are clear of.
typedef struct story {
  struct {
    int hundredth;
    bool is_hit;
  } events[MOST];
  int count;
} story;

static double time_at(int hundredth) {
  return hundredth / 100.0 + 0.00137;
}

// At least 7 hundredths apart, so a tick at 2 Hz has at most 8.
static story random_story(void) {
  story made = {.count = 0};
  for (int at = 3; at < SECONDS * 100; at += 7 + 10 * random_below(random_below(4) ? 2 : 12)) {
    made.events[made.count].hundredth = at;
    made.events[made.count++].is_hit = random_below(4) == 0;
  }
  return made;
}

typedef struct stretch {
  int scene;
  int began, from; // hundredths: its scene's start, and when it took over
} stretch;

static bool runs_at(stretch s, int at) {
  return s.scene != IDLE && at < s.began + scenes[s.scene].count * 100 / scenes[s.scene].fps;
}

// Goes through every hundredth, and asks what the rules would play then.
static int stretches_of(const story *told, stretch *out) {
  stretch shot = {IDLE, 0, 0}, pain = shot;
  int count = 0, next = 0, shots = 0;
  out[count++] = shot;
  for (int at = 0; at <= SECONDS * 100; at++) {
    if (next < told->count && told->events[next].hundredth == at) {
      if (told->events[next++].is_hit) {
        pain = (stretch){PAIN, at, at};
      } else {
        shot = (stretch){shots++ % 2 ? RIGHT : LEFT, at, at};
      }
    }
    stretch wins = runs_at(pain, at) ? pain : runs_at(shot, at) ? shot : (stretch){IDLE, at, at};
    const stretch *last = &out[count - 1];
    if (wins.scene != last->scene || (wins.scene != IDLE && wins.began != last->began))
      out[count++] = (stretch){wins.scene, wins.began, at};
  }
  return count;
}

static double start_time(const stretch *all, int i, int hundredth) {
  return all[i].from == 0 ? hundredth / 100.0 : time_at(hundredth);
}

// A cue at the very moment of a change belongs to the scene that leaves, unless it is a first pose.
static const char *expected_cues(const stretch *all, int count, double from, double to) {
  static char text[4096];
  text[0] = '\0';
  for (int i = 0; i < count; i++) {
    int scene = all[i].scene, pose = 100 / scenes[scene].fps;
    int end = i + 1 < count ? all[i + 1].from : SECONDS * 100;
    for (int at = all[i].began + scenes[scene].cue * pose; at <= end;
         at += scenes[scene].loop ? scenes[scene].count * pose : SECONDS * 100) {
      double time = start_time(all, i, at);
      if ((at > all[i].from || all[i].began == all[i].from) && time > from + 1e-9 &&
          time <= to + 1e-9)
        strncat(text, text_of("%s@%.3f ", scenes[scene].name, time),
                sizeof text - strlen(text) - 1);
    }
  }
  return text;
}

static void add_scene(const stretch *all, int i, double time, double weight, double *poses) {
  int scene = all[i].scene, count = scenes[scene].count;
  double at = (time - start_time(all, i, all[i].began)) * scenes[scene].fps;
  at = scenes[scene].loop ? fmod(at, count) : fmin(at, count - 1);
  poses[scenes[scene].first + (int)at] += weight * (1 - fmod(at, 1));
  poses[scenes[scene].first + ((int)at + 1) % count] += weight * fmod(at, 1);
}

// A scene that leaves fades in a straight line, from the weight that the earlier fades had left it.
static double fading_weight(const stretch *all, int i, double time) {
  double left_at = time_at(all[i + 1].from), weight = 1;
  if (time >= left_at + fade) return 0;
  for (int k = 0; k < i; k++) weight -= fading_weight(all, k, left_at);
  return weight * (1 - (time - left_at) / fade);
}

static void check_pose(const stretch *all, int count, const md25_part *shown, double time,
                       double tolerance) {
  double poses[POSES] = {0}, rest = 1;
  int current = 0;
  for (; current + 1 < count && time_at(all[current + 1].from) <= time; current++) {
    double weight = fading_weight(all, current, time);
    add_scene(all, current, time, weight, poses);
    rest -= weight;
  }
  add_scene(all, current, time, rest, poses);
  for (int i = 0; i < shown->weight_count; i++)
    poses[shown->weights[i].pose] -= shown->weights[i].weight;
  for (int i = 0; i < POSES; i++) assert_near(poses[i], 0, tolerance);
}

// ---- Stories -----------------------------------------------------------------------------------

static int compare_words(const void *a, const void *b) {
  return strcmp(a, b);
}

// Cues of one time may come in any order.
static void assert_same_cues(const char *a, const char *b) {
  char words[2][64][24] = {0}, copy[4096];
  for (int side = 0; side < 2; side++) {
    snprintf(copy, sizeof copy, "%s", side ? b : a);
    char *rest = copy;
    const char *word;
    for (int i = 0; i < 64 && (word = cut(&rest, ' ')); i++)
      snprintf(words[side][i], 24, "%s", word);
    qsort(words[side], 64, sizeof words[side][0], compare_words);
  }
  if (memcmp(words[0], words[1], sizeof words[0]) != 0) fail_msg("\"%s\" is not \"%s\"", a, b);
}

static void play_story(const story *told, int rate, bool is_disturbed) {
  static stretch all[4 * MOST];
  int count = stretches_of(told, all);
  load_gunner("");
  connect_link(MD25_WIRE_FULL);
  received_cues(0);
  send_snapshot();
  for (int tick = 1, next = 0; tick <= SECONDS * rate; tick++) {
    double last = fixture.now, now = (double)tick / rate;
    for (; next < told->count && time_at(told->events[next].hundredth) <= now; next++)
      signal_at(told->events[next].is_hit ? "hit" : "fire", time_at(told->events[next].hundredth));
    if (is_disturbed && random_below(4) == 0) save_and_restore();
    if (is_disturbed && random_below(20) == 0)
      assert_true(md25_world_reload(fixture.world, fixture.character, fixture.character));
    fixture.cues[0] = '\0';
    step(now);
    assert_same_cues(fixture.cues, expected_cues(all, count, last, now));
    check_pose(all, count, posed("body"), now, 1e-4);
    if (is_disturbed) continue;
    send_snapshot();
    assert_same_cues(received_cues(now), fixture.cues);
    check_pose(all, count, received_at("body", now), now, 0.005);
  }
}

TEST(poses_and_cues_match_the_reference_at_any_tick_rate_and_over_the_wire) {
  for (uint32_t seed = 1; seed <= 6; seed++) {
    seed_random(seed);
    story told = random_story();
    for (int i = 0; i < COUNT(rates); i++) play_story(&told, rates[i], false);
  }
}

TEST(saves_and_reloads_keep_the_happenings) {
  seed_random(7);
  story told = random_story();
  play_story(&told, 2, true);
  play_story(&told, 10, true);
}

// ---- Single cases ------------------------------------------------------------------------------

static void fire_twice(double first, double second) {
  signal_at("fire", first);
  signal_at("fire", second);
}

TEST(shots_at_one_time_each_give_a_cue) {
  load_gunner("");
  fire_twice(0.05, 0.05);
  signal_at("fire", 0.05);
  step(0.06);
  assert_string_equal(fixture.cues, "left@0.050 left@0.050 ");
}

TEST(shots_that_are_signalled_late_give_their_cues) {
  load_gunner("");
  step(0.2);
  fire_twice(0.05, 0.12);
  step(0.25);
  assert_string_equal(fixture.cues, "left@0.050 right@0.220 ");
}

TEST(an_event_keeps_its_latest_eight_times) {
  load_gunner("state.x = table.concat(input.fire.times, ' ')");
  for (int i = 1; i <= 11; i++) signal_at("fire", i / 64.0);
  step(0.2);
  assert_string_equal(fixture.cues, "left@0.078 left@0.109 left@0.141 left@0.172 ");
  md25_value value;
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, "x", &value));
  assert_string_equal(value.text,
                      "0.0625 0.078125 0.09375 0.109375 0.125 0.140625 0.15625 0.171875");
}

TEST(a_table_of_times_serves_as_an_event) {
  load_gunner("if input.a > 0 then"
              " body:oneshot('left', { count = 2, time = 0.15, times = { 0.05, 0.15 } }) end");
  set_number("a", 1);
  step(0.2);
  step(0.25);
  assert_string_equal(fixture.cues, "left@0.050 left@0.150 ");
}

TEST(a_later_call_overrules_every_happening) {
  load_gunner("if input.a > 0 then body:play('idle') end");
  set_number("a", 1);
  fire_twice(0.01, 0.1);
  step(0.25);
  assert_string_equal(fixture.cues, "");
  assert_blend("body", "2:0.5 3:0.5");
}

TEST(reading_and_writing_fields_loses_no_cue) {
  load_gunner("if body.frame > 0 then body.lerpfrac = 0 end");
  fire_twice(0.01, 0.1);
  step(0.25);
  assert_string_equal(fixture.cues, "left@0.010 right@0.200 ");
  assert_blend("body", "15:1");
}

TEST(an_event_is_fresh_until_a_tick_succeeds) {
  load_gunner("assert(input.a == 0) if input.fire.fresh then rig:cue('fresh') end");
  set_number("a", 1);
  signal_at("fire", 0.01);
  assert_false(try_step(0.02));
  clear_messages();
  assert_string_equal(fixture.cues, "");
  save_and_restore();
  set_number("a", 0);
  step(0.03);
  step_to(0.1);
  assert_string_equal(fixture.cues, "left@0.010 fresh@0.030 ");
}

TEST(an_event_that_a_sleeper_ignores_does_not_stay_fresh) {
  assert_true(load_sidecar("0 8 10 1 idle"));
  assert_true(load_update("if input.a > 0 and input.fire.fresh then rig:cue('fresh') end"));
  step_to(0.1);
  signal_at("fire", 0.1);
  step(0.11);
  assert_int_equal(md25_world_awake(fixture.world), 0);
  set_number("a", 1);
  step(0.12);
  assert_string_equal(fixture.cues, "");
}

TEST(too_many_calls_are_an_error) {
  load_gunner("for i = 1, input.a do body:play('idle') end");
  set_number("a", 5000);
  step(0.1);
  signal_at("fire", 0.15);
  assert_false(try_step(0.2));
  assert_message("too many calls");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(poses_and_cues_match_the_reference_at_any_tick_rate_and_over_the_wire),
      FIXTURE_TEST(saves_and_reloads_keep_the_happenings),
      FIXTURE_TEST(shots_at_one_time_each_give_a_cue),
      FIXTURE_TEST(shots_that_are_signalled_late_give_their_cues),
      FIXTURE_TEST(an_event_keeps_its_latest_eight_times),
      FIXTURE_TEST(a_table_of_times_serves_as_an_event),
      FIXTURE_TEST(a_later_call_overrules_every_happening),
      FIXTURE_TEST(reading_and_writing_fields_loses_no_cue),
      FIXTURE_TEST(an_event_is_fresh_until_a_tick_succeeds),
      FIXTURE_TEST(an_event_that_a_sleeper_ignores_does_not_stay_fresh),
      FIXTURE_TEST(too_many_calls_are_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
