#include "mod/mod.h"

#include "base/report.h"
#include "base/text.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

bool mod_is_at(const char *folder) {
  char *file = path_join(folder, MANIFEST_NAME);
  bool found = *folder && system_path_kind(file) == PATH_FILE;
  free(file);
  return found;
}

static mod start_at(const char *folder) {
  return (mod){.root = path_join(path_is_on_disk(folder) ? "" : ".", folder)};
}

static char *place(const mod *self, const char *path) {
  if (!path) return NULL;
  return path_join(path[0] == '/' ? "" : self->root, path_for_display(path));
}

static void place_all(mod *self) {
  const manifest *from = &self->written;
  self->placed =
      (manifest){.character = path_is_on_disk(from->character) ? place(self, from->character)
                                                               : text_copy(from->character),
                 .folder = place(self, from->folder),
                 .rules = place(self, from->rules),
                 .scenario = place(self, from->scenario)};
  for (int i = 0; i < from->game_count; i++) {
    manifest_add_game(&self->placed, place(self, from->games[i]));
  }
}

static bool check_present(const char *file, const char *key, const char *path) {
  if (!path || system_path_kind(path) != PATH_MISSING) return true;
  return FAIL(file, 0, "the %s \"%s\" is not there; if it has moved, give its new place here", key,
              path_for_display(path));
}

bool mod_read(mod *self, const char *folder) {
  *self = start_at(folder);
  char *file = path_join(path_for_display(folder), MANIFEST_NAME);
  bool read = manifest_read(&self->written, file);
  if (read) place_all(self);
  read = read && check_present(file, "folder", self->placed.folder);
  for (int i = 0; read && i < self->placed.game_count; i++) {
    read = check_present(file, "game", self->placed.games[i]);
  }
  free(file);
  return read;
}

// A name for something on disk that holds when the mod moves: "./..." inside it, else absolute.
static char *lasting_name(const mod *self, const char *path) {
  char *root = system_real_path(self->root), *real = system_real_path(path);
  size_t length = root ? strlen(root) : 0;
  bool inside = root && real && strncmp(real, root, length) == 0 && strchr("/", real[length]);
  char *name = inside ? text_format(".%s", real + length) : text_copy(real ? real : path);
  free(root);
  free(real);
  return name;
}

// One that is inside the mod has its sidecars beside it. Any other is mounted, to be laid over.
static void plan_on_disk(mod *self, const char *path) {
  const char *file = system_path_kind(path) == PATH_FOLDER ? "" : path_file_name(path);
  char *typed = text_slice(path, strlen(path) - strlen(file));
  char *folder = lasting_name(self, typed);
  bool inside = folder[0] == '.';
  self->written.character = path_join(inside ? folder : MANIFEST_MOUNT, file);
  self->written.folder = inside ? NULL : text_copy(folder);
  free(folder);
  free(typed);
}

bool mod_plan(mod *self, const char *folder, const host *owner, const char *character,
              const char *const *games, int game_count) {
  *self = start_at(folder);
  char *path =
      character ? host_locate(owner, character, "model or folder") : text_copy(host_demo_character);
  if (!path) return false;
  if (path_is_on_disk(path)) {
    plan_on_disk(self, path);
  } else {
    self->written.character = text_copy(path);
  }
  free(path);
  for (int i = 0; i < game_count; i++) {
    manifest_add_game(&self->written, lasting_name(self, games[i]));
  }
  place_all(self);
  return true;
}

void mod_free(mod *self) {
  manifest_free(&self->written);
  manifest_free(&self->placed);
  free(self->root);
}

void mod_lay_over(const mod *self, host *owner) {
  if (self->placed.folder) {
    host_add_game_around(owner, self->placed.folder);
    search_path_add(&owner->search, self->placed.folder, MANIFEST_MOUNT);
  }
  search_path_add_game(&owner->search, self->root);
  owner->overlaid = self->placed.character;
}
