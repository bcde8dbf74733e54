// What the benchmark's parts share: timing, the table of results, and a plain host.
#ifndef BENCH_H
#define BENCH_H

#include <md25/md25.h>

#define SYDNEY ASSIMP_MODELS "/sydney.md2"

// ---- race.c

extern bool quick; // one round of each, to see that it runs

typedef struct runner {
  void (*run)(void *context);
  void *context;
  double items;   // how many things one run does
  double seconds; // for one of them, in the best round
} runner;

// Runs each in turn, round after round, for about this long in all. It counts the processor time of
// the calling thread, or with `by_wall` the time that passes.
void race(runner *runners, int count, double seconds, bool by_wall);

size_t heap_in_use(void);
_Noreturn void give_up(const char *why);

// ---- main.c

typedef enum goal { AT_LEAST, AT_MOST, REPORTED } goal;

// Prints a row. `ours` and `theirs` are in `unit`, and `figure` is what is held against the target.
void record(const char *work, double ours, double theirs, const char *unit, double figure,
            goal kind, double target);

// ---- host.c

// Reads each file once and then lends it from memory. It has no character.lua, so the demo's folder
// is a plain MD2.5 player of four parts.
extern const md25_host bench_host;
extern _Thread_local long allocations; // that the plugin has made

md25_character *load_or_give_up(const char *path);
md25_file file_in_memory(const char *path);

typedef enum kernel_cap { PORTABLE, SSE2_OR_NEON, AVX2 } kernel_cap;

// Keeps the plugin from any faster kernel. Returns false if the processor cannot run this one.
bool cap_kernel(kernel_cap most);

// ---- The measures

void measure_loading(void);
void measure_steadying(void);
void measure_blending(void);
void measure_skinning(void);
void measure_rules(void);
void measure_scaling(void);
void measure_threads(void);
void measure_drawing(void);

#endif
