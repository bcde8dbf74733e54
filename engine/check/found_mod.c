#include "check/found_mod.h"

#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

bool found_mod_open(found_mod *self, const search_path *search, const char *folder,
                    const char *const *games, int game_count) {
  *self = (found_mod){0};
  char *file = path_join(folder, MANIFEST_NAME);
  location found = search_path_locate(search, file);
  const char *path = found.path ? found.path : file;
  char *home = text_slice(path, (size_t)(path_file_name(path) - path));
  if (strlen(home) > 1) home[strlen(home) - 1] = '\0';
  bool read = found.packed ? mod_open_in(&report_context, &self->mod, found.packed, home)
                           : mod_read(&self->mod, home);
  free(home);
  free(found.path);
  free(file);
  return read && mod_open_host(&self->mod, &self->host, games, game_count);
}

void found_mod_close(found_mod *self) {
  host_close(&self->host);
  mod_free(&self->mod);
}

bool found_mod_has_character(const found_mod *self) {
  const char *path = self->mod.placed.character;
  if (search_path_kind(&self->host.search, path) != PATH_MISSING) return true;
  char *file = path_join(self->mod.root, MANIFEST_NAME);
  report(MD25_ERROR, path_for_display(file), 0,
         "there is no such model or folder as the character \"%s\"", self->mod.written.character);
  free(file);
  return false;
}

static bool has_own_file(const found_mod *self, const char *path, const char *what) {
  return search_path_kind(&self->host.search, path) != PATH_MISSING ||
         FAIL(path_for_display(path), 0, "there is no such %s", what);
}

bool found_mod_has_rules(const found_mod *self) {
  return !self->mod.placed.rules || has_own_file(self, self->mod.placed.rules, "rules file");
}

bool found_mod_load_scenario(const found_mod *self, scenario *result) {
  const char *path = self->mod.placed.scenario;
  return path && has_own_file(self, path, "scenario") &&
         host_read_scenario(&self->host, path, result);
}
