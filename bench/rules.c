// Ticks, poses and memory of many actors, against an empty lua_pcall.
#include "bench.h"

#include "base/memory.h"

#include <lauxlib.h>
#include <pthread.h>
#include <stdlib.h>

enum { CALLS = 100000, USUAL_ACTORS = 10000, WARM_TICKS = 70 };

typedef struct actor_group {
  md25_world *world;
  md25_actor *actors;
  int count, ticks;
  md25_input yaw, pitch, forward, crouched, fire;
} actor_group;

static double now_of(const actor_group *t) {
  return t->ticks / 60.0;
}

static void step(void *context) {
  actor_group *t = context;
  t->ticks++;
  if (!md25_world_step(t->world, now_of(t))) give_up("the rules failed");
}

// On every tick each actor turns and changes its aim, and each one that runs changes its speed. In
// turn they stand, run and crouch, and each fires once a second.
static void step_with_changes(void *context) {
  actor_group *t = context;
  for (int i = 0; i < t->count; i++) {
    int beat = t->ticks + i, routine = beat / 120 % 4;
    md25_actor_set_number(t->world, t->actors[i], t->yaw, beat % 360);
    md25_actor_set_number(t->world, t->actors[i], t->pitch, beat % 90 - 45);
    md25_actor_set_number(t->world, t->actors[i], t->forward, routine == 0 ? 0 : 200 + beat % 100);
    if (beat % 120 == 0) md25_actor_set_flag(t->world, t->actors[i], t->crouched, routine == 3);
    if (beat % 60 == 0) md25_actor_signal(t->world, t->actors[i], t->fire, now_of(t));
  }
  step(t);
}

// Half stand and half run, and nothing changes. A second covers each one's footsteps.
static void step_for_a_second(void *context) {
  for (int i = 0; i < 60; i++) step(context);
}

static actor_group spawn_group(const md25_character *character, const char *rules_path, int count) {
  md25_world *world = md25_world_create(&bench_host);
  md25_rules *rules = md25_rules_load(world, character, rules_path);
  actor_group t = {world,
                   allocate((size_t)count, sizeof(md25_actor)),
                   count,
                   .yaw = md25_world_input(world, "yaw"),
                   .pitch = md25_world_input(world, "pitch"),
                   .forward = md25_world_input(world, "forward"),
                   .crouched = md25_world_input(world, "crouched"),
                   .fire = md25_world_input(world, "fire")};
  for (int i = 0; i < count; i++) {
    t.actors[i] = md25_actor_create(world, rules, (uint64_t)i);
    md25_actor_set_number(world, t.actors[i], t.forward, i % 2 * (200 + i % 101));
  }
  step(&t);
  return t;
}

static void free_group(actor_group *t) {
  md25_world_destroy(t->world);
  free(t->actors);
}

static int actors(int usual) {
  return quick ? usual / 100 : usual;
}

// ---- One actor's costs -------------------------------------------------------------------------

static void call_nothing(void *lua) {
  for (int i = 0; i < CALLS; i++) {
    lua_pushvalue(lua, 1);
    lua_pcall(lua, 0, 0, 0);
  }
}

static void pose_all(void *context) {
  static md25_pose pose = {.size = sizeof pose};
  const actor_group *t = context;
  for (int i = 0; i < t->count; i++)
    md25_actor_pose(t->world, t->actors[i], now_of(t) + 0.005, MD25_THIRD_PERSON, &pose);
  if (pose.part_count != 4) give_up("the player should have four parts");
}

static void record_in_calls(const char *work, const runner *ours, const runner *call, double most) {
  record(work, ours->seconds * 1e9, call->seconds * 1e9, "ns", ours->seconds / call->seconds,
         AT_MOST, most);
}

