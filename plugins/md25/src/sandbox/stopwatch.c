#include "sandbox/stopwatch.h"

// Instructions between readings of the clock, each of which is a system call. 5000 of the slowest
// take about 50 ms.
enum { WORK_PER_READING = 5000, WORK_PER_URGENT_READING = 1000 };

static const double SLOW_CALL = 2e-3, ACTOR_ALLOWANCE = 1e-6; // seconds

static void read_clock(stopwatch *watch, const md25_host *host) {
  double now = host->processor_time(host->user);
  double elapsed = watch->has_reading ? now - watch->reading : 0;
  if (watch->is_reading_in_call) watch->call_time += elapsed;
  watch->times_each_call |= elapsed > SLOW_CALL || watch->call_time > SLOW_CALL;
  watch->reading = now;
  watch->has_reading = watch->is_reading_in_call = true;
  watch->unread_work = watch->work_due = 0;
}

void mdi_stopwatch_begin_step(stopwatch *watch, int actor_count) {
  *watch = (stopwatch){.slow_time = -ACTOR_ALLOWANCE * actor_count};
}

bool mdi_stopwatch_begin_call(stopwatch *watch, const md25_host *host) {
  watch->call_time = 0;
  watch->is_reading_in_call = false;
  if (!watch->times_each_call) return true;
  if (watch->slow_time > GIVE_UP_MS / 1e3) return false;
  read_clock(watch, host);
  return true;
}

bool mdi_stopwatch_count(stopwatch *watch, const md25_host *host, int64_t instructions) {
  watch->unread_work += instructions;
  bool is_urgent = watch->times_each_call || !watch->has_reading;
  watch->work_due = is_urgent ? WORK_PER_URGENT_READING : WORK_PER_READING;
  if (!host->processor_time) watch->unread_work = 0;
  if (watch->unread_work < watch->work_due) return true;
  read_clock(watch, host);
  return watch->call_time <= SLOW_CALL ||
         watch->slow_time + watch->call_time <= TIME_LIMIT_MS / 1e3;
}

void mdi_stopwatch_end_call(stopwatch *watch, const md25_host *host, bool stopped) {
  if (watch->times_each_call && watch->is_reading_in_call) read_clock(watch, host);
  if (stopped || watch->call_time > SLOW_CALL) watch->slow_time += watch->call_time;
}
