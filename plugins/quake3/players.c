#include "players.h"

#include "table.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

enum {
  LONG_AGO = 60,      // seconds since a death that nobody saw, so that its scene is over
  CORPSE_REACH = 128, // units from where a player was last seen dead to where its corpse may be
};

static double seconds(int time) {
  return time / 1000.0;
}

// ---- Inputs ------------------------------------------------------------------------------------

static void set(running_mod *mod, const player *who, const char *name, double value) {
  md25_actor_set_number(running_mod_world(mod), who->actor, running_mod_input(mod, name), value);
}

static void signal_event(running_mod *mod, const player *who, const char *name, double time) {
  md25_actor_signal(running_mod_world(mod), who->actor, running_mod_input(mod, name), time);
}

// Whether a `legs` or `powerup` row is true of a player.
static bool row_holds(const table_row *row, const player_state *state) {
  int number = table_row_number(row);
  if (table_row_is(row, "legs")) return number == state->legs;
  return number >= 0 && number < MAX_POWERUPS && state->powerups >> number & 1;
}

static bool names_flag(const table_row *row) {
  return table_row_is(row, "legs") || table_row_is(row, "powerup");
}

// Several rows may name one flag, which is true if any of them holds.
static void set_table_flags(running_mod *mod, const player *who, const player_state *state) {
  const game_table *table = running_mod_table(mod);
  for (int i = 0; i < table->row_count; i++) {
    if (!names_flag(&table->rows[i])) continue;
    const char *name = table->rows[i].values[0];
    bool holds = false;
    for (const table_row *row = table->rows; row < table->rows + table->row_count; row++)
      holds |= names_flag(row) && strcmp(row->values[0], name) == 0 && row_holds(row, state);
    set(mod, who, name, holds);
  }
}

// The game makes the dead stand and drop their weapons. Rules see them as they were when they fell.
static void set_state(running_mod *mod, const player *who) {
  const player_state *state = &who->last;
  set(mod, who, "dead", state->dead);
  set(mod, who, "on_ground", state->on_ground);
  set(mod, who, "team", state->team);
  set_table_flags(mod, who, state);
  if (state->dead) return;
  set(mod, who, "crouched", state->crouched);
  const table_row *weapon = table_numbered_row(running_mod_table(mod), "weapon", state->weapon);
  md25_actor_set_text(running_mod_world(mod), who->actor, running_mod_input(mod, "weapon"),
                      weapon ? weapon->values[0] : "rifle");
}

static void set_motion(running_mod *mod, const player *who, const player_state *state) {
  float cosine = cosf(state->yaw * RADIANS_PER_DEGREE),
        sine = sinf(state->yaw * RADIANS_PER_DEGREE);
  set(mod, who, "yaw", state->yaw);
  set(mod, who, "pitch", state->pitch);
  set(mod, who, "forward", state->velocity[0] * cosine + state->velocity[1] * sine);
  set(mod, who, "left", state->velocity[1] * cosine - state->velocity[0] * sine);
}

// ---- Actors ------------------------------------------------------------------------------------

static bool has_actor(const player *who) {
  return who->actor.generation != 0;
}

static void renew_actor(running_mod *mod, player *who, int entity) {
  md25_world *world = running_mod_world(mod);
  md25_actor_destroy(world, who->actor);
  *who = (player){.actor = md25_actor_create(world, running_mod_rules(mod), (uint64_t)entity)};
}

static void copy_actor(md25_world *world, md25_actor from, md25_actor to) {
  int size = md25_actor_save(world, from, NULL, 0);
  void *bytes = size > 0 ? malloc((size_t)size) : NULL;
  if (bytes && md25_actor_save(world, from, bytes, size) == size)
    md25_actor_restore(world, to, bytes, size);
  free(bytes);
}

