#define _GNU_SOURCE // NOLINT: for dladdr

#include "libraries.h"

#include "packed_folder.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static const char *own_path(void) {
  static const char inside = 0;
  Dl_info info;
  return dladdr(&inside, &info) ? info.dli_fname : "";
}

void find_packed_folder(char *folder, size_t capacity) {
  snprintf(folder, capacity, "%s", own_path());
  for (int i = 0; i < 2; i++) {
    char *slash = strrchr(folder, '/');
    if (slash) *slash = '\0';
  }
}

static void choose_path(real_module *module) {
  engine_variable("md25_game", module->path, sizeof module->path);
  if (*module->path) return;
  char base[sizeof module->path - sizeof "/" GAME_FOLDER "/" MODULE_FILE];
  engine_variable("fs_basepath", base, sizeof base);
  snprintf(module->path, sizeof module->path, "%s/" GAME_FOLDER "/" MODULE_FILE, base);
}

// Returns what went wrong, or NULL.
static const char *load(real_module *module, engine_call *call) {
  // A server can set variables and send files, but the engine saves none under such a name.
  const char *ending = strrchr(module->path, '.');
  if (!ending || strcmp(ending, ".so") != 0) return "its name does not end in .so";

  module->library = dlopen(module->path, RTLD_NOW | RTLD_LOCAL);
  if (!module->library) return dlerror();
  void *entry_address = dlsym(module->library, "dllEntry");
  void *main_address = dlsym(module->library, "vmMain");
  Dl_info info;
  if (!entry_address || !dladdr(main_address, &info)) return "it is no client module";
  if (strcmp(info.dli_fname, own_path()) == 0) return "that is the wrapper itself";

  void (*entry)(engine_call *) = NULL;
  memcpy(&entry, &entry_address, sizeof entry);
  memcpy(&module->main, &main_address, sizeof module->main);
  entry(call);
  return NULL;
}

void real_module_open(real_module *module, engine_call *call) {
  choose_path(module);
  const char *problem = load(module, call);
  if (!problem) return;
  char message[sizeof module->path + 512];
  snprintf(message, sizeof message,
           "md25: cannot use %s: %.300s. Set md25_game to the path of the game's own " MODULE_FILE,
           module->path, problem);
  real_module_close(module);
  engine_fail(message);
}

void real_module_close(real_module *module) {
  if (module->library) dlclose(module->library);
  module->library = NULL;
  module->main = NULL;
}
