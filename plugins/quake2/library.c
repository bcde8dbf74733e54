#include "library.h"

#include "server.h"
#include "system.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

static system_library *library;
static char problem[800]; // what to say if the search ends with no game

static void cut_to_folder(char *path) {
  char *slash = strrchr(path, '/');
  if (slash)
    *slash = '\0';
  else
    snprintf(path, PATH_SIZE, ".");
}

const char *library_own_folder(void) {
  static char folder[PATH_SIZE];
  system_wrapper_path(folder);
  cut_to_folder(folder);
  return folder;
}

static bool exists(const char *path) {
  FILE *file = system_file_open(path);
  if (file) fclose(file);
  return file != NULL;
}

// Returns whether the library is now open.
static bool try_file(const char *path) {
  library = system_library_open(path);
  if (library) {
    snprintf(problem, sizeof problem, "%.700s is not the real game", path);
  } else if (!*problem || exists(path)) {
    snprintf(problem, sizeof problem, "cannot open the real game, %.400s: %.300s", path,
             system_library_problem());
  }
  return library != NULL;
}

static bool try_in_folder(const char *top, const char *game_name, const char *file_name) {
  char path[PATH_SIZE];
  return snprintf(path, sizeof path, "%s/%s/%s", top, game_name, file_name) < PATH_SIZE &&
         try_file(path);
}

// One folder may hold the libraries of several engines, and each reads only its own saves. An
// engine's own has the name by which it loaded the wrapper. The exception is a 32-bit Yamagi, which
// could not load the wrapper as game.dll, since the file of that name is the 64-bit one.
static const char *usual_file_name(const char *engine_path, char room[PATH_SIZE]) {
  const char *program = mdi_file_name(engine_path);
  if (mdi_same_name(program, "yquake2.exe") || mdi_same_name(program, "q2ded.exe"))
    return "game.dll";
  system_wrapper_path(room);
  return mdi_file_name(room);
}

static void try_beside_engine(const char *game_name) {
  char top[PATH_SIZE], room[PATH_SIZE];
  system_engine_path(top);
  const char *usual = usual_file_name(top, room);
  cut_to_folder(top);
  bool is_open = try_in_folder(top, game_name, usual);
  for (const char *const *name = system_quake2_libraries; *name && !is_open; name++)
    is_open = try_in_folder(top, game_name, *name);
}

q2_entry *library_open(const char *name) {
  char path[PATH_SIZE];
  system_path_from_engine(path, name);
  problem[0] = '\0';
  if (strchr(path, '/'))
    try_file(path);
  else
    try_beside_engine(path);
  system_function *entry = library && !system_library_is_wrapper(library)
                               ? system_library_function(library, "GetGameAPI")
                               : NULL;
  if (entry) return (q2_entry *)entry;
  library_close();
  engine.error("md25: %s. Name it with +set md25_game /path/to/baseq2/%s", problem,
               system_quake2_libraries[0]);
  return NULL;
}

void library_close(void) {
  system_library_close(library);
  library = NULL;
}
