// Random machines and stories, against a plain model. The model says which states and cues come,
// and when. A puppet, which has no machine and is stepped at each change, says how that looks.
#include "support/link.h"
#include "support/model_machine.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH = 6 * BEATS, MOST_TICKS = 6 * 144 + 1, MOST_CUES = 4096, MACHINES = 2, POSES = 32 };

static const int rates[] = {2, 10, 60, 144};

typedef struct heard_cue {
  char name[8];
  long beat;
} heard_cue;

typedef struct cue_log {
  heard_cue items[MOST_CUES];
  int count;
} cue_log;

typedef struct expectation {
  int state[MACHINES], since[MACHINES];
  double weights[POSES];
  model_reasons reasons[MACHINES];
} expectation;

static struct {
  uint32_t seed;
  model_machine machines[MACHINES]; // the second belongs to rules that extend the first's
  model_beat beats[LENGTH + 1];
  int period; // beats in a tick
  expectation ticks[MOST_TICKS];
  cue_log cues;
} story;

static double seconds(int beat) {
  return (double)beat / BEATS;
}

// ---- Cues and poses ----------------------------------------------------------------------------

static void log_cue(cue_log *log, const char *name, double time) {
  assert_true(log->count < MOST_CUES);
  heard_cue *cue = &log->items[log->count++];
  snprintf(cue->name, sizeof cue->name, "%s", name);
  cue->beat = lround(time * BEATS);
}

static void step_and_log(double time, cue_log *log) {
  if (!md25_world_step(fixture.world, fixture.now = time))
    fail_msg("seed %u: %s", story.seed, messages);
  const md25_cue *cue;
  for (int i = 0; (cue = md25_world_cue(fixture.world, i)); i++) log_cue(log, cue->name, cue->time);
}

static int compare_cues(const void *left, const void *right) {
  const heard_cue *a = left, *b = right;
  return a->beat != b->beat ? (int)(a->beat - b->beat) : strcmp(a->name, b->name);
}

static void fail_story(const char *what, long beat) {
  for (int i = 0; i < MACHINES; i++) fprintf(stderr, "%s\n", machine_text(&story.machines[i]));
  fail_msg("seed %u at %d Hz: %s, at beat %ld", story.seed, BEATS / story.period, what, beat);
}

static void check_cues(cue_log *heard) {
  const cue_log *expected = &story.cues;
  qsort(heard->items, (size_t)heard->count, sizeof(heard_cue), compare_cues);
  for (int i = 0; i < heard->count || i < expected->count; i++) {
    const heard_cue *a = &heard->items[i], *b = &expected->items[i];
    int order = i == heard->count ? 1 : i == expected->count ? -1 : compare_cues(a, b);
    if (order < 0) fail_story(text_of("a needless cue %s", a->name), a->beat);
    if (order > 0) fail_story(text_of("no cue %s", b->name), b->beat);
  }
}

static void weigh(const md25_part *part, double weights[POSES]) {
  memset(weights, 0, POSES * sizeof *weights);
  for (int i = 0; i < part->weight_count; i++)
    weights[part->weights[i].pose] += part->weights[i].weight;
}

static void check_pose(const md25_part *part, int beat, double tolerance) {
  double weights[POSES];
  weigh(part, weights);
  for (int i = 0; i < POSES; i++) {
    double expected = story.ticks[beat / story.period].weights[i];
    if (fabs(weights[i] - expected) > tolerance)
      fail_story(text_of("pose %d has %g, not %g", i, weights[i], expected), beat);
  }
}

// ---- What should happen ------------------------------------------------------------------------

