// Timing work in turns, and counting memory.
#define _POSIX_C_SOURCE 200809L

#include "bench.h"

#include <lauxlib.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LEAST_ROUNDS = 3, CALLS = 20000 };

bool quick;

double thread_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

void race(runner *runners, int count, double seconds) {
  double end = thread_ns() + seconds * 1e9;
  for (int i = 0; i < count; i++) runners[i].ns = INFINITY;
  for (int round = 0; round < LEAST_ROUNDS || thread_ns() < end; round++) {
    for (runner *r = runners; r < runners + count; r++) {
      if (r->prepare) r->prepare(r->context);
      double start = thread_ns();
      r->run(r->context);
      r->ns = fmin(r->ns, (thread_ns() - start) / r->items);
    }
    if (quick) return;
  }
}

static void call_nothing(void *lua) {
  for (int i = 0; i < CALLS; i++) {
    lua_pushvalue(lua, 1);
    lua_pcall(lua, 0, 0, 0);
  }
}

double race_a_call(runner *work, double seconds) {
  lua_State *lua = luaL_newstate();
  luaL_loadstring(lua, "");
  runner runners[] = {*work, {.run = call_nothing, .context = lua, .items = CALLS}};
  race(runners, COUNT_OF(runners), seconds);
  lua_close(lua);
  *work = runners[0];
  return runners[1].ns;
}

void *allocate(size_t count, size_t size) {
  void *block = calloc(count, size);
  if (!block) give_up("out of memory");
  return block;
}

size_t heap_in_use(void) {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

void give_up(const char *why) {
  fprintf(stderr, "md25-bench: error: %s\n", why);
  exit(2);
}
