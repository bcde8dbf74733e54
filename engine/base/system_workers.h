// Running jobs side by side, each in a process of its own, so that one may crash or hang. On
// Windows they only take turns, in this process.
#ifndef ENGINE_SYSTEM_WORKERS_H
#define ENGINE_SYSTEM_WORKERS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct worker_jobs {
  int count;
  int most_seconds; // of processor time, after which a job is ended

  // It may run in a copy of this process, so its results go in shared memory and files. It may not,
  // so it leaves all else as it was. `scratch` is an empty folder, which is removed afterwards.
  void (*work)(void *user, int job, const char *scratch);
  void (*progress)(void *user, int done);
  void *user;
} worker_jobs;

// Runs as many at once as there are cores. This process must have no other threads. Returns false
// after reporting an error, or a request to stop; a job's crash is neither.
bool workers_run(const worker_jobs *jobs);

// Zeroed memory that jobs can write to. Returns NULL after reporting an error.
void *workers_share(size_t size);
void workers_unshare(void *memory, size_t size);

#endif
