#define _GNU_SOURCE // for dladdr

#include "library.h"

#include "server.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char advice[] = "Name it with +set md25_game /path/to/baseq2/game.so";

static void *library;

static const char *own_path(void) {
  Dl_info info;
  return dladdr(&library, &info) ? info.dli_fname : "";
}

static const char *folder_of(const char *file, char buffer[PATH_MAX]) {
  snprintf(buffer, PATH_MAX, "%s", file);
  return dirname(buffer);
}

const char *library_own_folder(void) {
  static char buffer[PATH_MAX];
  return folder_of(own_path(), buffer);
}

static bool is_the_wrapper(void *handle) {
  void *own = dlopen(own_path(), RTLD_NOW | RTLD_NOLOAD);
  if (own) dlclose(own);
  return own == handle;
}

q2_entry *library_open(const char *name) {
  char program[PATH_MAX], folder[PATH_MAX], path[2 * PATH_MAX];
  if (!strchr(name, '/') && realpath("/proc/self/exe", program))
    snprintf(path, sizeof path, "%s/%s/game.so", folder_of(program, folder), name);
  else
    snprintf(path, sizeof path, "%s", name);

  library = dlopen(path, RTLD_NOW);
  if (!library) engine.error("md25: cannot open the real game: %.700s. %s", dlerror(), advice);
  void *symbol = is_the_wrapper(library) ? NULL : dlsym(library, "GetGameAPI");
  if (!symbol) {
    library_close();
    engine.error("md25: %.700s is not the real game. %s", path, advice);
  }
  return (q2_entry *)symbol;
}

void library_close(void) {
  if (library) dlclose(library);
  library = NULL;
}
