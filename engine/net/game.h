// What a server simulates: one character under one set of rules, and a seat for each bot or player
// with its inputs and its position. It knows nothing of sockets.
#ifndef ENGINE_GAME_H
#define ENGINE_GAME_H

#include "net/setup.h"
#include "net/snapshot.h"
#include "play/player.h"
#include "play/reloader.h"

typedef struct game_seat {
  bool taken, is_bot;
  inputs inputs;
  player mover;
  playback script; // a bot's
} game_seat;

// It points to itself, so it must stay where it was opened.
typedef struct game {
  const md25_api *api;
  md25_character *character;
  md25_world *world;
  md25_rules *rules;
  scenario script; // which every bot plays, over and over
  game_seat seats[MOST_SEATS];
  uint64_t arrivals; // seeds each actor differently
  double hz;
  int64_t ticks; // how many have run
  double now;    // the time of the last; negative before the first
  bool failed;   // the rules have failed on some step since they were loaded
} game;

// Returns false after reporting an error. Close the game either way.
bool game_open(game *self, const host *owner, const simulation_setup *setup, int bots);
void game_close(game *self);

// Returns the new actor's seat, or -1 if there is none to be had.
int game_join(game *self);
void game_leave(game *self, int seat);

// Moves every actor onto the files as they are now. Returns false after reporting an error, with
// the game as it was.
bool game_reload(game *self, const reloader *files);

// Whether the bots' scenario has been saved. If so, they have started the new one.
bool game_reload_script(game *self, reloader *files);

double game_next_time(const game *self);
void game_tick(game *self);

// Takes a seat's snapshot at the last tick, with its record in `buffer`. Returns false if the actor
// has no pose yet.
bool game_snapshot(game *self, int seat, md25_wire_mode mode, md25_view view, double baseline,
                   uint8_t *buffer, int capacity, snapshot *taken);

#endif
