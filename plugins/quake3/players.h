// An actor for each player and corpse, with inputs that follow the snapshots.
#ifndef QUAKE3_PLAYERS_H
#define QUAKE3_PLAYERS_H

#include "running_mod.h"
#include "snapshots.h"

typedef struct player {
  md25_actor actor;  // stays while the entity is out of sight, so that rules keep their state
  bool present;      // in the current snapshot
  player_state last; // as the latest snapshot that had it says
  uint8_t deaths;    // that the actor has been told of
  uint8_t happened[EVENT_MASK + 1]; // how often each event has, which picks among a row's inputs
} player;

// A zeroed one has no players.
typedef struct players {
  snapshots snapshots;
  player by_entity[MAX_ENTITIES];
} players;

// Reads snapshots up to a frame's time, and sets every actor's inputs for it.
void players_update(players *self, running_mod *mod, int time, bool in_demo);

// For when the mod's world has been replaced, and the actors with it.
void players_forget_actors(players *self);

// The entity that has this actor, or -1 if it is out of sight.
int players_entity_of(const players *self, md25_actor actor);

#endif
