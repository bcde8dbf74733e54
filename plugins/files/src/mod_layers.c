#include "mod_layers.h"

#include "path.h"

#include <stdlib.h>

// Whether a path in the manifest leads out of the mod as it is written, and not only by a link.
static bool points_outside(const mod *self, const char *written, const char *placed) {
  return (path_is_absolute(written) || path_climbs(written)) && !mod_holds(self, placed);
}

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
  bool is_folder = search_path_plain_kind(search, placed) == PATH_FOLDER;
  char *folder = checked(search->context, is_folder ? text_copy(placed) : path_folder(placed));
  if (folder) search_path_add_place(search, folder, boundary_of(self, search, written, folder));
  free(folder);
}

// Errors quote rules and scenarios, and a manifest could name any text file as one. Each counts as
// read, so that even a command that has no use for it will not overwrite it.
static void add_text_file(const mod *self, search_path *search, const char *written,
                          const char *placed) {
  if (!placed) return;
  add_place(self, search, written, placed);
  if (search->record) name_set_add(&search->record->files_read, placed);
}

// The model that was given to init may be a link to elsewhere, so it is borrowed by itself too.
static void add_folder(const mod *self, search_path *search) {
  const char *folder = self->placed.folder, *character = self->placed.character;
  boundary limit = boundary_of(self, search, self->written.folder, folder);
  search_path_set_base_around(search, folder);
  search_path_add_within(search, folder, MANIFEST_MOUNT, limit);

  const char *name = path_below(MANIFEST_MOUNT, character);
  char *model = name ? checked(search->context, path_join(folder, name)) : NULL;
  if (model && limit.kind == BOUNDARY_BORROWED && system_path_kind(model) == PATH_FILE) {
    search_path_add_within(search, model, character,
                           search_path_boundary(search, model, limit.kind));
  }
  free(model);
}

bool mod_add_games(const mod *self, search_path *search) {
  if (self->packed) search_path_mount(search, self->packed);
  bool whole = true;
  for (int i = 0; i < self->placed.game_count; i++) {
    const char *game = self->placed.games[i];
    whole &=
        search_path_add_game(search, game, boundary_of(self, search, self->written.games[i], game));
  }
  return whole;
}

void mod_add_layers(const mod *self, search_path *search) {
  boundary own = search_path_boundary(search, self->root, BOUNDARY_FOLDER);
  search_path_add_place(search, self->root, own);
  if (path_is_on_disk(self->placed.character)) {
    search_path_set_base_around(search, self->placed.character);
    add_place(self, search, self->written.character, self->placed.character);
  }
  if (self->placed.folder) add_folder(self, search);
  search_path_add_game(search, self->root, own);
  char *file = checked(search->context, path_join(self->root, MANIFEST_NAME));
  add_text_file(self, search, MANIFEST_NAME, file);
  free(file);
  add_text_file(self, search, self->written.rules, self->placed.rules);
  add_text_file(self, search, self->written.scenario, self->placed.scenario);
}
