#include "libraries.h"

#include "packed_folder.h"

#include <string.h>

void find_packed_folder(char folder[PATH_SIZE]) {
  system_wrapper_path(folder);
  for (int i = 0; i < 2; i++) {
    char *slash = strrchr(folder, '/');
    if (slash) *slash = '\0';
  }
}

static void choose_path(char path[PATH_SIZE]) {
  engine_path_variable("md25_game", path);
  if (*path) return;
  char base[PATH_SIZE - sizeof "/" GAME_FOLDER "/" MODULE_FILE];
  engine_variable("fs_basepath", base, sizeof base);
  system_path_from_engine(path, base);
  size_t used = strlen(path);
  snprintf(path + used, PATH_SIZE - used, "/" GAME_FOLDER "/" MODULE_FILE);
}

// Returns what went wrong, or NULL.
static const char *load(real_module *module, engine_call *call) {
  // A server can set variables and send files, but the engine saves none under such a name.
  const char *ending = strrchr(module->path, '.');
  if (!ending || strcmp(ending, MODULE_ENDING) != 0)
    return "its name does not end in " MODULE_ENDING;

  module->library = system_library_open(module->path);
  if (!module->library) return system_library_problem();
  system_function *entry = system_library_function(module->library, "dllEntry");
  system_function *commands = system_library_function(module->library, "vmMain");
  if (!entry || !commands) return "it is no client module";
  if (system_library_is_wrapper(module->library)) return "that is the wrapper itself";

  module->main = (module_main *)commands;
  ((void (*)(engine_call *))entry)(call);
  return NULL;
}

void real_module_open(real_module *module, engine_call *call) {
  choose_path(module->path);
  const char *problem = load(module, call);
  if (!problem) return;
  char message[1024];
  snprintf(
      message, sizeof message,
      "md25: cannot use %.600s: %.300s. Set md25_game to the path of the game's own " MODULE_FILE,
      module->path, problem);
  real_module_close(module);
  engine_fail(message);
}

void real_module_close(real_module *module) {
  system_library_close(module->library);
  module->library = NULL;
  module->main = NULL;
}
