#include "snapshots.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  KEPT_SNAPSHOTS = 32, // by the engine
  STANDING_TOP = 32,   // of a player's box, above the origin
  TOP_PITCH = 16000    // of 65536 a turn
};

// ---- Players -----------------------------------------------------------------------------------

static int team_of(const q3_config_strings *strings, int client) {
  if (client < 0 || client >= MAX_CLIENTS) return 0;
  const char *key = strings->text + strings->offsets[FIRST_PLAYER_STRING + client];
  if (*key == '\\') key++;
  for (const char *value = strchr(key, '\\'); value; value = strchr(key, '\\')) {
    if (strncmp(key, "t\\", 2) == 0) return (int)strtol(value + 1, NULL, 10);
    key = strchr(value + 1, '\\');
    if (!key++) break;
  }
  return 0;
}

static player_state other_player(const q3_entity *entity) {
  int top = (entity->box >> 16 & 255) - 32;
  player_state player = {.entity = entity->number,
                         .client = entity->client,
                         .weapon = entity->weapon,
                         .legs = entity->legs & ANIMATION_MASK,
                         .powerups = entity->powerups,
                         .dead = entity->flags & ENTITY_DEAD,
                         .crouched = top > 0 && top < STANDING_TOP,
                         .on_ground = entity->ground != NO_ENTITY,
                         .teleport_bit = entity->flags & ENTITY_TELEPORTED,
                         .yaw = entity->angles[1],
                         .pitch = entity->angles[0]};
  memcpy(player.origin, entity->origin, sizeof player.origin);
  memcpy(player.velocity, entity->velocity, sizeof player.velocity);
  return player;
}

static player_state own_player(const q3_own_player *own) {
  player_state player = {.entity = own->number,
                         .client = own->number,
                         .weapon = own->weapon,
                         .legs = own->legs & ANIMATION_MASK,
                         .dead = own->health <= 0,
                         .crouched = own->move_flags & MOVE_CROUCHED,
                         .on_ground = own->ground != NO_ENTITY,
                         .teleport_bit = own->flags & ENTITY_TELEPORTED,
                         .yaw = own->angles[1],
                         .pitch = own->angles[0]};
  for (int i = 0; i < MAX_POWERUPS; i++) player.powerups |= (own->powerups[i] != 0) << i;
  memcpy(player.origin, own->origin, sizeof player.origin);
  memcpy(player.velocity, own->velocity, sizeof player.velocity);
  return player;
}

// A server may send any numbers at all, and one entity more than once.
static void add_player(snapshot *out, player_state player, const q3_config_strings *strings) {
  if (player.entity < 0 || player.entity >= MAX_ENTITIES) return;
  if (snapshot_player(out, player.entity)) return;
  player.team = team_of(strings, player.client);
  out->players[out->player_count++] = player;
}

static void read_players(const q3_snapshot *raw, snapshot *out) {
  q3_config_strings strings;
  engine_config_strings(&strings);
  out->player_count = 0;
  if (raw->own.move_type != MOVE_SPECTATOR) add_player(out, own_player(&raw->own), &strings);
  for (const q3_entity *entity = raw->entities; entity < raw->entities + raw->entity_count;
       entity++) {
    if (entity->kind == ENTITY_PLAYER) add_player(out, other_player(entity), &strings);
  }
}

// ---- Events ------------------------------------------------------------------------------------

static void add_event(snapshot *out, int entity, int event) {
  if (event & EVENT_MASK)
    out->events[out->event_count++] = (player_event){entity, event & EVENT_MASK};
}

static void read_own_events(const q3_own_player *was, const q3_own_player *own, snapshot *out) {
  if (own->number != was->number) return; // a spectator has moved on to another player
  if (own->server_event != was->server_event) add_event(out, own->number, own->server_event);
  unsigned count = (unsigned)own->event_count;
  unsigned fresh = (uint16_t)(count - (unsigned)was->event_count); // it is sent in 16 bits
  if (fresh > INT16_MAX) return;                                   // it has started again
  for (unsigned age = fresh < KEPT_EVENTS ? fresh : KEPT_EVENTS; age > 0; age--)
    add_event(out, own->number, own->events[(count - age) % KEPT_EVENTS]);
}

