// A UDP socket that carries packets, by ENet. Snapshots and inputs may be lost; the other kinds
// arrive, in order, and before anything that was sent after them.
#ifndef ENGINE_ENDPOINT_H
#define ENGINE_ENDPOINT_H

#include "net/packet.h"

#include <enet/enet.h>

// A zeroed one is closed.
typedef struct endpoint {
  ENetHost *socket;
  ENetPacket *received; // what the last event points into
} endpoint;

typedef enum endpoint_event_type {
  PEER_CONNECTED,
  PEER_LEFT,      // and said so
  PEER_TIMED_OUT, // by ENet's own timeout
  PEER_SENT_PACKET,
  PEER_SENT_MALFORMED
} endpoint_event_type;

typedef struct endpoint_event {
  endpoint_event_type type;
  ENetPeer *peer;
  packet message; // lasts until the next event
} endpoint_event;

// These return false or NULL after reporting an error. Close the endpoint either way.
bool endpoint_listen(endpoint *self, const net_address *address, int most_peers);
ENetPeer *endpoint_connect(endpoint *self, const net_address *address);

// Sends every peer a disconnect, and does not wait for an answer.
void endpoint_close(endpoint *self);

// Waits up to `seconds` for an event. Returns false if there is none.
bool endpoint_receive(endpoint *self, double seconds, endpoint_event *event);

// Whether `silence` from a peer that sends every `interval` proves an outage of at least `timeout`.
// All are in seconds.
bool endpoint_has_timed_out(double silence, double interval, double timeout);

// Queues a packet, to leave with the next flush or wait. Returns false if it cannot be written.
bool endpoint_send(ENetPeer *peer, const packet *message);
void endpoint_flush(endpoint *self);

// Ends a connection at once, and raises no event for it.
void endpoint_drop(ENetPeer *peer);

typedef struct address_text {
  char text[24];
} address_text;

// Such as "127.0.0.1:27925".
address_text endpoint_describe(const ENetAddress *address);

#endif
