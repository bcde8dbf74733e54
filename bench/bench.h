// What the benchmark's parts share: timing, the table of results, characters and crowds.
#ifndef BENCH_H
#define BENCH_H

#include <md25/md25.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define SYDNEY ASSIMP_MODELS "/sydney.md2"

// ---- race.c

extern bool quick; // a tenth of the actors and one round, for tests and profilers

typedef struct runner {
  void (*run)(void *context);
  void *context;
  double items;                   // how many things one run does
  void (*prepare)(void *context); // comes before each run, and is not timed; may be NULL
  double ns;                      // for one thing, in the best round
} runner;

double thread_ns(void); // processor time

// Runs each in turn, round after round, for about this long in all.
void race(runner *runners, int count, double seconds);

// Races some work against an empty lua_pcall in the system's Lua. Returns the call's nanoseconds.
double race_a_call(runner *work, double seconds);

void *allocate(size_t count, size_t size); // zeroed
size_t heap_in_use(void);
_Noreturn void give_up(const char *why);

// ---- main.c

typedef struct result {
  double cost; // NAN if the row cannot be measured here
  const char *unit;
  double figure; // what the row's goal is set on
} result;

// ---- host.c

// Reads each file once and then lends it from memory.
extern const md25_host bench_host;

void open_host(void);
md25_file file_in_memory(const char *path); // its bytes are NULL if there is none
void put_file(const char *path, md25_file contents);
void hide_file(const char *path, bool hidden);
md25_character *load_or_give_up(const char *path);

typedef enum kernel_cap { PORTABLE, SSE2_OR_NEON, AVX2 } kernel_cap;

// Keeps the plugin from any faster kernel. Returns false if the processor cannot run this one.
bool cap_kernel(kernel_cap most);

// ---- characters.c, rig.c

enum { RIG_BONES = 38 };

// Loads a character for the rule file of this name. `path` is left NULL if those are its default
// rules. Returns NULL if its package is not installed.
md25_character *load_character_for(const char *rules, const char **path);

md25_file make_rig(void); // an IQM

// ---- crowd.c

enum { USUAL_CROWD = 1000, TICKS_A_SECOND = 60 };

typedef struct crowd {
  md25_character *character;
  md25_world *world;
  md25_actor *actors;
  int count, ticks;
  md25_input yaw, pitch, forward, crouched, fire;
} crowd;

// Returns false if the character's package is not installed.
bool crowd_open(crowd *self, const char *rules, int count);
void crowd_close(crowd *self);
double crowd_time(const crowd *self);
void crowd_tick_idle(void *self);
void crowd_tick_busy(void *self);
void crowd_warm_up(crowd *self, void (*tick)(void *self));

// ---- The measures. `subject` says which rules, file, kernel, number or option.

result measure_busy(const char *subject);
result measure_idle(const char *subject);
result measure_against_quakec(const char *subject);
result measure_against_optimised_quakec(const char *subject);
result measure_worst_tick(const char *subject);
result measure_actor_memory(const char *subject);
result measure_scaling(const char *subject);
result measure_posing(const char *subject);

result measure_idle_record(const char *subject);
result measure_busy_record(const char *subject);
result measure_sender_memory(const char *subject);

result measure_loading(const char *subject);
result measure_model_memory(const char *subject);
result measure_steadying(const char *subject);
result measure_hot_blend(const char *subject);
result measure_crowd_blend(const char *subject);
result measure_skinning(const char *subject);

#endif
