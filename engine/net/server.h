// Opens a server_world to clients over UDP. It prints who joins and leaves on standard output.
#ifndef ENGINE_SERVER_H
#define ENGINE_SERVER_H

#include "net/remote_player.h"
#include "net/send_schedule.h"
#include "net/server_world.h"

// It points to itself, so it must stay where it was opened.
typedef struct server {
  server_world *world;
  net_setup setup;
  endpoint socket;
  schedule sending;
  packet welcome;         // what each new client is sent, once its slot is filled in
  bool fits;              // the character and the inputs are within a packet's limits
  remote_player *players; // one for each of the socket's peers
  int capacity;
} server;

// The world must outlive it. Returns false after reporting an error; close it either way.
bool server_open(server *self, server_world *world, const net_setup *setup);
void server_close(server *self);

// Deals with what has arrived, waiting up to `seconds` if nothing has, and drops silent clients.
void server_listen(server *self, double seconds);

// Reloads any files that have been saved, and drops the players whose scenes are no longer
// the server's. Call it between ticks.
void server_reload(server *self, reloader *files);

// Runs the world's next tick, and sends snapshots if they are due.
void server_tick(server *self);

#endif
