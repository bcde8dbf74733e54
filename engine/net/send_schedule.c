#include "net/send_schedule.h"

#include <math.h>

schedule schedule_create(double rate, double hz) {
  return (schedule){.interval = 1 / fmin(rate, hz)};
}

bool schedule_is_due(schedule *self, double now) {
  now += TIME_ROUNDING;
  if (now < self->next) return false;
  self->next = (floor(now / self->interval) + 1) * self->interval;
  return true;
}
