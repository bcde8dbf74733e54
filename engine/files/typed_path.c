#include "files/typed_path.h"

#include "base/system.h"
#include "base/text.h"
#include "files/outer_folder.h"
#include "plugins/files/src/file_type.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// Whether a name that is both on disk and on the search path is the same thing in both, with other
// roots laid over it. Only a character is sought through a borrowed root, which would refuse the
// user's scenario or rules.
static bool is_overlaid(const search_path *search, const char *on_disk) {
  bool is_character =
      system_path_kind(on_disk) == PATH_FOLDER || file_type_by_name(on_disk) == FILE_MODEL;
  for (const search_root *root = search->roots; root < search->roots + search->count; root++) {
    bool counts = !*root->prefix && (is_character || root->limit.kind != BOUNDARY_BORROWED);
    if (counts && system_same_file(root->folder, ".")) return true;
  }
  return false;
}

char *search_path_interpret(const search_path *search, const char *typed) {
  size_t length = strlen(typed);
  if (length == 0) return NULL;
  while (length > system_root_length(typed) && typed[length - 1] == '/') length--;
  char *name = text_slice(typed, length);
  bool as_typed = system_path_kind(name) != PATH_MISSING;
  for (char *c = name; !as_typed && (c = strchr(c, '\\'));) *c = '/';
  char *local = path_on_disk(name);
  const char *entry = NULL;
  bool is_packed =
      search_path_mounted(search, local, &entry) && search_path_kind(search, local) != PATH_MISSING;
  char *on_disk = is_packed ? text_copy(local) : search_path_spell(search, local);
  free(local);

  // Inside a mod, "players/demo" is on disk too, but holds only what the mod changes.
  bool searched = !path_is_on_disk(name) && search_path_kind(search, name) != PATH_MISSING;
  if (searched && (!on_disk || is_overlaid(search, on_disk))) {
    free(on_disk);
    return name;
  }
  free(name);
  return on_disk;
}

// A user who names mod/expected.tsv means the mod's file, and not a pipe or a link's target that
// the mod's author put in its place.
static search_place place_of_file(search_path *search, const char *path) {
  bool is_model = file_type_by_name(path) == FILE_MODEL; // no message quotes one
  char *mod = is_model ? NULL : boundary_find_above(path, boundary_has_manifest, NULL);
  search_place place = {.typed = !mod};
  if (mod) place.limit = search_path_boundary(search, mod, BOUNDARY_FOLDER);
  free(mod);
  return place;
}

void search_path_add_typed(search_path *search, const char *typed) {
  char *path = search_path_interpret(search, typed);
  const char *entry = NULL;
  if (path && !path_is_on_disk(path)) {
    name_set_add(&search->typed_names, path);
  } else if (path && !search_path_mounted(search, path, &entry)) {
    bool is_folder = system_path_kind(path) == PATH_FOLDER;
    if (!is_folder && file_type_by_name(path) != FILE_OTHER) { // a scenario needs nothing beside it
      char *folder = path_folder(path);
      search_path_add_place(search, folder, search_path_boundary(search, folder, BOUNDARY_FOLDER));
      free(folder);
    }
    search_path_set_place(
        search, path,
        is_folder ? (search_place){search_path_boundary(search, path, BOUNDARY_FOLDER), true}
                  : place_of_file(search, path));
  }
  free(path);
}
