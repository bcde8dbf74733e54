// A player on a server. It runs no rules: it sends inputs, and shows every actor, its own too, as
// the server's snapshots describe it.
#ifndef ENGINE_CLIENT_H
#define ENGINE_CLIENT_H

#include "net/endpoint.h"
#include "net/replica.h"
#include "net/send_schedule.h"
#include "play/playback.h"
#include "play/simulation.h"

typedef struct client_slot {
  replica actor; // closed if the slot is empty
  char name[16]; // such as "bot1" or "player4"
} client_slot;

// It points to itself, so it must stay where it was opened.
typedef struct client {
  const md25_api *api;
  md25_character *character;
  endpoint socket;
  ENetPeer *server;
  address_text address;
  double timeout;
  double opened, last_heard; // system_seconds: at the welcome, and at the last packet accepted
  bool welcomed, lost, warned;

  md25_wire_mode mode;
  double interval; // seconds between snapshots
  int own_slot;
  client_slot slots[MOST_SLOTS];

  md25_input_info *declared; // by the server's rules
  inputs inputs;
  scenario scenario;
  playback playback;
  schedule sending;
  uint32_t sequence;

  double newest; // the time of the latest snapshot, or NOT_ACKNOWLEDGED
  double lead;   // seconds by which arriving snapshots' times are ahead of client_clock
  double shown;  // the latest result of client_shown_time
} client;

// Joins the server. Returns false after reporting an error; close the client either way.
bool client_open(client *self, const host *owner, const simulation_setup *setup,
                 const net_setup *net);
void client_close(client *self);

// Real seconds since it joined.
double client_clock(const client *self);

// Deals with what has arrived, waiting up to `seconds` if nothing has. Returns false once the
// server is lost, which has been reported.
bool client_listen(client *self, double seconds);

// Plays the scenario up to `now`, and sends the inputs if that is due.
void client_tick(client *self, double now);

// The server's time to show at a time on client_clock. It never goes back.
double client_shown_time(client *self, double clock);

#endif
