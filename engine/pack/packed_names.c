#include "pack/packed_names.h"

#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// The caller frees the result. NULL unless the path is inside the folder once links are followed.
static char *real_name_below(const char *folder, const char *path) {
  bool is_folder = system_path_kind(path) == PATH_FOLDER;
  char *root = system_real_path(folder), *parent = path_folder(path);
  char *real = system_real_path(is_folder ? path : parent);
  const char *inside = root && real ? path_below(root, real) : NULL;
  char *name = inside ? path_join(inside, is_folder ? "" : path_file_name(path)) : NULL;
  free(real);
  free(parent);
  free(root);
  return name;
}

char *packed_names_in_mod(const packed_names *self, const char *path) {
  if (!self->mod) return NULL;
  const char *root = self->mod->root, *rest = path_below(root, path);
  if (!rest || path_climbs(rest)) return real_name_below(root, path);
  char *name = text_copy("");
  for (size_t length; *rest; rest += length + (rest[length] != '\0')) {
    length = strcspn(rest, "/");
    char *step = text_slice(rest, length), *before = name;
    name = path_join(name, strcmp(step, ".") == 0 ? "" : step);
    free(before);
    free(step);
  }
  return name;
}

const char *packed_names_below_home(const packed_names *self, const char *path) {
  if (*self->home) return path_below(self->home, path);
  return strchr(path, '/') ? NULL : path;
}

char *packed_names_of(const packed_names *self, const char *path) {
  if (!path_is_on_disk(path)) return text_copy(path);
  const char *rest = packed_names_below_home(self, path);
  return rest ? path_join(self->packed_home, rest) : packed_names_in_mod(self, path);
}

// A folder on disk keeps its place in the mod. With no mod, one in a game's "models" keeps its
// place in that game. Any other goes where a mod would mount it. The caller frees the result.
static char *name_home(const packed_names *self, const char *character) {
  if (!path_is_on_disk(character)) return text_copy(self->home);
  char *name = packed_names_in_mod(self, self->home), *real = system_real_path(self->home);
  const char *models = NULL;
  for (const char *c = real; c && *c && !self->mod; c++) {
    if (text_starts_with(c, "/models/")) models = c + 1;
  }
  if (!name) name = text_copy(models ? models : MANIFEST_MOUNT);
  free(real);
  return name;
}

void packed_names_init(packed_names *self, const search_path *search, const mod *source,
                       const char *path) {
  *self = (packed_names){.mod = source};
  bool is_folder = search_path_kind(search, path) == PATH_FOLDER;
  size_t length = is_folder ? strlen(path) : (size_t)(path_file_name(path) - path);
  while (length > system_root_length(path) && path[length - 1] == '/') length--;
  self->home = text_slice(path, length);
  self->packed_home = name_home(self, path);

  // The top of the search path has no name for a manifest to give, but a description there has.
  const char *file = !is_folder ? path_file_name(path) : *self->packed_home ? "" : "character.lua";
  self->character = path_join(self->packed_home, file);
}

void packed_names_free(packed_names *self) {
  free(self->home);
  free(self->packed_home);
  free(self->character);
}