// The two machines change on even and on odd beats, so that neither has to be called the earlier.
static void make_story(uint32_t seed, bool with_conditions) {
  seed_random(story.seed = seed);
  story.machines[0] = random_machine(with_conditions);
  story.machines[1] = random_overlay();
  memset(story.beats, 0, sizeof story.beats);
  for (int i = 0; i < 14; i++) {
    int grain = i % 2 ? 2 : BEATS / 20; // the coarse ones often meet a tick, a cue or an end
    story.beats[grain * (1 + random_below(LENGTH / grain))].happenings[random_below(2)]++;
  }
  for (int i = 0; i < (int)(seed % 4); i++)
    story.beats[2 * random_below(LENGTH / 2) + 1].happenings[2] = 1;
  bool flags[FLAGS] = {false};
  for (int time = 0; time <= LENGTH; time++) {
    if (random_below(BEATS) == 0) flags[random_below(FLAGS)] ^= true;
    memcpy(story.beats[time].flags, flags, sizeof flags);
    story.beats[time].time = time;
  }
}

static void load_puppet(void) {
  put_text("r.lua", "return { input = { scene = -1, start = 0, rate = 1, fade = 0 },\n"
                    "update = function(rig, input) if input.scene < 0 then return end\n"
                    "rig:play(input.scene, { start = input.start, rate = input.rate,\n"
                    "fade = input.fade }) end }");
  assert_true(load_rules("r.lua"));
}

// Each visit has a start of its own, by a hair, as `play` would take two alike for one.
static void move_puppet(const model_machine *shown, int time) {
  if (time > 0) step(seconds(time));
  set_number("scene", shown->scene);
  set_number("start", seconds(shown->since) - shown->visits * 1e-13);
  set_number("rate", shown->states[shown->state].rate);
  set_number("fade", time == 0 ? 0 : shown->states[shown->state].fade);
  step(seconds(time));
  fixture.cues[0] = '\0';
}

static void expect_cue(const char *name, int time) {
  if (name) log_cue(&story.cues, name, seconds(time));
}

// `m` has entered a state. `shown` is a copy of the machine whose scene plays.
static void expect_entry(const model_machine machines[MACHINES], const model_machine *m,
                         model_machine *shown) {
  if (m->states[m->state].has_cue) expect_cue(text_of("%c%d", m->name, m->state), m->since);
  const model_machine *top = &machines[machines[1].state != NONE && machines[1].scene != NONE];
  if (top->scene == NONE || m < top) return;
  *shown = *top;
  if (m == top) expect_cue(model_cue(m, m->since), m->since);
  move_puppet(shown, m->since);
}

// Returns false if a machine goes round without end, as random conditions can make it.
static bool rehearse(int hz) {
  model_machine machines[MACHINES] = {story.machines[0], story.machines[1]}, shown = machines[0];
  story.period = BEATS / hz;
  story.cues.count = 0;
  memset(story.ticks, 0, sizeof story.ticks);
  load_puppet();
  for (int time = 0, taken = 0; time <= LENGTH; time++) {
    int tick = (time + story.period - 1) / story.period;
    model_beat beat = story.beats[time];
    beat.is_tick = time % story.period == 0;
    memcpy(beat.flags, story.beats[(long)tick * story.period].flags, sizeof beat.flags);
    expect_cue(model_cue(&shown, time), time);
    for (model_machine *m = machines; m < machines + MACHINES; m++) {
      while (advance_and_explain(m, &beat, &story.ticks[tick].reasons[m - machines])) {
        if (++taken > 60) return false;
        expect_entry(machines, m, &shown);
      }
      story.ticks[tick].state[m - machines] = m->state;
      story.ticks[tick].since[m - machines] = m->since;
    }
    if (!beat.is_tick) continue;
    taken = 0;
    move_puppet(&shown, time);
    weigh(posed("body"), story.ticks[tick].weights);
  }
  qsort(story.cues.items, (size_t)story.cues.count, sizeof(heard_cue), compare_cues);
  return true;
}

// ---- What does ---------------------------------------------------------------------------------

static void load_machines(const char *update) {
  static char text[5000];
  snprintf(text, sizeof text,
           "local event = require('md25').event return { machines = { %s },\n"
           "input = { e0 = event, e1 = event, e2 = event, f0 = false, f1 = false } }",
           machine_text(&story.machines[0]));
  put_text("base.lua", text);
  snprintf(text, sizeof text, "return { extends = require 'base', machines = { %s }, %s }",
           machine_text(&story.machines[1]), update);
  put_text("r.lua", text);
  if (!load_rules("r.lua")) fail_story(messages, 0);
}

