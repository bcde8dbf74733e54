#include "files/boundary.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"
#include "files/file_type.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

bool boundary_holds(boundary limit, const char *path) {
  if (limit.kind == BOUNDARY_NONE) return true;
  char *real = system_real_path(path);
  bool inside = real && path_below(limit.folder, real);
  free(real);
  return inside;
}

bool boundary_has_manifest(const char *folder, const void *unused) {
  (void)unused;
  char *manifest = path_join(folder, MANIFEST_NAME);
  bool found = system_path_kind(manifest) != PATH_MISSING;
  free(manifest);
  return found;
}

char *boundary_find_above(const char *path, folder_test *passes, const void *user) {
  char *parent = path_folder(path), *folder = system_real_path(parent);
  free(parent);
  while (folder && !passes(folder, user)) {
    parent = strcmp(folder, "/") == 0 ? NULL : path_folder(folder);
    free(folder);
    folder = parent;
  }
  return folder;
}

static bool is_model(file_type type) {
  return type == FILE_MODEL || type == FILE_OBJ;
}

// Only games have files of these types. Anyone has images, sounds and scripts.
static bool is_game_type(file_type type) {
  return is_model(type) || type == FILE_SIDECAR;
}

// Whether a relative path leads through a folder of a kind that only games have.
static bool is_in_game_folder(const char *name) {
  static const char *const folders[] = {"models/",    "players/",     "progs/", "sprites/",
                                        "skins/",     "textures/",    "gfx/",   "sound/",
                                        "particles/", "scripts/anim/"};
  for (int i = 0; i < COUNT_OF(folders); i++) {
    if (text_starts_with(name, folders[i])) return true;
  }
  const char *slash = strchr(name, '/');
  return slash && is_in_game_folder(slash + 1);
}

// DarkPlaces' games keep skins at the top too. A folder of textures tells a game from a home
// folder.
static bool is_at_top_of_game(boundary limit, const char *name) {
  char *textures = path_join(limit.folder, "textures");
  bool found = !strchr(name, '/') && system_path_kind(textures) == PATH_FOLDER;
  free(textures);
  return found;
}

// In a player's folder, images are skins by their place and need not be named anywhere.
static bool is_player_model(const char *name) {
  return SDL_strcasecmp(name, "tris.md2") == 0 || SDL_strcasecmp(name, "l_tris.md2") == 0 ||
         SDL_strcasecmp(name, "lower.md3") == 0;
}

static bool names_image(const char *path, const char *image) {
  if (system_path_kind(path) != PATH_FILE) return false;
  input_file file = input_file_read(path);
  bool named = file_names_image(file, image, false);
  free(file.bytes);
  return named;
}

// A lone model may lie among anything, so only the images that a loader would pick for it count.
static bool is_skin_of(const char *folder, const char *name, const char *image) {
  file_type type = file_type_by_name(name);
  if (!is_game_type(type)) return false;
  size_t stem = (size_t)(strrchr(name, '.') - name);
  bool by_convention = is_player_model(name) || text_starts_with(image, "skin.") ||
                       (stem > 0 && SDL_strncasecmp(image, name, stem) == 0);
  char *path = path_join(folder, name);
  bool is_skin = (is_model(type) && by_convention) || names_image(path, image);
  free(path);
  return is_skin;
}

static bool is_skin_of_a_neighbour(const char *real) {
  char *folder = path_folder(real);
  name_set files = {0};
  system_list_folder(folder, &files);
  bool found = false;
  for (int i = 0; !found && i < files.count; i++) {
    found = is_skin_of(folder, files.names[i], path_file_name(real));
  }
  name_set_clear(&files);
  free(folder);
  return found;
}

static bool has_description(const char *folder, const void *unused) {
  (void)unused;
  name_set files = {0};
  system_list_folder(folder, &files);
  bool found = name_set_find_folded(&files, "character.lua") != NULL;
  name_set_clear(&files);
  return found;
}

// Whether a character.lua is in the file's folder, or above it within the boundary.
static bool belongs_to_character(boundary limit, const char *real) {
  char *folder = boundary_find_above(real, has_description, NULL);
  bool belongs = folder && path_below(limit.folder, folder);
  free(folder);
  return belongs;
}

bool boundary_lends_file(boundary limit, const char *real, const name_set *models) {
  const char *name = path_below(limit.folder, real);
  file_type type = file_type_by_name(real);
  if (!name) return false;
  if (type == FILE_OTHER) return is_model(file_type_on_disk(real));
  if (is_game_type(type) || is_in_game_folder(name)) return true;
  for (int i = 0; type == FILE_IMAGE && i < models->count; i++) {
    const char *model = models->names[i];
    if (path_below(limit.folder, model) && names_image(model, name)) return true;
  }
  if (type == FILE_IMAGE && (is_at_top_of_game(limit, name) || is_skin_of_a_neighbour(real)))
    return true;
  return belongs_to_character(limit, real);
}

// All that is in a .pak or a .pk3 is a game's, but a .zip may hold anything.
bool boundary_lends_entry(boundary limit, const char *name, const name_set *beside,
                          bool described) {
  if (text_ends_with(limit.folder, ".pak") || text_ends_with(limit.folder, ".pk3")) return true;
  bool lent = described || is_in_game_folder(name);
  for (int i = 0; !lent && i < beside->count; i++) {
    lent = is_game_type(file_type_by_name(beside->names[i]));
  }
  return lent && file_type_by_name(name) != FILE_OTHER;
}
