#include "write/bundle.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/new_files.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void bundle_add(bundle *self, const char *name, buffer contents) {
  if (bundle_has(self, name)) {
    free(contents.bytes);
    return;
  }
  self->files = grow_array(self->files, self->count, sizeof *self->files);
  self->files[self->count++] = (bundled_file){text_copy(name), contents};
}

bool bundle_has(const bundle *self, const char *name) {
  for (int i = 0; i < self->count; i++) {
    if (SDL_strcasecmp(self->files[i].name, name) == 0) return true;
  }
  return false;
}

void bundle_free(bundle *self) {
  for (int i = 0; i < self->count; i++) {
    free(self->files[i].name);
    free(self->files[i].contents.bytes);
  }
  free(self->files);
  name_set_clear(&self->stale);
}

// ---- Installing --------------------------------------------------------------------------------

static bool clear_name(new_files *writer, const char *name, bool force) {
  char *path = path_join(writer->folder, name);
  bool cleared = false;
  if (system_path_kind(path) == PATH_FOLDER) {
    report(MD25_ERROR, path, 0, "a file of this name must be written, and this is a folder");
  } else {
    cleared = force ? new_files_remove(writer, path)
                    : FAIL(path, 0, "it is there already; add --force to replace it");
  }
  free(path);
  return cleared;
}

// Names match in any letter case when the folder is loaded, so they clash in any letter case. The
// old first file goes first, so that what is left of the old files is of no use either.
static bool make_room(const bundle *files, new_files *writer, bool force) {
  name_set names = {0};
  bool room = system_list_folder(writer->folder, &names) ||
              FAIL(writer->folder, 0, "cannot read it: %s", system_failure(errno));
  bool finishing = writer->resumed && !force; // then the writer tells its own files from others
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; room && i < names.count; i++) {
      const char *name = names.names[i];
      bool is_first = files->count > 0 && SDL_strcasecmp(name, files->files[0].name) == 0;
      bool clashes =
          bundle_has(files, name) ? !finishing : name_set_find_folded(&files->stale, name) != NULL;
      if (clashes && is_first == (pass == 0)) room = clear_name(writer, name, force);
    }
  }
  name_set_clear(&names);
  return room;
}

bool install_bundle(const bundle *files, const char *folder, bool force) {
  new_files writer;
  bool written = new_files_begin(&writer, folder) && make_room(files, &writer, force);
  for (int i = 0; written && i < files->count; i++) {
    char *path = path_join(folder, files->files[i].name);
    written = new_files_write(&writer, path, buffer_write, &files->files[i].contents);
    free(path);
  }
  return new_files_end(&writer, written, NULL);
}