static void give_inputs(int beat) {
  for (int time = beat > 0 ? beat - story.period + 1 : 0; time <= beat; time++) {
    for (int e = 0; e < EVENTS; e++) {
      for (int i = 0; i < story.beats[time].happenings[e]; i++)
        signal_at(text_of("e%d", e), seconds(time));
    }
  }
  for (int f = 0; f < FLAGS; f++) set_number(text_of("f%d", f), story.beats[beat].flags[f]);
}

static md25_value state_value(const char *key) {
  md25_value value;
  assert_true(md25_actor_state_value(fixture.world, fixture.actor, key, &value));
  return value;
}

static void check_tick(int beat) {
  const expectation *expected = &story.ticks[beat / story.period];
  for (int i = 0; i < MACHINES; i++) {
    char name = story.machines[i].name;
    const char *state = state_value(text_of("%c.state", name)).text;
    double since = state_value(text_of("%c.since", name)).number;
    if (state[1] - '0' != expected->state[i] || fabs(since - seconds(expected->since[i])) > 1e-8) {
      fail_story(text_of("in %s since %g, not %d since %d", state, since * BEATS,
                         expected->state[i], expected->since[i]),
                 beat);
    }
  }
  check_pose(posed("body"), beat, 1e-4);
}

static int verdicts_seen[MD25_TAKEN + 1], drops_seen;

static const char *decision_text(md25_decision d, double beats_in_a_unit) {
  return text_of("verdict %d in %d, rival %d, dropped %d, beat %ld, value %g", d.verdict, d.state,
                 d.rival, d.dropped, lround(d.time * beats_in_a_unit), d.value);
}

static bool same_decision(md25_decision got, md25_decision expected) {
  return got.verdict == expected.verdict && got.state == expected.state &&
         got.rival == expected.rival && got.dropped == expected.dropped &&
         fabs(got.time * BEATS - expected.time) < 1e-5 && got.value == expected.value;
}

static void check_reasons(int beat) {
  const expectation *expected = &story.ticks[beat / story.period];
  for (int i = 0; i < MACHINES; i++) {
    const md25_machine_report *report = md25_actor_machine(fixture.world, fixture.actor, i);
    const model_reasons *reasons = &expected->reasons[i];
    assert_int_equal(report->state, expected->state[i]);
    assert_true(fabs(report->since - seconds(expected->since[i])) < 1e-8);
    assert_int_equal(report->transition_count, reasons->count);
    assert_int_equal(report->taken, reasons->taken);
    for (int k = 0; k < reasons->count; k++) {
      md25_decision got = report->transitions[k]->decision, wanted = reasons->decisions[k];
      verdicts_seen[got.verdict]++;
      drops_seen += got.dropped;
      if (same_decision(got, wanted)) continue;
      fail_story(text_of("%s's transition %d has %s, not %s", report->name, k,
                         decision_text(got, BEATS), decision_text(wanted, 1)),
                 beat);
    }
  }
  assert_null(md25_actor_machine(fixture.world, fixture.actor, MACHINES));
}

static void reload(void) {
  md25_character *fresh = md25_character_load(&test_host, "m.md2", NULL);
  assert_true(md25_world_reload(fixture.world, fixture.character, fresh));
  md25_character_free(fixture.character);
  fixture.character = fresh;
}

// Saves, and restores either in a new world or after a false future. Or else reloads.
static void disturb(void) {
  static uint8_t bytes[8192];
  int size = md25_actor_save(fixture.world, fixture.actor, bytes, sizeof bytes);
  assert_in_range(size, 1, sizeof bytes);
  int choice = random_below(3);
  if (choice == 0) {
    reload();
    return;
  }
  if (choice == 1) {
    assert_true(load_rules("r.lua"));
  } else {
    signal_at("e2", fixture.now + 0.1);
    md25_world_step(fixture.world, fixture.now + 0.7);
    clear_messages();
  }
  assert_true(md25_actor_restore(fixture.world, fixture.actor, bytes, size));
}

