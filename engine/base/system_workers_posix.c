#define _GNU_SOURCE // for MAP_ANONYMOUS, beside nftw

#include "base/system_workers.h"

#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORKERS = 16 };

typedef struct worker {
  pid_t process;
  char *scratch;
} worker;

void *workers_share(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory != MAP_FAILED) return memory;
  report(MD25_ERROR, NULL, 0, "cannot get memory to share: %s", system_failure(errno));
  return NULL;
}

void workers_unshare(void *memory, size_t size) {
  munmap(memory, size);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
  (void)status, (void)type, (void)place;
  return remove(path);
}

static void remove_scratch(worker *self) {
  nftw(self->scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  free(self->scratch);
}

static _Noreturn void do_job(const worker_jobs *jobs, int job, const char *scratch) {
  rlim_t seconds = (rlim_t)jobs->most_seconds;
  setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  signal(SIGINT, SIG_DFL);
  signal(SIGTERM, SIG_DFL);
  jobs->work(jobs->user, job, scratch);
  _exit(0);
}

static bool start(worker *self, const worker_jobs *jobs, int job) {
  char *folder = system_temporary_folder();
  self->scratch = path_join(folder, "md25-XXXXXX");
  bool made = mkdtemp(self->scratch) ||
              FAIL(path_for_display(folder), 0,
                   "cannot make a folder here: %s; set TMPDIR to another", system_failure(errno));
  free(folder);
  if (!made) {
    free(self->scratch);
    return false;
  }
  fflush(NULL);
  self->process = fork();
  if (self->process == 0) do_job(jobs, job, self->scratch);
  if (self->process > 0) return true;
  report(MD25_ERROR, NULL, 0, "cannot start a process: %s", system_failure(errno));
  remove_scratch(self);
  return false;
}

// Returns how many are still running.
static int wait_for_one(worker *running, int count) {
  pid_t ended = wait(NULL);
  for (int i = 0; i < count; i++) {
    if (ended >= 0 && running[i].process != ended) continue;
    remove_scratch(&running[i]);
    running[i] = running[count - 1];
    return count - 1;
  }
  return count;
}

bool workers_run(const worker_jobs *jobs) {
  worker running[MOST_WORKERS];
  int room = SDL_clamp(SDL_GetCPUCount(), 1, MOST_WORKERS), count = 0, started = 0;
  bool going = true;
  system_catch_stop_requests(); // so as to leave no scratch folders
  signal(SIGCHLD, SIG_DFL);     // if it is ignored, wait() waits for all
  while (count > 0 || (going && started < jobs->count)) {
    if (going && started < jobs->count && count < room) {
      going = start(&running[count], jobs, started++);
      count += going;
    } else {
      count = wait_for_one(running, count);
      jobs->progress(jobs->user, started - count);
    }
    if (going && system_stop_requested()) going = FAIL(NULL, 0, "stopped before the end");
  }
  return going;
}
