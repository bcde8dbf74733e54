#include "sandbox/stopwatch.h"

// Reading the clock is a system call. This many instructions take 100 times as long at the least,
// and about 50 ms at the most.
enum { WORK_PER_READING = 5000, WORK_PER_CLOSE_READING = 1000 };

static const double CALL_ALLOWANCE = 1e-3, ACTOR_ALLOWANCE = 1e-6;

static void read_clock(stopwatch *watch, const md25_host *host) {
  double now = host->processor_time(host->user);
  double elapsed = watch->has_reading ? now - watch->reading : 0;
  if (watch->is_reading_in_call) watch->call_time += elapsed;
  watch->times_each_call |= elapsed > CALL_ALLOWANCE || watch->call_time > CALL_ALLOWANCE;
  watch->reading = now;
  watch->has_reading = watch->is_reading_in_call = true;
  watch->unread_work = 0;
}

void mdi_stopwatch_begin_step(stopwatch *watch, int actor_count) {
  *watch = (stopwatch){.overtime = -ACTOR_ALLOWANCE * actor_count};
}

bool mdi_stopwatch_begin_call(stopwatch *watch, const md25_host *host) {
  watch->call_time = 0;
  watch->is_reading_in_call = false;
  if (!watch->times_each_call) return true;
  if (watch->overtime > SLOW_RULES_MS / 1e3) return false;
  read_clock(watch, host);
  return true;
}

bool mdi_stopwatch_count(stopwatch *watch, const md25_host *host, int64_t instructions) {
  watch->unread_work += instructions;
  int64_t due = watch->times_each_call ? WORK_PER_CLOSE_READING : WORK_PER_READING;
  if (watch->unread_work < due || !host->processor_time) return true;
  read_clock(watch, host);
  return watch->call_time <= CALL_ALLOWANCE ||
         watch->overtime + watch->call_time <= SLOW_CALL_MS / 1e3;
}

void mdi_stopwatch_end_call(stopwatch *watch, const md25_host *host, bool stopped) {
  if (watch->times_each_call && watch->is_reading_in_call) read_clock(watch, host);
  double allowance = stopped ? 0 : CALL_ALLOWANCE;
  if (watch->call_time > allowance) watch->overtime += watch->call_time - allowance;
}
