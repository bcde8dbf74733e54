// Carries the fixture's actor to one receiver, over a link that loses, delays and repeats packets.
#ifndef TEST_LINK_H
#define TEST_LINK_H

#include "fixture.h"

enum { MAX_RECORD = 2048 };

typedef struct packet {
  double time, acknowledged;
  double due; // when it arrives
  int size;   // -1 in an acknowledgement
  uint8_t bytes[MAX_RECORD];
} packet;

typedef struct link_state {
  md25_wire_mode mode;
  md25_view view;         // to send, and to pose
  double latency, jitter; // seconds, each way
  double loss, repeats;   // chances
  md25_receiver *receiver;
  double acknowledged; // as the sender knows it
  double newest;       // the time of the latest record that was accepted
  int last_size;
} link_state;

extern link_state remote;

// Makes a new receiver on a perfect link. The fixture frees it, when it unloads.
void connect_link(md25_wire_mode mode);
void close_link(void);

packet encode_against(double acknowledged);
md25_receipt read_packet(const packet *p);

// Sends a snapshot of the last step, and delivers all that is due by then.
void send_snapshot(void);
void deliver(void);

// A part as the receiver shows it, or NULL. The result lasts until the next call.
const md25_part *received_at(const char *name, double time);

// Takes the receiver's cues up to a time, in the form of fixture.cues.
const char *received_cues(double time);

// The most by which any pose's weight differs.
double blend_difference(const md25_part *a, const md25_part *b);

#endif
