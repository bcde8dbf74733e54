#include "edit/sidecar_place.h"

#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// A path that need not exist, with as much as does in the letter case that it has on disk. The
// caller frees it.
static char *spell(const search_path *search, const char *path) {
  char *found = search_path_spell(search, path);
  if (found || !strchr(path, '/') || path_is_root(path)) return found ? found : text_copy(path);
  char *folder = path_folder(path), *spelt = spell(search, folder);
  found = path_join(spelt, path_file_name(path));
  free(spelt);
  free(folder);
  return found;
}

static sidecar_place in_mod(const host *owner, const char *path) {
  const search_path *search = &owner->search;
  if (system_path_kind(owner->mod_root) != PATH_FOLDER) {
    return (sidecar_place){
        .obstacle = text_copy("this mod is in an archive; unpack it, and open its folder")};
  }
  char *joined = path_join(path_is_on_disk(path) ? "" : owner->mod_root, path);
  char *folder = path_folder(joined), *root = system_real_path(owner->mod_root);
  sidecar_place place = {0};
  if (root &&
      (!path_is_on_disk(path) || boundary_holds((boundary){BOUNDARY_FOLDER, root}, folder))) {
    place.file = spell(search, joined);
  } else {
    place.obstacle = text_format("%s is outside the mod, which cannot have a sidecar for it; make "
                                 "a mod that can, with: md25 init NAME CHARACTER",
                                 path_for_display(folder));
  }
  free(root);
  free(folder);
  free(joined);
  return place;
}

// Whether a file is loose in a folder that the user named, and so is neither the program's own nor
// one that a model led to.
static bool is_users(const char *path, location found) {
  return found.path && !found.packed &&
         (path_is_on_disk(path) || found.limit.kind == BOUNDARY_GAME);
}

static sidecar_place beside_model(const host *owner, const char *path, const char *model) {
  location sidecar = search_path_locate(&owner->search, path);
  location mesh = search_path_locate(&owner->search, model);
  sidecar_place place = {0};
  if (is_users(path, sidecar)) {
    place.file = text_copy(sidecar.path);
  } else if (!sidecar.path && is_users(model, mesh)) {
    char *folder = path_folder(mesh.path);
    place.file = path_join(folder, path_file_name(path));
    free(folder);
  } else {
    place.obstacle = text_format("this character is %s, so its scenes can be saved only in a mod; "
                                 "click New mod, or make one with \"md25 init NAME CHARACTER\"",
                                 sidecar.packed || mesh.packed ? "in an archive" : "a stock one");
  }
  free(sidecar.path);
  free(mesh.path);
  return place;
}

sidecar_place sidecar_place_find(const host *owner, const char *path, const char *model) {
  return owner->mod_root ? in_mod(owner, path) : beside_model(owner, path, model);
}

void sidecar_place_free(sidecar_place *self) {
  free(self->file);
  free(self->obstacle);
  *self = (sidecar_place){0};
}
