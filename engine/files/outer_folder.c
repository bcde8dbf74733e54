#include "files/outer_folder.h"

#include "base/report.h"
#include "base/system.h"
#include "plugins/files/src/mod.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>

bool boundary_has_manifest(const char *folder, const void *unused) {
  (void)unused;
  char *file = mod_find_manifest(&report_context, folder);
  bool found = file != NULL;
  free(file);
  return found;
}

char *boundary_find_above(const char *path, folder_test *passes, const void *user) {
  char *parent = path_folder(path), *folder = system_real_path(parent);
  free(parent);
  while (folder && !passes(folder, user)) {
    parent = path_is_root(folder) ? NULL : path_folder(folder);
    free(folder);
    folder = parent;
  }
  return folder;
}