static actor_group measure_memory(const md25_character *player, int count) {
  size_t before = heap_in_use();
  actor_group busy = spawn_group(player, NULL, count);
  for (int i = 0; i < WARM_TICKS; i++) step_with_changes(&busy);
  double bytes = (double)(heap_in_use() - before) / count - sizeof(md25_actor);
  record("memory of an actor, Lua's share included", bytes, 0, "bytes", bytes, AT_MOST, 2048);
  allocations = 0;
  for (int i = 0; i < 20; i++) step_with_changes(&busy);
  double each = (double)allocations / 20;
  record("allocations in a steady tick", each, 0, "calls", each, AT_MOST, 0);
  return busy;
}

void measure_rules(void) {
  md25_character *player = load_or_give_up(DEMO_FOLDER), *sydney = load_or_give_up(SYDNEY);
  int count = actors(USUAL_ACTORS);
  actor_group busy = measure_memory(player, count), idle = spawn_group(player, NULL, count);
  actor_group minimal = spawn_group(sydney, MINIMAL_RULES, count);
  lua_State *lua = luaL_newstate();
  luaL_loadstring(lua, "");
  runner runners[] = {{call_nothing, lua, CALLS, 0},
                      {step_with_changes, &minimal, count, 0},
                      {step_with_changes, &busy, count, 0},
                      {pose_all, &busy, count, 0},
                      {step_for_a_second, &idle, 60.0 * count, 0}};
  race(runners, COUNT_OF(runners), 6, false);
  record_in_calls("tick of minimal.lua: empty pcalls", &runners[1], runners, 40);
  record_in_calls("tick of player.lua, inputs changing: empty pcalls", &runners[2], runners, 100);
  record_in_calls("tick with nothing to do: empty pcalls", &runners[4], runners, 1.5);
  record_in_calls("weights and transforms of four parts: empty pcalls", &runners[3], runners, 12);
  lua_close(lua);
  free_group(&busy);
  free_group(&idle);
  free_group(&minimal);
  md25_character_free(player);
  md25_character_free(sydney);
}

// ---- Many actors -------------------------------------------------------------------------------

static void step_ten_times(void *context) {
  for (int i = 0; i < 10; i++) step_with_changes(context);
}

void measure_scaling(void) {
  md25_character *player = load_or_give_up(DEMO_FOLDER);
  actor_group few = spawn_group(player, NULL, actors(USUAL_ACTORS)),
              many = spawn_group(player, NULL, 10 * few.count);
  runner runners[] = {{step_ten_times, &few, many.count, 0},
                      {step_with_changes, &many, many.count, 0}};
  race(runners, COUNT_OF(runners), 4, false);
  double small = runners[0].seconds * 1e9, large = runners[1].seconds * 1e9;
  record("tick at 100,000 actors: times that at 10,000", large, small, "ns", large / small, AT_MOST,
         1.3);
  free_group(&few);
  free_group(&many);
  md25_character_free(player);
}

static void *work(void *t) {
  step_ten_times(t);
  return NULL;
}

static void work_on_two_threads(void *context) {
  actor_group *both = context;
  pthread_t other;
  if (pthread_create(&other, NULL, work, &both[1]) != 0) give_up("cannot start a thread");
  work(&both[0]);
  pthread_join(other, NULL);
}

void measure_threads(void) {
  md25_character *player = load_or_give_up(DEMO_FOLDER);
  int count = actors(USUAL_ACTORS) / 4;
  actor_group both[] = {spawn_group(player, NULL, count), spawn_group(player, NULL, count)};
  runner runners[] = {{step_ten_times, both, 10.0 * count, 0},
                      {work_on_two_threads, both, 20.0 * count, 0}};
  race(runners, COUNT_OF(runners), 2, true);
  double one = runners[0].seconds * 1e9, two = runners[1].seconds * 1e9;
  record("two worlds on two threads: times the work of one", two, one, "ns", one / two, REPORTED,
         1.8);
  free_group(&both[0]);
  free_group(&both[1]);
  md25_character_free(player);
}
