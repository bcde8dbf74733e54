// A simulation's actor, sent over a simulated link to a receiver in the same process. The two ends
// share one clock, and the receiver shows the past.
#ifndef ENGINE_SIMULATED_LINK_H
#define ENGINE_SIMULATED_LINK_H

#include "net/lossy_link.h"
#include "net/replica.h"
#include "net/send_schedule.h"
#include "play/simulation.h"

// A count of the bytes in the plugin's records, lost ones included, without what the host adds.
typedef struct payload {
  int64_t snapshots, bytes;
  int largest;
} payload;

typedef struct simulated_link {
  const simulation *sender;
  md25_wire_mode mode;
  link_quality quality; // may be changed at any time
  schedule sending;
  lossy_link outward, homeward; // snapshots, and their acknowledgements
  double acknowledged;
  replica receiver;
  uint8_t *record;
  int capacity;
  payload opening, steady; // before the first acknowledgement, and since
} simulated_link;

// The sender must outlive it. Returns false after reporting an error; close it either way.
bool simulated_link_open(simulated_link *self, const simulation *sender, const net_setup *setup);
void simulated_link_close(simulated_link *self);

// Starts again, in another mode or after a reload, with a new receiver. Returns
// false after reporting an error.
bool simulated_link_set_mode(simulated_link *self, md25_wire_mode mode);

// Call it after each of the sender's ticks.
void simulated_link_tick(simulated_link *self, const double position[3]);

// Delivers all that is due by `now`, in both directions.
void simulated_link_deliver(simulated_link *self, double now);

// How far behind the receiver plays, in seconds.
double simulated_link_delay(const simulated_link *self);

// The sender's time that the receiver shows at `now`.
double simulated_link_shown_time(const simulated_link *self, double now);

// Bytes a snapshot; 0 if there have been none.
double payload_average(const payload *sent);

#endif