typedef enum manner { PLAIN, AWAKE, DISTURBED, SENT, EXPLAINED, EXPLAINED_DISTURBED } manner;

static int steps_taken, steps_slept;

static void perform(manner how) {
  static cue_log heard;
  heard.count = 0;
  load_machines(how == AWAKE ? "update = function(_, input) return input.time end" : "");
  if (how == SENT) connect_link(MD25_WIRE_FULL);
  bool explained = how == EXPLAINED || how == EXPLAINED_DISTURBED;
  bool disturbed = how == DISTURBED || how == EXPLAINED_DISTURBED;
  int received = 0;
  for (int beat = 0; beat <= LENGTH; beat += story.period) {
    give_inputs(beat);
    if (disturbed && beat > 0 && random_below(BEATS) < story.period) disturb();
    if (explained) assert_non_null(md25_actor_machine(fixture.world, fixture.actor, 0));
    step_and_log(seconds(beat), &heard);
    check_tick(beat);
    if (explained) check_reasons(beat);
    steps_taken++;
    steps_slept += md25_world_awake(fixture.world) == 0;
    if (how != SENT) continue;
    send_snapshot();
    check_pose(received_at("body", fixture.now), beat, 0.05);
    while (md25_receiver_cue(remote.receiver, fixture.now + 0.01)) received++;
  }
  check_cues(&heard);
  if (how == SENT) assert_int_equal(received, heard.count);
  assert_silent();
}

static void tell_stories(manner how, uint32_t first_seed, int count) {
  assert_true(load_sidecar(model_sidecar));
  int told = 0;
  steps_taken = steps_slept = 0;
  for (uint32_t seed = first_seed; seed < first_seed + (uint32_t)count; seed++) {
    make_story(seed, seed % 3 > 0);
    for (int i = 0; i < COUNT(rates) && rehearse(rates[i]); i++, told++) perform(how);
  }
  print_message("%d stories; asleep for %d of %d steps\n", told, steps_slept, steps_taken);
  assert_true(told > count * COUNT(rates) / 2);
}

TEST(machines_follow_the_model_at_any_tick_rate_and_mostly_sleep) {
  tell_stories(PLAIN, 1, 150);
  assert_true(steps_slept > steps_taken * 3 / 4);
}

TEST(so_they_do_when_kept_awake) {
  tell_stories(AWAKE, 1, 50);
  assert_int_equal(steps_slept, 0);
}

TEST(saves_rewinds_and_reloads_change_nothing) {
  tell_stories(DISTURBED, 1000, 50);
}

TEST(a_receiver_sees_and_hears_the_same) {
  tell_stories(SENT, 2000, 50);
}

TEST(each_decision_has_the_models_reason_and_asking_changes_nothing) {
  tell_stories(PLAIN, 3000, 30);
  int slept_unasked = steps_slept;
  tell_stories(EXPLAINED, 3000, 30);
  assert_int_equal(steps_slept, slept_unasked);
  assert_int_equal(verdicts_seen[MD25_NOT_TRIED], 0);
  for (int verdict = MD25_NOT_FROM; verdict <= MD25_TAKEN; verdict++)
    assert_true(verdicts_seen[verdict] > 100);
  assert_true(drops_seen > 100);
}

TEST(reasons_go_on_through_saves_rewinds_and_reloads) {
  tell_stories(EXPLAINED_DISTURBED, 4000, 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(machines_follow_the_model_at_any_tick_rate_and_mostly_sleep),
      FIXTURE_TEST(so_they_do_when_kept_awake),
      FIXTURE_TEST(saves_rewinds_and_reloads_change_nothing),
      FIXTURE_TEST(each_decision_has_the_models_reason_and_asking_changes_nothing),
      FIXTURE_TEST(reasons_go_on_through_saves_rewinds_and_reloads),
      FIXTURE_TEST(a_receiver_sees_and_hears_the_same)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
