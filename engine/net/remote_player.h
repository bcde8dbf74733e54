// What a server knows of one client, and how the client's packets become its actor's inputs.
#ifndef ENGINE_REMOTE_PLAYER_H
#define ENGINE_REMOTE_PLAYER_H

#include "net/endpoint.h"
#include "play/inputs.h"

// An input as the welcome declared it to the client. A reload may have moved or removed it since.
typedef struct remote_player_input {
  md25_input handle;
  md25_value_type type;
  double sent, signalled; // of an event: the count that it last sent, and how many have been played
} remote_player_input;

// A zeroed one is unused.
typedef struct remote_player {
  ENetPeer *peer;
  address_text address;
  double connected,
      last_heard; // system_seconds; the second is of its last packet that was accepted
  bool refused;   // it has been sent a refusal, and is expected to disconnect
  int64_t refused_packets;

  inputs *inputs; // its actor's; NULL until it has been welcomed, and the rest are unset till then
  int slot;
  uint32_t sequence;
  remote_player_input declared[PACKET_MOST_INPUTS];
  int declared_count;
  double acknowledged[MOST_SLOTS];
} remote_player;

// Gives the client the actor in a slot, which must have no more inputs than a packet holds.
void remote_player_spawn(remote_player *self, int slot, inputs *targets);

// `now` is the time of the last tick. Returns NULL, or else why the packet changed nothing.
const char *remote_player_read(remote_player *self, const packet_inputs *sent, double now);

// The mean seconds between its packets of inputs; 1, the most there can be, until that is known.
double remote_player_send_interval(const remote_player *self);

// Signals each event once if the client's count is ahead, so that a burst takes a tick for each.
void remote_player_signal_events(remote_player *self, double time);

#endif
