// What the server's snapshots say of players and corpses, and what happened to them.
#ifndef QUAKE3_SNAPSHOTS_H
#define QUAKE3_SNAPSHOTS_H

#include "engine.h"

typedef struct player_state {
  int entity;
  int client; // for a corpse, whose it is
  int team, weapon, legs, powerups;
  bool dead, crouched, on_ground;
  bool teleport_bit; // flips at each teleport
  float origin[3], velocity[3];
  float yaw, pitch;
} player_state;

typedef struct player_event {
  int entity, number;
} player_event;

typedef struct snapshot {
  int time;
  int player_count, event_count;
  player_state players[MAX_SNAPSHOT_ENTITIES + 1];
  player_event events[MAX_SNAPSHOT_ENTITIES + KEPT_EVENTS + 1]; // since the snapshot before
} snapshot;

// The two snapshots that a frame's time lies between. A zeroed one has read none.
typedef struct snapshots {
  snapshot current, next;
  bool has_next;
  int last_number;    // of the last that was asked for
  q3_snapshot newest; // of those that came, as the engine gave it
  q3_snapshot incoming;
} snapshots;

// Makes the next snapshot current, if `time` has reached it. Call it until it returns false.
bool snapshots_advance(snapshots *self, int time);

// NULL if the entity is not in it.
const player_state *snapshot_player(const snapshot *self, int entity);

// One of the current snapshot's players, with the view and the velocity that it has at `time`.
// Unless a demo is playing, the local player's view is the mouse's, which the server has yet to
// see.
player_state snapshots_player_at(const snapshots *self, const player_state *player, int time,
                                 bool in_demo);

#endif
