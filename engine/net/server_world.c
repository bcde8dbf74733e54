#include "net/server_world.h"

#include "net/packet.h"

#include <math.h>

static const double bot_stagger = 0.75; // seconds between one bot's start and the next's
static const double script_rest = 1;    // seconds between the script's end and its start again

// The bots' default scenario. It ends where it began, so that they stay by their spawn points.
static const char patrol[] = "0       forward=150\n"
                             "0..3    yaw=0..360\n"
                             "1       fire\n"
                             "1.25    fire\n"
                             "1.5     fire\n"
                             "3       forward=0 yaw=0 reload\n"
                             "4.5..5  pitch=0..-40\n"
                             "5       fire\n"
                             "5.25    fire\n"
                             "5.5     fire\n"
                             "6..6.5  pitch=-40..0\n"
                             "7       on_ground=false\n"
                             "7.5     on_ground=true\n"
                             "8       wave\n"
                             "9.5     crouched=true\n"
                             "10      fire\n"
                             "11      crouched=false\n";

// Spawn points lie on a sunflower's spiral, which keeps any number close together and evenly apart.
static void place(controller *movement, int slot) {
  const double spacing = 56, golden_angle = 2.399963;
  double radius = spacing * sqrt(slot);
  movement->position[0] = radius * cos(golden_angle * slot);
  movement->position[1] = radius * sin(golden_angle * slot);
}

int server_world_join(server_world *self) {
  int slot = 0;
  while (slot < MOST_SLOTS && self->slots[slot].taken) slot++;
  if (slot == MOST_SLOTS) return -1;
  md25_actor actor = self->api->actor_create(self->world, self->rules, ++self->arrivals);
  if (!actor.generation) return -1;

  server_slot *joined = &self->slots[slot];
  joined->taken = true;
  inputs_init(&joined->inputs, self->api, self->world, self->rules, actor);
  controller_init(&joined->movement, &joined->inputs);
  place(&joined->movement, slot);
  return slot;
}

void server_world_leave(server_world *self, int slot) {
  server_slot *left = &self->slots[slot];
  if (!left->taken) return;
  self->api->actor_destroy(self->world, left->inputs.actor);
  playback_free(&left->script);
  inputs_free(&left->inputs);
  *left = (server_slot){0};
}

static void start_script(server_world *self, int slot, double time) {
  double delay = fmod(bot_stagger * slot, self->script.end + script_rest);
  playback_restart(&self->slots[slot].script, time + delay);
}

// With `checked`, it reports whatever in the script does not suit the rules.
static bool add_bot(server_world *self, bool checked) {
  int slot = server_world_join(self);
  if (slot < 0) return false;
  server_slot *bot = &self->slots[slot];
  bot->is_bot = true;
  if (!checked) {
    playback_init_quietly(&bot->script, &self->script, &bot->inputs);
  } else if (!playback_init(&bot->script, &self->script, &bot->inputs)) {
    return false;
  }
  start_script(self, slot, 0);
  return true;
}

bool server_world_open(server_world *self, const host *owner, const simulation_setup *setup,
                       int bots) {
  *self = (server_world){.api = owner->api, .hz = setup->hz, .now = -1};
  bool scripted = setup->scenario
                      ? host_load_scenario(owner, setup->scenario, &self->script)
                      : scenario_parse(&self->script, "bots", patrol, sizeof patrol - 1);
  if (!scripted) return false;

  md25_character_options options = {.size = sizeof options, .no_skins = true};
  self->character = host_load_character(owner, setup->character, &options);
  if (self->character) self->world = self->api->world_create(&owner->callbacks);
  if (self->world) self->rules = host_load_rules(owner, self->world, self->character, setup->rules);
  bool opened = self->rules != NULL;
  for (int i = 0; opened && i < bots; i++) opened = add_bot(self, setup->scenario && i == 0);
  return opened;
}

void server_world_close(server_world *self) {
  for (int slot = 0; slot < MOST_SLOTS; slot++) server_world_leave(self, slot);
  scenario_free(&self->script);
  self->api->world_destroy(self->world);
  self->api->character_free(self->character);
}

bool server_world_reload(server_world *self, const reloader *files) {
  // A temporary actor, so that new rules get their trial tick even on an empty server.
  int stand_in = server_world_join(self);
  md25_character *old = reloader_reload_world(files, self->world, &self->character);
  if (stand_in >= 0) server_world_leave(self, stand_in);
  if (!old) return false;

  self->api->character_free(old);
  self->failed = false;
  for (server_slot *slot = self->slots; slot < self->slots + MOST_SLOTS; slot++) {
    if (!slot->taken) continue;
    inputs_rebind(&slot->inputs, self->rules);
    controller_rebind(&slot->movement, &slot->inputs);
    if (slot->is_bot) playback_rematch(&slot->script, &self->script, self->now);
  }
  return true;
}

bool server_world_reload_script(server_world *self, reloader *files) {
  server_slot *first = self->slots; // a bot's, if there is any
  if (!reloader_load_scenario(files, &self->script, first->is_bot ? &first->inputs : NULL)) {
    return false;
  }
  for (int slot = 0; slot < MOST_SLOTS && self->slots[slot].is_bot; slot++) {
    start_script(self, slot, server_world_next_time(self));
    playback_rematch(&self->slots[slot].script, &self->script, self->now);
  }
  return true;
}

double server_world_next_time(const server_world *self) {
  return (double)self->ticks / self->hz;
}

static void play_script(const server_world *self, playback *script) {
  playback_advance(script, self->now);
  double again = script->origin + self->script.end + script_rest;
  if (self->now < again) return;
  playback_restart(script, again);
  playback_advance(script, self->now);
}

// Speeds come from clients and may be anything, so positions are clamped to what a packet holds.
static void move(controller *movement, double seconds) {
  controller_move(movement, seconds);
  for (int axis = 0; axis < 3; axis++) {
    movement->position[axis] =
        fmax(-PACKET_FARTHEST, fmin(movement->position[axis], PACKET_FARTHEST));
  }
}

void server_world_tick(server_world *self) {
  self->now = server_world_next_time(self);
  self->ticks++;
  for (server_slot *slot = self->slots; slot < self->slots + MOST_SLOTS; slot++) {
    if (slot->taken) move(&slot->movement, 1 / self->hz);
    if (slot->is_bot) play_script(self, &slot->script);
  }
  if (!self->api->world_step(self->world, self->now)) self->failed = true;
}

bool server_world_snapshot(server_world *self, int slot, md25_wire_mode mode, md25_view view,
                           double baseline, uint8_t *buffer, int capacity, snapshot *taken) {
  const server_slot *shown = &self->slots[slot];
  *taken = (snapshot){.time = self->now, .baseline = baseline, .record = buffer};
  for (int axis = 0; axis < 3; axis++) taken->position[axis] = shown->movement.position[axis];
  taken->size = self->api->actor_encode(self->world, shown->inputs.actor, mode, view, baseline,
                                        buffer, capacity);
  return taken->size >= 0;
}