// When a player respawns, the game leaves the corpse as another entity. That goes on with a copy of
// the player's actor, so it does not move.
static void inherit_actor(players *self, running_mod *mod, const player_state *corpse) {
  if (!corpse->dead || corpse->entity < MAX_CLIENTS) return;
  if (corpse->client < 0 || corpse->client >= MAX_CLIENTS) return;
  const player *owner = &self->by_entity[corpse->client];
  const player_state *reborn = snapshot_player(&self->snapshots.current, corpse->client);
  if (!owner->present || !owner->last.dead || (reborn && reborn->dead)) return;
  if (distance_between(owner->last.origin, corpse->origin) > CORPSE_REACH) return;

  player *heir = &self->by_entity[corpse->entity];
  bool lay_there = heir->present && heir->last.client == corpse->client &&
                   distance_between(heir->last.origin, corpse->origin) <= CORPSE_REACH;
  if (lay_there) return;
  renew_actor(mod, heir, corpse->entity);
  copy_actor(running_mod_world(mod), owner->actor, heir->actor);
  heir->present = true;
  heir->last = *corpse;
}

// Whether a player's actor can go on as it is. One who respawns must not be seen getting up, and
// the dead who come into sight must not fall, or turn.
static bool keeps_actor(const player *who, const player_state *state) {
  if (!has_actor(who) || who->last.client != state->client) return false;
  if (!state->dead) return !who->last.dead;
  bool lay_there = who->last.dead && distance_between(who->last.origin, state->origin) <= 1;
  return who->present || (lay_there && state->entity >= MAX_CLIENTS);
}

static void die(running_mod *mod, player *who, double time) {
  signal_event(mod, who, "die", time);
  who->deaths++;
}

static void see(running_mod *mod, player *who, const player_state *state, double time) {
  if (!keeps_actor(who, state)) {
    // Rules pick a death by the count of `die`, so that goes on from life to life.
    int deaths = state->dead ? 1 : who->deaths;
    renew_actor(mod, who, state->entity);
    for (int i = 0; i < deaths; i++) die(mod, who, time - LONG_AGO);
  } else if (state->dead && !who->last.dead) {
    die(mod, who, time);
  }
  who->present = true;
  who->last = *state;
  set_state(mod, who);
}

static void lose_sight(running_mod *mod, player *who) {
  who->present = false;
  set(mod, who, "forward", 0);
  set(mod, who, "left", 0);
}

// ---- Snapshots ---------------------------------------------------------------------------------

static void take_players(players *self, running_mod *mod, double time) {
  const snapshot *current = &self->snapshots.current;
  for (int i = 0; i < current->player_count; i++) inherit_actor(self, mod, &current->players[i]);
  for (int entity = 0; entity < MAX_ENTITIES; entity++) {
    player *who = &self->by_entity[entity];
    if (who->present && !snapshot_player(current, entity)) lose_sight(mod, who);
  }
  for (int i = 0; i < current->player_count; i++)
    see(mod, &self->by_entity[current->players[i].entity], &current->players[i], time);
}

static void take_events(players *self, running_mod *mod, double time) {
  const snapshot *current = &self->snapshots.current;
  for (int i = 0; i < current->event_count; i++) {
    const player_event *event = &current->events[i];
    const table_row *row = table_numbered_row(running_mod_table(mod), "event", event->number);
    if (!row || !snapshot_player(current, event->entity)) continue;
    player *who = &self->by_entity[event->entity];
    signal_event(mod, who, row->values[who->happened[event->number]++ % row->value_count], time);
  }
}

void players_update(players *self, running_mod *mod, int time, bool in_demo) {
  const snapshot *current = &self->snapshots.current;
  bool running = running_mod_world(mod) != NULL;
  while (snapshots_advance(&self->snapshots, time)) {
    if (!running) continue;
    double happened = seconds(current->time < time ? current->time : time);
    take_players(self, mod, happened);
    take_events(self, mod, happened);
  }
  for (int i = 0; running && i < current->player_count; i++) {
    player *who = &self->by_entity[current->players[i].entity];
    if (!who->present) see(mod, who, &current->players[i], seconds(time)); // in a new world
    player_state now = snapshots_player_at(&self->snapshots, &current->players[i], time, in_demo);
    set_motion(mod, who, &now);
  }
}

void players_forget_actors(players *self) {
  memset(self->by_entity, 0, sizeof self->by_entity);
}

int players_entity_of(const players *self, md25_actor actor) {
  const snapshot *current = &self->snapshots.current;
  for (int i = 0; i < current->player_count; i++) {
    int entity = current->players[i].entity;
    if (memcmp(&self->by_entity[entity].actor, &actor, sizeof actor) == 0) return entity;
  }
  return -1;
}
