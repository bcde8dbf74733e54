// Windows cannot copy a process, so the jobs take turns in this one, with no limit on their time.
#include "base/system_workers.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <process.h>
#include <stdlib.h>

void *workers_share(size_t size) {
  return allocate(size, 1);
}

void workers_unshare(void *memory, size_t size) {
  (void)size;
  free(memory);
}

// Only a job has written there, so there are no links to follow.
static void remove_tree(const char *path) {
  name_set names = {0};
  if (system_path_kind(path) == PATH_FOLDER) system_list_folder(path, &names);
  for (int i = 0; i < names.count; i++) {
    char *entry = path_join(path, names.names[i]);
    remove_tree(entry);
    free(entry);
  }
  name_set_clear(&names);
  system_remove(path);
}

static bool do_job(const worker_jobs *jobs, int job, const char *folder) {
  char *name =
      text_format("md25-%d-%llx", _getpid(), (unsigned long long)SDL_GetPerformanceCounter());
  char *scratch = path_join(folder, name);
  bool made =
      system_make_folder(scratch) ||
      FAIL(folder, 0, "cannot make a folder here: %s; set TMP to another", system_failure(errno));
  if (made) {
    jobs->work(jobs->user, job, scratch);
    remove_tree(scratch);
  }
  free(scratch);
  free(name);
  return made;
}

bool workers_run(const worker_jobs *jobs) {
  char *folder = system_temporary_folder();
  bool going = true;
  system_catch_stop_requests(); // so as to leave no scratch folders
  for (int job = 0; going && job < jobs->count; job++) {
    going = do_job(jobs, job, folder) &&
            (!system_stop_requested() || FAIL(NULL, 0, "stopped before the end"));
    jobs->progress(jobs->user, job + 1);
  }
  free(folder);
  return going;
}
