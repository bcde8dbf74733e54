// Which ticks send: the first, then the first at or after each multiple of an interval.
#ifndef ENGINE_SEND_SCHEDULE_H
#define ENGINE_SEND_SCHEDULE_H

#include <stdbool.h>

// Seconds by which two sums that should be the same time may differ.
#define TIME_ROUNDING 1e-9

typedef struct schedule {
  double interval, next; // seconds
} schedule;

// `rate` times a second, or on every tick if those come less often.
schedule schedule_create(double rate, double hz);

// Call it once a tick.
bool schedule_is_due(schedule *self, double now);

#endif
