// Times rules on the host's processor clock. The instruction limit cannot bound a wait by itself:
// some instructions are a thousand times slower than others, and every actor has a budget.
//
// A call is slow if it takes over 2 ms, which is hundreds of ordinary ticks, or is stopped at any
// limit. Only the time of slow calls is added up over a step, so a crowd of any size has none.
#ifndef MD25_SANDBOX_STOPWATCH_H
#define MD25_SANDBOX_STOPWATCH_H

#include "base/host.h"

enum {
  TIME_LIMIT_MS = 250, // of slow calls, after which each slow call is stopped
  GIVE_UP_MS = 330,    // after which so many were slow that the step's other ticks are refused
};

// A zeroed one is ready. Times are in seconds.
typedef struct stopwatch {
  int64_t unread_work; // instructions since the last reading
  int64_t work_due;    // while those are fewer, no reading is due; 0 if that is not yet known
  double reading;      // the last, if there has been one in this step
  bool has_reading;
  bool is_reading_in_call; // the last reading was in this call, so all time since is this call's
  bool times_each_call;    // something in this step was slow, so calls are timed one by one
  double call_time;        // as much of this call as has been timed
  double slow_time;        // of the step's earlier calls
} stopwatch;

// The collector's pauses grow with a crowd, so each actor adds a little to the limits.
void mdi_stopwatch_begin_step(stopwatch *watch, int actor_count);

// Returns false if the step has no time left for the call.
bool mdi_stopwatch_begin_call(stopwatch *watch, const md25_host *host);

// Counts work if that makes no reading due. If it returns false, call the next function.
static inline bool count_without_reading(stopwatch *watch, int64_t instructions) {
  if (instructions >= watch->work_due - watch->unread_work) return false;
  watch->unread_work += instructions;
  return true;
}

// Counts work, and now and then reads the clock. Returns false if the call should be stopped.
bool mdi_stopwatch_count(stopwatch *watch, const md25_host *host, int64_t instructions);

// `stopped` says whether the call ended at a limit.
void mdi_stopwatch_end_call(stopwatch *watch, const md25_host *host, bool stopped);

#endif
