#define _POSIX_C_SOURCE 200809L

#include "bench.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

bool quick;

static double seconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void race(runner *runners, int count, double seconds, bool by_wall) {
  enum { LEAST_ROUNDS = 3 };
  clockid_t clock = by_wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
  double end = seconds_on(CLOCK_MONOTONIC) + seconds;
  for (int i = 0; i < count; i++) runners[i].seconds = INFINITY;
  for (int round = 0; round < LEAST_ROUNDS || seconds_on(CLOCK_MONOTONIC) < end; round++) {
    for (runner *r = runners; r < runners + count; r++) {
      double start = seconds_on(clock);
      r->run(r->context);
      r->seconds = fmin(r->seconds, (seconds_on(clock) - start) / r->items);
    }
    if (quick) return;
  }
}

size_t heap_in_use(void) {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

void give_up(const char *why) {
  fprintf(stderr, "md25-bench: error: %s\n", why);
  exit(2);
}
