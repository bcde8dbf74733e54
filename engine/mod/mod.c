#include "mod/mod.h"

#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/new_files.h"
#include "mod/quoting.h"
#include "plugins/files/src/mod_layers.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

bool mod_is_at(const char *path) {
  return mod_exists(&report_context, path) && !new_files_unfinished(path);
}

bool mod_read(mod *self, const char *path) {
  return mod_open(&report_context, self, path);
}

void mod_lay_over(const mod *self, host *owner) {
  mod_add_layers(self, &owner->search);
  owner->mod_root = self->root;
  owner->overlaid = self->placed.character;
}

bool mod_open_host(const mod *self, host *owner, const char *const *games, int game_count) {
  if (!host_open(owner, NULL, 0)) return false;
  owner->lacks_a_game = !mod_add_games(self, &owner->search);
  if (!host_add_named_games(owner, games, game_count)) return false;
  mod_lay_over(self, owner);
  return true;
}

// ---- A new mod ---------------------------------------------------------------------------------

// A name for something on disk that holds when the mod moves: "./..." inside it, else absolute.
static char *lasting_name(const mod *self, const char *path) {
  char *root = system_real_path(self->root), *real = system_real_path(path);
  const char *inside = root && real ? path_below(root, real) : NULL;
  char *name = inside ? path_join(".", inside) : text_copy(real ? real : path);
  free(root);
  free(real);
  return name;
}

// A character inside the mod has its sidecars beside it. Any other is mounted at MANIFEST_MOUNT,
// where the mod's files lie over its own.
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
  *self = (mod){.root = path_on_disk(folder)};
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
  return mod_place(&report_context, self);
}

static void write_line(FILE *stream, const char *key, const char *value) {
  if (!value) return;
  fprintf(stream, "%s = ", key);
  quoting_write(stream, value);
  fputc('\n', stream);
}

bool manifest_write(FILE *stream, void *user) {
  const manifest *self = user;
  fputs("# This folder is a mod. Give it to md25 in place of a character, and its files are laid\n"
        "# over the character's. A place on disk may be relative to this folder.\n",
        stream);
  write_line(stream, "character", self->character);
  write_line(stream, "rules", self->rules);
  write_line(stream, "scenario", self->scenario);
  if (self->folder) fputs("\n# Its files appear under " MANIFEST_MOUNT "/.\n", stream);
  write_line(stream, "folder", self->folder);
  if (self->game_count > 0) fputs("\n# Each is added to the search path, as by --game.\n", stream);
  for (int i = 0; i < self->game_count; i++) write_line(stream, "game", self->games[i]);
  return true;
}
