#include "split/install.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Names match in any letter case when the folder is loaded, so they clash in any letter case.
static bool may_replace(const bundle *files, const char *folder, const char *name, bool force) {
  if (!bundle_has(files, name)) return true;
  char *path = path_join(folder, name);
  bool allowed = false;
  if (system_path_kind(path) == PATH_FOLDER) {
    report(MD25_ERROR, path, 0, "a file of this name must be written, and this is a folder");
  } else {
    allowed = force || FAIL(path, 0, "it is there already; add --force to replace it");
  }
  free(path);
  return allowed;
}

static bool has_room(const bundle *files, const char *folder, bool force) {
  if (system_path_kind(folder) != PATH_FOLDER) {
    return FAIL(folder, 0, "this is a file; give -o a folder's name");
  }
  name_set names = {0};
  bool room =
      system_list_folder(folder, &names) || FAIL(folder, 0, "cannot read it: %s", strerror(errno));
  for (int i = 0; room && i < names.count; i++) {
    room = may_replace(files, folder, names.names[i], force);
  }
  name_set_clear(&names);
  return room;
}

// Makes each folder on the path that is missing, and notes it.
static bool make_folders(const char *path, name_set *made) {
  bool done = true;
  for (size_t end = 1; done && end <= strlen(path); end++) {
    if (path[end] != '/' && path[end] != '\0') continue;
    char *folder = text_slice(path, end);
    if (system_path_kind(folder) == PATH_MISSING) {
      done = system_make_folder(folder) || FAIL(folder, 0, "cannot make it: %s", strerror(errno));
      if (done) name_set_add(made, folder);
    }
    free(folder);
  }
  return done;
}

// A file's contents, under a temporary name beside its place.
typedef struct draft {
  char *path, *temporary;
  bool pending; // the temporary file exists
} draft;

static bool write_draft(draft *self, const char *folder, const bundled_file *file) {
  self->path = path_join(folder, file->name);
  FILE *stream = system_create_beside(self->path, &self->temporary);
  self->pending = stream != NULL;
  const buffer *contents = &file->contents;
  bool written =
      stream && (contents->size == 0 || fwrite(contents->bytes, contents->size, 1, stream));
  written = stream && fclose(stream) == 0 && written;
  return written || FAIL(self->path, 0, "cannot write it: %s", strerror(errno));
}

static bool publish(draft *self) {
  self->pending = !system_replace_file(self->temporary, self->path);
  return !self->pending || FAIL(self->path, 0, "cannot replace it: %s", strerror(errno));
}

// No file takes its name until every one is on disk.
static bool write_files(const bundle *files, const char *folder) {
  draft *drafts = allocate((size_t)files->count, sizeof *drafts);
  bool done = true;
  for (int i = 0; done && i < files->count; i++) {
    done = write_draft(&drafts[i], folder, &files->files[i]);
  }
  for (int i = 0; done && i < files->count; i++) done = publish(&drafts[i]);
  for (int i = 0; i < files->count; i++) {
    if (drafts[i].pending) remove(drafts[i].temporary);
    free(drafts[i].path);
    free(drafts[i].temporary);
  }
  free(drafts);
  return done;
}

bool install_bundle(const bundle *files, const char *folder, bool force) {
  system_catch_stop_requests(); // what is left takes a moment, and must not be cut short
  name_set made = {0};
  bool done =
      make_folders(folder, &made) && has_room(files, folder, force) && write_files(files, folder);
  for (int i = made.count - 1; !done && i >= 0; i--) remove(made.names[i]); // the deepest first
  name_set_clear(&made);
  return done;
}
