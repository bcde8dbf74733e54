// Times rules on the host's processor clock. The instruction limit cannot bound a wait by itself:
// some instructions are a thousand times slower than others, and every actor has a budget.
//
// Each call is allowed a millisecond, which is hundreds of ordinary ticks. Only time beyond that is
// overtime, so a crowd of any size has none. The ticks of one step add theirs together.
#ifndef MD25_SANDBOX_STOPWATCH_H
#define MD25_SANDBOX_STOPWATCH_H

#include "base/host.h"

enum {
  SLOW_CALL_MS = 250,  // of overtime, past which any call that runs over its allowance is stopped
  SLOW_RULES_MS = 330, // past which so many were slow that all the step's other ticks are refused
};

// A zeroed one is ready. Times are in seconds.
typedef struct stopwatch {
  int64_t unread_work; // instructions since the last reading
  double reading;      // the last, if there has been one in this step
  bool has_reading;
  bool is_reading_in_call; // the last reading was in this call, so all time since is this call's
  bool times_each_call;    // something in this step was slow, so calls are timed one by one
  double call_time;        // as much of this call as has been timed
  double overtime;         // of the step's earlier calls
} stopwatch;

// The collector's pauses grow with a crowd, so each actor adds a little to the limits.
void mdi_stopwatch_begin_step(stopwatch *watch, int actor_count);

// Returns false if the step has no time left for the call.
bool mdi_stopwatch_begin_call(stopwatch *watch, const md25_host *host);

// Counts work, and now and then reads the clock. Returns false if the call should be stopped.
bool mdi_stopwatch_count(stopwatch *watch, const md25_host *host, int64_t instructions);

// A call that was `stopped` at any limit loses its allowance.
void mdi_stopwatch_end_call(stopwatch *watch, const md25_host *host, bool stopped);

#endif
