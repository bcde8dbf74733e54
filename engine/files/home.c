#include "files/home.h"

#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>

// Ends in '/'. The caller frees it. NULL if the system does not tell.
static char *home_folder(void) {
  char *given = SDL_GetBasePath(); // of the program itself, and not of a link to it
  char *home = given ? path_on_disk(given) : NULL;
  SDL_free(given);
  return home;
}

// A download's user may well make a folder called "game" beside the program, so it is the note that
// tells a build folder.
char *home_find(const char *built, const char *installed) {
  char *home = home_folder(), *note = path_join(home ? home : ".", MD25_SOURCE_NOTE);
  char *path =
      path_join(home ? home : ".", system_path_kind(note) == PATH_FILE ? built : installed);
  free(note);
  free(home);
  char *plain = system_real_path(path); // so that messages show no "bin/.."
  if (!plain) return path;
  free(path);
  return plain;
}

static void add_folder(search_path *search, char *folder, const char *prefix) {
  search_path_add(search, folder, prefix);
  free(folder);
}

// A build folder has a note of where its sources are, so that an edit to them needs no rebuild.
static void add_sources(search_path *search, const char *home) {
  char *note = path_join(home, MD25_SOURCE_NOTE);
  char *source = SDL_LoadFile(note, NULL);
  free(note);
  if (!source) return;
  add_folder(search, path_join(source, "scripts/anim"), "scripts/anim");
  add_folder(search, path_join(source, "data/framegroups"), "");
  SDL_free(source);
}

char *home_font(void) {
  char *home = home_folder();
  char *font = home ? path_join(home, MD25_INSTALLED_GAME "/fonts/DejaVuSans.ttf") : NULL;
  free(home);
  return font;
}

char *home_open(search_path *search) {
  char *home = home_folder();
  if (!home) {
    report(MD25_ERROR, NULL, 0, "cannot find the program's own folder: %s", SDL_GetError());
    return NULL;
  }
  add_folder(search, home_find("game", MD25_INSTALLED_GAME), "");
  add_sources(search, home);
  char *plugin = path_join(home, MD25_BUILT_PLUGIN); // a prefix for Windows has it there too
  free(home);
  if (system_path_kind(plugin) == PATH_FILE) return plugin;
  free(plugin);
  return home_find(MD25_BUILT_PLUGIN, MD25_INSTALLED_PLUGIN);
}
