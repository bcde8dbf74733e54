// The clock that the files library lends, against Windows's own. If it moved in jumps, the plugin
// would take each tick that a jump fell in for a slow one, and stop actors in a large crowd.
#include <md25/files.h>

#include <stdio.h>
#include <windows.h>

static double wall_seconds(void) {
  LARGE_INTEGER count, rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (double)count.QuadPart / (double)rate.QuadPart;
}

static double thread_seconds(void) {
  ULARGE_INTEGER started, ended, in_kernel, in_program;
  GetThreadTimes(GetCurrentThread(), (FILETIME *)&started, (FILETIME *)&ended,
                 (FILETIME *)&in_kernel, (FILETIME *)&in_program);
  return (double)(in_kernel.QuadPart + in_program.QuadPart) * 1e-7;
}

static const char *find_fault(const md25_host *host) {
  double first = host->processor_time(host->user), last = first;
  for (double end = thread_seconds() + 0.3; thread_seconds() < end;) {
    double wall = wall_seconds(), before = host->processor_time(host->user);
    last = host->processor_time(host->user);
    if (last < before) return "it goes back";
    if (last - before > wall_seconds() - wall + 1e-6) return "it jumps ahead of the wall clock";
  }
  if (last - first < 0.2) return "it misses work";
  Sleep(300);
  return host->processor_time(host->user) - last > 0.1 ? "it counts waiting" : NULL;
}

int main(void) {
  md25_files *files = md25_files_create(NULL);
  const char *fault = files ? find_fault(md25_files_host(files)) : "there is no host";
  if (fault) fprintf(stderr, "The lent clock is wrong: %s.\n", fault);
  md25_files_destroy(files);
  return fault != NULL;
}
