// What a server and its clients say to one another, to and from bytes. docs/multiplayer.md has the
// layout. A packet holds at most one record, so that refusing the record refuses all of it.
#ifndef ENGINE_PACKET_H
#define ENGINE_PACKET_H

#include "net/actor_snapshot.h"
#include "net/setup.h"

enum {
  PACKET_PROTOCOL = 1,
  PACKET_MOST_BYTES = 16384,
  PACKET_MOST_INPUTS = 256,
  PACKET_LONGEST_TEXT = 255,
  PACKET_SNAPSHOT_HEADER = 32 // bytes before the record
};

#define PACKET_FARTHEST 1e6 // units from the origin, along each axis

typedef enum packet_kind {
  PACKET_HELLO, // from a client
  PACKET_REFUSAL,
  PACKET_WELCOME,
  PACKET_ARRIVAL,
  PACKET_DEPARTURE,
  PACKET_SNAPSHOT,
  PACKET_INPUTS // from a client
} packet_kind;

typedef struct packet_hello {
  uint32_t protocol; // if it is not ours, the rest is left unread
  uint32_t wire_version;
  uint64_t fingerprint;
} packet_hello;

typedef struct packet_welcome {
  bool classic;
  double interval; // seconds between snapshots
  int count;
  md25_input_info declared[PACKET_MOST_INPUTS];
} packet_welcome;

typedef struct packet_acknowledgement {
  int slot;
  double time; // of the latest snapshot accepted
} packet_acknowledgement;

// Every value every time, so that any one packet makes up for all those lost before it.
typedef struct packet_inputs {
  uint32_t sequence; // counts up from 1
  int count, acknowledged_count;
  // In the welcome's order and without names. An event's number is how often it has happened.
  md25_input_info values[PACKET_MOST_INPUTS];
  packet_acknowledgement acknowledged[MOST_SLOTS];
} packet_inputs;

typedef struct packet {
  packet_kind kind;
  int slot; // of the actor that a welcome, an arrival, a departure or a snapshot is about
  union {
    packet_hello hello;
    const char *refusal;
    packet_welcome welcome;
    bool is_bot; // of an arrival
    snapshot snapshot;
    packet_inputs inputs;
  };
} packet;

// Returns the size, or -1 if the packet is too large or a field is out of its range.
int packet_write(const packet *message, uint8_t bytes[PACKET_MOST_BYTES]);

// Returns false unless the bytes are exactly one packet with every field in its range. Its texts
// and its record point into the bytes.
bool packet_read(packet *message, const uint8_t *bytes, size_t size);

#endif
