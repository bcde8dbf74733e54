#include "files/new_files.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void remember(new_files *self, const char *path) {
  self->paths = grow_array(self->paths, self->count, sizeof *self->paths);
  self->paths[self->count++] = text_copy(path);
}

static bool cannot_make(const char *path) {
  if (errno != EEXIST)
    return FAIL(path_for_display(path), 0, "cannot write it: %s", strerror(errno));
  return FAIL(path_for_display(path), 0,
              "this is already there, so nothing was written; move it, or name another folder");
}

static bool make_folder(new_files *self, const char *path) {
  if (system_path_kind(path) == PATH_FOLDER) return true;
  if (!system_make_folder(path)) return cannot_make(path);
  remember(self, path);
  return true;
}

static bool make_folders(new_files *self, const char *path) {
  bool made = true;
  for (const char *slash = strchr(path + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
    char *folder = text_slice(path, (size_t)(slash - path));
    made = make_folder(self, folder);
    free(folder);
  }
  return made;
}

bool new_files_write(new_files *self, const char *path, output_writer *write, void *user) {
  if (!make_folders(self, path)) return false;
  FILE *stream = fopen(path, "wbx");
  if (!stream) return cannot_make(path);
  remember(self, path);
  bool filled = write(stream, user), written = !ferror(stream);
  written = fclose(stream) == 0 && written;
  return filled && (written || cannot_make(path));
}

static void forget(new_files *self) {
  for (int i = 0; i < self->count; i++) free(self->paths[i]);
  free(self->paths);
  *self = (new_files){0};
}

void new_files_keep(new_files *self) {
  for (int i = 0; i < self->count; i++) {
    if (system_path_kind(self->paths[i]) == PATH_FOLDER) continue;
    text_print(stdout, path_for_display(self->paths[i]));
    putchar('\n');
  }
  forget(self);
}

void new_files_undo(new_files *self) {
  for (int i = self->count - 1; i >= 0; i--) remove(self->paths[i]);
  forget(self);
}
