// Many actors with the same rules, and what a host does to them in a tick.
#include "bench.h"

#include <stdlib.h>

bool crowd_open(crowd *self, const char *rules_name, int count) {
  const char *path;
  md25_character *character = load_character_for(rules_name, &path);
  if (!character) return false;
  if (quick) count /= 10;
  md25_world *world = md25_world_create(&bench_host);
  md25_rules *rules = md25_rules_load(world, character, path);
  *self = (crowd){.character = character,
                  .world = world,
                  .actors = allocate((size_t)count, sizeof(md25_actor)),
                  .count = count,
                  .yaw = md25_world_input(world, "yaw"),
                  .pitch = md25_world_input(world, "pitch"),
                  .forward = md25_world_input(world, "forward"),
                  .crouched = md25_world_input(world, "crouched"),
                  .fire = md25_world_input(world, "fire")};
  for (int i = 0; i < count; i++) {
    self->actors[i] = md25_actor_create(world, rules, (uint64_t)i);
    md25_actor_set_number(world, self->actors[i], self->forward, i % 2 * (200 + i % 101));
  }
  crowd_tick_idle(self);
  return true;
}

void crowd_close(crowd *self) {
  md25_world_destroy(self->world);
  md25_character_free(self->character);
  free(self->actors);
}

double crowd_time(const crowd *self) {
  return (double)self->ticks / TICKS_A_SECOND;
}

// Half stand and half run, and no input changes.
void crowd_tick_idle(void *self) {
  crowd *c = self;
  c->ticks++;
  if (!md25_world_step(c->world, crowd_time(c))) give_up("the rules failed");
}

// On every tick each actor turns and changes its aim, and each one that runs changes its speed. In
// turn they stand, run and crouch, and each fires once a second.
void crowd_tick_busy(void *self) {
  crowd *c = self;
  int stagger = quick ? 5 : 1; // so that a small crowd covers the whole routine too
  for (int i = 0; i < c->count; i++) {
    int beat = c->ticks + i * stagger, routine = beat / 120 % 4;
    md25_actor_set_number(c->world, c->actors[i], c->yaw, beat % 360);
    md25_actor_set_number(c->world, c->actors[i], c->pitch, beat % 90 - 45);
    md25_actor_set_number(c->world, c->actors[i], c->forward, routine == 0 ? 0 : 200 + beat % 100);
    if (beat % 120 == 0) md25_actor_set_flag(c->world, c->actors[i], c->crouched, routine == 3);
    if (beat % 60 == 0) md25_actor_signal(c->world, c->actors[i], c->fire, crowd_time(c));
  }
  crowd_tick_idle(c);
}

// Long enough for each actor to raise its weapon and, if it is busy, to fire.
void crowd_warm_up(crowd *self, void (*tick)(void *self)) {
  for (int i = 0; i < 70; i++) tick(self);
}
