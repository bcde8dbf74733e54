#include "bake/clips/lenders.h"

#include "bake/bake_files.h"
#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "files/new_files.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

static const char about[] =
    "A glTF that lends clips, as --borrow does, by its path from this folder. More are borrow.2, "
    "borrow.3 and so on. Delete a line to stop borrowing.";

// ---- Paths -------------------------------------------------------------------------------------

// The absolute name that a folder has, or will have once it is made. The caller frees it.
static char *absolute_folder(const char *folder) {
  char *real = system_real_path(folder), *parent = path_folder(folder);
  if (!real && strcmp(parent, folder) != 0) {
    char *above = absolute_folder(*parent ? parent : "/");
    real = path_join(above, path_file_name(folder));
    free(above);
  }
  free(parent);
  return real ? real : text_copy(folder);
}

// The way from a folder to a file, so that a recipe serves from any working folder and names no
// more of the user's disk than it must. A path that is not on disk stays. The caller frees it.
static char *path_from(const char *folder, const char *typed) {
  if (system_path_kind(typed) == PATH_MISSING) return text_copy(typed);
  char *parent = path_folder(typed), *there = absolute_folder(*parent ? parent : "/");
  char *file = path_join(there, path_file_name(typed)), *above = absolute_folder(folder);
  buffer way = {0};
  while (*above && !path_below(above, file)) {
    char *slash = strrchr(above, '/');
    *(slash ? slash : above) = '\0';
    buffer_print(&way, "../");
  }
  char *path = *above ? text_format("%.*s%s", (int)way.size, way.size ? (char *)way.bytes : "",
                                    path_below(above, file))
                      : text_copy(file);
  free(way.bytes);
  free(above);
  free(file);
  free(there);
  free(parent);
  return path;
}

// The opposite. Returns NULL after reporting an error.
static char *find_remembered(host *owner, const char *folder, const char *written,
                             const recipe *choices, const char *key) {
  if (system_is_on_unknown_server(written, folder)) {
    recipe_refuse(choices, key, "\"%s\" is on another computer; give it to --borrow", written);
    return NULL;
  }
  char *path = path_join(path_is_absolute(written) ? "" : folder, written);
  system_use_slashes(path);
  if (system_path_kind(path) == PATH_FILE) {
    search_path_add_typed(&owner->search, path);
    return path;
  }
  free(path);
  path = path_is_on_disk(written) ? NULL : search_path_interpret(&owner->search, written);
  if (!path) {
    recipe_refuse(choices, key,
                  "there is no file \"%s\"; give its path from this folder, or delete the line",
                  written);
  }
  return path;
}

// ---- Reading -----------------------------------------------------------------------------------

static bool add_lender(lender_list *self, host *owner, const char *typed, float height) {
  gltf *file = allocate(1, sizeof *file);
  rig found = {.file = file};
  bool added = bake_read(file, owner, typed) &&
               (file->clip_count > 0 ||
                FAIL(typed, 0, "it has no clips to lend; export it with its animations")) &&
               rig_find(&found, file, height, NULL);
  found.file = file;
  self->rigs = grow_array(self->rigs, self->count, sizeof *self->rigs);
  self->rigs[self->count++] = found;
  return added;
}

typedef struct lender_key {
  char text[32];
} lender_key;

static lender_key key_of(int index) {
  lender_key key = {"borrow"};
  if (index > 0) SDL_snprintf(key.text, sizeof key.text, "borrow.%d", index + 1);
  return key;
}

bool lender_list_read(lender_list *self, const bake_request *request, const char *folder,
                      float height, recipe *choices) {
  *self = (lender_list){0};
  bool read = true;
  for (int i = 0; read && i < request->lender_count; i++) {
    char *path = path_from(folder, request->lenders[i]);
    recipe_option(choices, key_of(i).text, about, path);
    free(path);
    read = add_lender(self, request->owner, request->lenders[i], height);
  }
  // The command line's list takes the place of an earlier one, but not of the user's own lines.
  int next = request->lender_count;
  while (next > 0 && recipe_drop_option(choices, key_of(next).text)) next++;
  while (read) {
    lender_key key = key_of(self->count);
    const char *written = recipe_option(choices, key.text, about, NULL);
    if (!written) break;
    char *path = find_remembered(request->owner, folder, written, choices, key.text);
    read = path && add_lender(self, request->owner, path, height);
    free(path);
  }
  return read;
}

void lender_list_free(lender_list *self) {
  for (int i = 0; i < self->count; i++) {
    gltf *file = self->rigs[i].file;
    rig_free(&self->rigs[i]);
    gltf_free(file);
    free(file);
  }
  free(self->rigs);
}
