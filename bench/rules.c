// What a crowd's ticks and poses cost, in time and in memory.
#define _POSIX_C_SOURCE 200809L

#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// A round is long enough to take in the collector's work; an idle one, footsteps and fidgets.
static int busy_ticks(void) {
  return quick ? 100 : 20;
}

static int idle_ticks(void) {
  return quick ? 100 : 10 * TICKS_A_SECOND;
}

static void timed_busy_ticks(void *actors) {
  for (int i = 0; i < busy_ticks(); i++) crowd_tick_busy(actors);
}

static void timed_idle_ticks(void *actors) {
  for (int i = 0; i < idle_ticks(); i++) crowd_tick_idle(actors);
}

static result measure_ticks(const char *rules, bool busy) {
  crowd actors;
  if (!crowd_open(&actors, rules, USUAL_CROWD)) return (result){.cost = NAN};
  crowd_warm_up(&actors, busy ? crowd_tick_busy : crowd_tick_idle);
  runner ticks = {.run = busy ? timed_busy_ticks : timed_idle_ticks,
                  .context = &actors,
                  .items = actors.count * (busy ? busy_ticks() : idle_ticks())};
  double call = race_a_call(&ticks, busy ? 1 : 0.2);
  crowd_close(&actors);
  return (result){ticks.ns, "ns", ticks.ns / call};
}

result measure_busy(const char *subject) {
  return measure_ticks(subject, true);
}

result measure_idle(const char *subject) {
  return measure_ticks(subject, false);
}

// Nanoseconds for an actor's tick in DarkPlaces; NAN if that cannot be run.
static double time_quakec(const char *option) {
  char command[4096], answer[64] = "";
  snprintf(command, sizeof command, "python3 -B '%s/bench/quakec.py' %s", SOURCE_FOLDER, option);
  FILE *script = popen(command, "r"); // NOLINT(cert-env33-c): it is made of constants
  if (!script) return NAN;
  bool answered = fgets(answer, sizeof answer, script) != NULL;
  return pclose(script) == 0 && answered ? strtod(answer, NULL) : NAN;
}

static result race_quakec(const char *rules, const char *option) {
  result ours = measure_busy(rules);
  ours.figure = quick ? NAN : ours.cost / time_quakec(option);
  return ours;
}

result measure_against_quakec(const char *subject) {
  return race_quakec(subject, "-O0");
}

result measure_against_optimised_quakec(const char *subject) {
  return race_quakec(subject, "-O2");
}

// ---- Posing ------------------------------------------------------------------------------------

enum { POSINGS = 10 };

// Each actor is at a place of its own in its scene, nearly always between two poses.
static void timed_poses(void *context) {
  static md25_pose pose = {.size = sizeof pose};
  const crowd *actors = context;
  for (int i = 0; i < POSINGS * actors->count; i++) {
    double time = crowd_time(actors) + 0.005 + i % 97 * 0.0131;
    if (!md25_actor_pose(actors->world, actors->actors[i % actors->count], time, MD25_THIRD_PERSON,
                         &pose))
      give_up("an actor has no pose");
  }
}

result measure_posing(const char *subject) {
  crowd actors;
  crowd_open(&actors, subject, USUAL_CROWD);
  crowd_warm_up(&actors, crowd_tick_busy);
  runner poses = {.run = timed_poses, .context = &actors, .items = POSINGS * actors.count};
  double call = race_a_call(&poses, 1);
  crowd_close(&actors);
  return (result){poses.ns, "ns", poses.ns / call};
}

// ---- Pauses, memory and large crowds -----------------------------------------------------------

// Times each tick of a new busy crowd, for one actor. A run repeats exactly, the collector's work
// too, so the least of several runs leaves out what the machine did to any one.
static void time_each_tick(const char *rules, int count, int runs, double *ns, int ticks) {
  for (int i = 0; i < ticks; i++) ns[i] = INFINITY;
  for (int run = 0; run < (quick ? 1 : runs); run++) {
    crowd actors;
    crowd_open(&actors, rules, count);
    for (int i = 0; i < ticks; i++) {
      double start = thread_ns();
      crowd_tick_busy(&actors);
      ns[i] = fmin(ns[i], (thread_ns() - start) / actors.count);
    }
    crowd_close(&actors);
  }
}

static int compare_times(const void *a, const void *b) {
  double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}

result measure_worst_tick(const char *subject) {
  double ns[3 * TICKS_A_SECOND];
  time_each_tick(subject, USUAL_CROWD, 2, ns, COUNT_OF(ns));
  qsort(ns, COUNT_OF(ns), sizeof *ns, compare_times);
  double worst = ns[COUNT_OF(ns) - 1];
  return (result){worst, "ns", worst / ns[COUNT_OF(ns) / 2]};
}

static double typical_tick(int count, int runs) {
  double ns[7];
  time_each_tick("player", count, runs, ns, COUNT_OF(ns));
  qsort(ns, COUNT_OF(ns), sizeof *ns, compare_times);
  return ns[COUNT_OF(ns) / 2];
}

result measure_scaling(const char *subject) {
  int count = (int)strtol(subject, NULL, 10) / (quick ? 10 : 1);
  double usual = typical_tick(USUAL_CROWD, 10), large = typical_tick(count, count > 10000 ? 1 : 4);
  return (result){large, "ns", large / usual};
}

static double bytes_of_crowd(const char *rules, int count, int *made) {
  crowd actors;
  crowd_open(&actors, rules, count);
  crowd_warm_up(&actors, crowd_tick_busy);
  size_t held = heap_in_use() - (size_t)actors.count * sizeof(md25_actor);
  *made = actors.count;
  crowd_close(&actors);
  return (double)(held - heap_in_use());
}

// The difference between two crowds leaves out the character and the rules.
result measure_actor_memory(const char *subject) {
  int few, many;
  double fixed = bytes_of_crowd(subject, 20, &few);
  double bytes = (bytes_of_crowd(subject, USUAL_CROWD + 20, &many) - fixed) / (many - few);
  return (result){bytes, "bytes", bytes};
}
