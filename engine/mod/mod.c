#include "mod/mod.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "files/new_files.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

bool mod_is_at(const char *folder) {
  char *file = path_join(folder, MANIFEST_NAME);
  bool found = *folder && system_path_kind(file) == PATH_FILE && !new_files_unfinished(folder);
  free(file);
  return found;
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

// A name for something on disk that holds when the mod moves: "./..." inside it, else absolute.
static char *lasting_name(const mod *self, const char *path) {
  char *root = system_real_path(self->root), *real = system_real_path(path);
  const char *inside = root && real ? path_below(root, real) : NULL;
  char *name = inside ? path_join(".", inside) : text_copy(real ? real : path);
  free(root);
  free(real);
  return name;
}

static bool is_inside(const mod *self, const char *path) {
  char *root = system_real_path(self->root);
  bool inside = root && boundary_holds((boundary){BOUNDARY_FOLDER, root}, path);
  free(root);
  return inside;
}

// Whether a path in the manifest leads out of the mod as it is written, and not only by a link.
static bool points_outside(const mod *self, const char *written, const char *placed) {
  return (written[0] == '/' || path_climbs(written)) && !is_inside(self, placed);
}

static bool check_places(const manifest *placed, const char *file) {
  bool sound = check_present(file, "folder", placed->folder);
  for (int i = 0; sound && i < placed->game_count; i++) {
    sound = check_present(file, "game", placed->games[i]);
  }
  return sound;
}

bool mod_read(mod *self, const char *folder) {
  *self = (mod){.root = path_on_disk(folder)};
  char *file = path_join(path_for_display(folder), MANIFEST_NAME);
  bool read = (is_inside(self, file) ||
               FAIL(file, 0, "it is a link that leads out of the mod; put the file itself here")) &&
              manifest_parse(&self->written, file, input_file_read(file));
  if (read) place_all(self);
  read = read && check_places(&self->placed, file);
  free(file);
  return read;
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
  place_all(self);
  return true;
}

void mod_free(mod *self) {
  manifest_free(&self->written);
  manifest_free(&self->placed);
  free(self->root);
}

// ---- On the search path ------------------------------------------------------------------------

// A folder or an archive outside the mod is borrowed, since the user has not named it.
static boundary boundary_of(const mod *self, search_path *search, const char *written,
                            const char *placed) {
  return points_outside(self, written, placed)
             ? search_path_boundary(search, placed, BOUNDARY_BORROWED)
             : search_path_boundary(search, self->root, BOUNDARY_FOLDER);
}

// Gives a boundary to a folder that the manifest names, or to the one that holds a file that it
// names.
static void add_place(const mod *self, search_path *search, const char *written,
                      const char *placed) {
  char *folder = system_path_kind(placed) == PATH_FOLDER ? text_copy(placed) : path_folder(placed);
  search_path_add_place(search, folder, boundary_of(self, search, written, folder));
  free(folder);
}

// Errors quote rules and scenarios, and a manifest could name any text file as one. Each counts as
// read, so that even a command that has no use for it will not overwrite it.
static void add_text_file(const mod *self, search_path *search, const char *written,
                          const char *placed) {
  if (!written) return;
  add_place(self, search, written, placed);
  name_set_add(&search->record->files_read, placed);
}

// The model that was given to init may be a link to elsewhere, so it is borrowed by itself too.
static void mount_folder(const mod *self, host *owner) {
  search_path *search = &owner->search;
  const char *folder = self->placed.folder, *character = self->placed.character;
  boundary limit = boundary_of(self, search, self->written.folder, folder);
  host_add_game_around(owner, folder);
  search_path_add_within(search, folder, MANIFEST_MOUNT, limit);

  const char *name = path_below(MANIFEST_MOUNT, character);
  char *model = name ? path_join(folder, name) : NULL;
  if (model && limit.kind == BOUNDARY_BORROWED && system_path_kind(model) == PATH_FILE) {
    search_path_add_within(search, model, character,
                           search_path_boundary(search, model, limit.kind));
  }
  free(model);
}

void mod_lay_over(const mod *self, host *owner) {
  search_path *search = &owner->search;
  boundary own = search_path_boundary(search, self->root, BOUNDARY_FOLDER);
  search_path_add_place(search, self->root, own);
  if (path_is_on_disk(self->placed.character)) {
    host_add_game_around(owner, self->placed.character);
    add_place(self, search, self->written.character, self->placed.character);
  }
  if (self->placed.folder) mount_folder(self, owner);
  search_path_add_game(search, self->root, own);
  char *file = place(self, MANIFEST_NAME);
  add_text_file(self, search, MANIFEST_NAME, file);
  free(file);
  add_text_file(self, search, self->written.rules, self->placed.rules);
  add_text_file(self, search, self->written.scenario, self->placed.scenario);
  owner->overlaid = self->placed.character;
}

bool mod_open_host(const mod *self, host *owner, const char *const *games, int game_count) {
  bool opened = host_open(owner, NULL, 0);
  for (int i = 0; opened && i < self->placed.game_count; i++) {
    const char *game = self->placed.games[i];
    opened =
        host_add_game(owner, game, boundary_of(self, &owner->search, self->written.games[i], game));
  }
  opened = opened && host_add_named_games(owner, games, game_count);
  if (opened) mod_lay_over(self, owner);
  return opened;
}