static const q3_entity *find_entity(const q3_snapshot *raw, int number) {
  for (int i = 0; i < raw->entity_count; i++) {
    if (raw->entities[i].number == number) return &raw->entities[i];
  }
  return NULL;
}

// A player carries one event at a time, and any others come as entities of their own. Both kinds
// stay for several snapshots.
static void read_events(const q3_snapshot *before, const q3_snapshot *raw, snapshot *out) {
  out->event_count = 0;
  read_own_events(&before->own, &raw->own, out);
  for (const q3_entity *entity = raw->entities; entity < raw->entities + raw->entity_count;
       entity++) {
    const q3_entity *was = find_entity(before, entity->number);
    if (entity->kind == ENTITY_PLAYER) {
      if (was && was->event != entity->event) add_event(out, entity->number, entity->event);
    } else if (entity->kind > ENTITY_EVENT && entity->flags & ENTITY_PLAYER_EVENT) {
      if (!was || was->kind != entity->kind)
        add_event(out, entity->other, entity->kind - ENTITY_EVENT);
    }
  }
}

// ---- Time --------------------------------------------------------------------------------------

static bool read_next(snapshots *self) {
  int latest = engine_latest_snapshot();
  if (self->last_number < latest - KEPT_SNAPSHOTS) self->last_number = latest - KEPT_SNAPSHOTS;
  while (self->last_number < latest) {
    if (!engine_snapshot(++self->last_number, &self->incoming)) continue;
    self->next.time = self->incoming.time;
    read_players(&self->incoming, &self->next);
    read_events(self->newest.time ? &self->newest : &self->incoming, &self->incoming, &self->next);
    self->newest = self->incoming;
    return true;
  }
  return false;
}

bool snapshots_advance(snapshots *self, int time) {
  if (!self->has_next) self->has_next = read_next(self);
  bool is_first = self->current.time == 0 || self->next.time < self->current.time; // of a clock
  if (!self->has_next || (self->next.time > time && !is_first)) return false;
  self->current = self->next;
  self->has_next = false;
  return true;
}

const player_state *snapshot_player(const snapshot *self, int entity) {
  for (int i = 0; i < self->player_count; i++) {
    if (self->players[i].entity == entity) return &self->players[i];
  }
  return NULL;
}

static void blend_toward(player_state *player, const player_state *next, float share) {
  player->yaw += share * remainderf(next->yaw - player->yaw, 360);
  player->pitch += share * remainderf(next->pitch - player->pitch, 360);
  for (int i = 0; i < 3; i++)
    player->velocity[i] += share * (next->velocity[i] - player->velocity[i]);
}

static void follow_mouse(player_state *player, const q3_own_player *own) {
  q3_move move;
  if (own->move_type != MOVE_NORMAL || own->move_flags & MOVE_FOLLOWING) return;
  if (!engine_latest_move(&move)) return;
  float angles[2];
  for (int i = 0; i < 2; i++)
    angles[i] = (int16_t)((unsigned)move.angles[i] + (unsigned)own->angle_offsets[i]);
  player->pitch = fmaxf(-TOP_PITCH, fminf(angles[0], TOP_PITCH)) * 360 / 65536;
  player->yaw = angles[1] * 360 / 65536;
}

player_state snapshots_player_at(const snapshots *self, const player_state *player, int time,
                                 bool in_demo) {
  player_state now = *player;
  const player_state *next = self->has_next ? snapshot_player(&self->next, now.entity) : NULL;
  double elapsed = (double)time - self->current.time;
  if (next && next->teleport_bit == now.teleport_bit && elapsed > 0)
    blend_toward(&now, next, (float)(elapsed / ((double)self->next.time - self->current.time)));
  if (now.entity == self->newest.own.number && !in_demo) follow_mouse(&now, &self->newest.own);
  now.yaw = remainderf(now.yaw, 360);
  now.pitch = remainderf(now.pitch, 360);
  return now;
}
