#include "boundary.h"

#include "file_type.h"
#include "memory.h"
#include "path.h"
#include "plugins/md25/src/base/text.h"
#include "system.h"
#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool boundary_holds(boundary limit, const char *path) {
  if (limit.kind == BOUNDARY_NONE) return true;
  path_buffer real;
  return system_resolve(path, real) && path_below(limit.folder, real);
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
static bool is_at_top_of_game(files_context *context, boundary limit, const char *name) {
  char *textures = checked(context, path_join(limit.folder, "textures"));
  bool found = textures && !strchr(name, '/') && system_path_kind(textures) == PATH_FOLDER;
  free(textures);
  return found;
}

// In a player's folder, images are skins by their place and need not be named anywhere.
static bool is_player_model(const char *name) {
  return text_compare(name, "tris.md2") == 0 || text_compare(name, "l_tris.md2") == 0 ||
         text_compare(name, "lower.md3") == 0;
}

static bool names_image(files_context *context, const char *path, const char *image) {
  if (system_path_kind(path) != PATH_FILE) return false;
  input_file file = input_file_read(path);
  if (file.problem == input_file_no_memory) context->out_of_memory = true;
  bool named = file_names_image(file, image, false);
  free(file.bytes);
  return named;
}

static bool starts_alike(const char *a, const char *b, size_t length) {
  size_t same = 0;
  while (same < length && fold_case(a[same]) == fold_case(b[same])) same++;
  return same == length;
}

// A lone model may lie among anything, so only the images that a loader would pick for it count.
// So do the buffers beside a glTF.
static bool is_used_by(files_context *context, const char *folder, const char *name,
                       const char *image) {
  file_type type = file_type_by_name(name);
  if (text_ends_with(image, ".bin")) return file_is_gltf(name);
  if (!is_game_type(type)) return false;
  size_t stem = (size_t)(strrchr(name, '.') - name);
  bool by_convention = is_player_model(name) || text_starts_with(image, "skin.") ||
                       (stem > 0 && starts_alike(image, name, stem));
  char *path = checked(context, path_join(folder, name));
  bool is_skin = (is_model(type) && by_convention) || (path && names_image(context, path, image));
  free(path);
  return is_skin;
}

static bool serves_a_neighbour(files_context *context, const char *real) {
  char *folder = checked(context, path_folder(real));
  name_set files = {0};
  if (folder) system_list_folder(folder, &files);
  check_names(context, &files);
  bool found = false;
  for (int i = 0; !found && i < files.count; i++) {
    found = is_used_by(context, folder, files.names[i], path_file_name(real));
  }
  name_set_clear(&files);
  free(folder);
  return found;
}

static bool has_description(files_context *context, const char *folder) {
  name_set files = {0};
  system_list_folder(folder, &files);
  check_names(context, &files);
  bool found = false;
  for (int i = 0; i < files.count; i++) found |= file_describes_character(files.names[i]);
  name_set_clear(&files);
  return found;
}

// Whether a character.lua or character.NAME.lua is in the file's folder, or above it within the
// boundary.
static bool belongs_to_character(files_context *context, boundary limit, const char *real) {
  char *folder = path_is_root(real) ? NULL : checked(context, path_folder(real));
  bool belongs = folder && path_below(limit.folder, folder) &&
                 (has_description(context, folder) || belongs_to_character(context, limit, folder));
  free(folder);
  return belongs;
}

// A glTF names the files in and below its folder by URIs, in which odd bytes may be escaped.
static bool gltf_names(files_context *context, const char *model, const char *real) {
  if (!file_is_gltf(model) || strncmp(model, real, (size_t)(path_file_name(model) - model)) != 0)
    return false;
  char escaped[1024] = "", *end = escaped;
  for (const char *c = path_file_name(real); *c && end + 4 < escaped + sizeof escaped; c++) {
    bool plain = is_letter(*c) || is_digit(*c) || strchr("-._~", *c);
    end += snprintf(end, 4, plain ? "%c" : "%%%02X", (unsigned char)*c);
  }
  return names_image(context, model, path_file_name(real)) || names_image(context, model, escaped);
}

bool boundary_lends_file(files_context *context, boundary limit, const char *real,
                         const name_set *models) {
  const char *name = path_below(limit.folder, real);
  file_type type = file_type_by_name(real);
  if (!name) return false;
  bool is_buffer = text_ends_with(real, ".bin");
  for (int i = 0; (is_buffer || type == FILE_IMAGE) && i < models->count; i++) {
    const char *model = models->names[i];
    if (path_below(limit.folder, model) && gltf_names(context, model, real)) return true;
  }
  if (is_buffer && serves_a_neighbour(context, real)) return true;
  if (type == FILE_OTHER) return is_model(file_type_on_disk(real));
  if (is_game_type(type) || is_in_game_folder(name)) return true;
  for (int i = 0; type == FILE_IMAGE && i < models->count; i++) {
    const char *model = models->names[i];
    if (path_below(limit.folder, model) && names_image(context, model, name)) return true;
  }
  if (type == FILE_IMAGE &&
      (is_at_top_of_game(context, limit, name) || serves_a_neighbour(context, real)))
    return true;
  return belongs_to_character(context, limit, real);
}

// All that is in a .pak or a .pk3 is a game's, but a .zip may hold anything.
bool boundary_lends_entry(boundary limit, const char *name, const name_set *beside,
                          bool described) {
  if (text_ends_with(limit.folder, ".pak") || text_ends_with(limit.folder, ".pk3")) return true;
  bool lent = described || is_in_game_folder(name);
  for (int i = 0; !lent && i < beside->count; i++) {
    lent = is_game_type(file_type_by_name(beside->names[i]));
  }
  return lent && (file_type_by_name(name) != FILE_OTHER || text_ends_with(name, ".bin"));
}
