// What a server simulates: one character under one set of rules, and a slot for each bot or player
// with its inputs and its position. It knows nothing of sockets.
#ifndef ENGINE_SERVER_WORLD_H
#define ENGINE_SERVER_WORLD_H

#include "movement/controller.h"
#include "net/actor_snapshot.h"
#include "net/setup.h"
#include "play/reloader.h"

typedef struct server_slot {
  bool taken, is_bot;
  inputs inputs;
  controller movement;
  playback script; // which only a bot plays
} server_slot;

// It points to itself, so it must stay where it was opened.
typedef struct server_world {
  const md25_api *api;
  md25_character *character;
  md25_world *world;
  md25_rules *rules;
  scenario script; // which every bot plays, over and over
  server_slot slots[MOST_SLOTS];
  uint64_t arrivals; // how many have ever joined, which is the seed of the latest
  double hz;
  int64_t ticks; // how many have run
  double now;    // the time of the last; negative before the first
  bool failed;   // the rules have failed on some step since they were loaded
} server_world;

// Returns false after reporting an error. Close it either way.
bool server_world_open(server_world *self, const host *owner, const simulation_setup *setup,
                       int bots);
void server_world_close(server_world *self);

// Returns the new actor's slot, or -1 if none is free or the actor cannot be made.
int server_world_join(server_world *self);
void server_world_leave(server_world *self, int slot);

// Moves every actor onto the files as they are now. Returns false after reporting an error, with
// nothing changed.
bool server_world_reload(server_world *self, const reloader *files);

// Whether the bots' scenario has been saved. If so, they have started the new one.
bool server_world_reload_script(server_world *self, reloader *files);

double server_world_next_time(const server_world *self);
void server_world_tick(server_world *self);

// Takes a slot's snapshot at the last tick, with its record in `buffer`. Returns false if the actor
// has no pose yet.
bool server_world_snapshot(server_world *self, int slot, md25_wire_mode mode, md25_view view,
                           double baseline, uint8_t *buffer, int capacity, snapshot *taken);

#endif
