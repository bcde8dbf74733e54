// What a server knows of one client, and how the client's packets become its actor's inputs.
#ifndef ENGINE_GUEST_H
#define ENGINE_GUEST_H

#include "net/endpoint.h"
#include "play/inputs.h"

// A zeroed one is vacant.
typedef struct guest {
  ENetPeer *peer;
  address_text address;
  double heard; // system_seconds when it connected, or last sent a packet that was accepted
  bool turned_away;
  int64_t refused_packets;

  inputs *inputs; // its actor's; NULL until it has been welcomed, as all below are unset
  int seat;
  uint32_t sequence;
  double event_counts[PACKET_MOST_INPUTS]; // as it last sent them
  double acknowledged[MOST_SEATS];
} guest;

void guest_seat(guest *self, int seat, inputs *targets);

// `now` is the time of the last tick. Returns NULL, or else why the packet changed nothing.
const char *guest_read(guest *self, const packet_inputs *sent, double now);

// Signals one of each event that is owed, so that each has a tick of its own.
void guest_signal_events(guest *self, double time);

#endif
