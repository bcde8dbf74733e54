#include "play/simulation.h"

#include "base/report.h"

enum { ACTOR_SEED = 1, MOST_TICKS = 10000000 };

md25_character *simulation_load_character(const host *owner, const simulation_setup *setup) {
  md25_character_options options = {.size = sizeof options,
                                    .no_skins = setup->no_skins,
                                    .skin = setup->skin,
                                    .steady = setup->steady};
  return host_load_character(owner, setup->character, &options);
}

bool simulation_open(simulation *self, const host *owner, const simulation_setup *setup) {
  const md25_api *api = owner->api;
  *self = (simulation){.api = api, .view = setup->view, .hz = setup->hz, .now = -1};
  if (setup->scenario && !host_load_scenario(owner, setup->scenario, &self->scenario)) return false;

  self->character = simulation_load_character(owner, setup);
  if (!self->character) return false;
  self->world = api->world_create(&owner->callbacks);
  if (!self->world) return false;
  api->world_override(self->world, setup->tried.items, setup->tried.count);
  md25_rules *rules = host_load_rules(owner, self->world, self->character, setup->rules);
  if (!rules) return false;
  self->rules = rules;
  self->actor = api->actor_create(self->world, rules, ACTOR_SEED);
  if (!self->actor.generation) return false;

  inputs_init(&self->inputs, api, self->world, rules, self->actor);
  return playback_init(&self->playback, &self->scenario, &self->inputs);
}

void simulation_close(simulation *self) {
  playback_free(&self->playback);
  inputs_free(&self->inputs);
  scenario_free(&self->scenario);
  self->api->world_destroy(self->world);
  self->api->character_free(self->character);
}

bool simulation_can_reach(double hz, double time) {
  if (time * hz <= MOST_TICKS) return true;
  return FAIL(NULL, 0,
              "%g seconds at %g Hz is more than the limit of %d ticks; stop sooner or lower --hz",
              time, hz, MOST_TICKS);
}

// Dividing, where adding would drift, makes tick 6 of 60 the very number that "0.1" reads as.
double simulation_next_time(const simulation *self) {
  return (double)self->ticks / self->hz;
}

static void step(simulation *self, double time) {
  playback_advance(&self->playback, time);
  if (!self->api->world_step(self->world, time)) self->failed = true;
  self->now = time;
}

void simulation_tick(simulation *self) {
  step(self, simulation_next_time(self));
  self->ticks++;
}

bool simulation_run_to(simulation *self, double time) {
  if (!simulation_can_reach(self->hz, time)) return false;
  while (!self->failed && simulation_next_time(self) <= time) simulation_tick(self);
  if (!self->failed && self->now < time) step(self, time);
  return !self->failed;
}

void simulation_pose(const simulation *self, double time, md25_pose *pose) {
  pose->size = sizeof *pose;
  if (!self->api->actor_pose(self->world, self->actor, time, self->view, pose)) {
    pose->part_count = 0;
  }
}
