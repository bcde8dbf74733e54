#include "files/output_file.h"

#include "base/report.h"
#include "base/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool cannot_write(const char *path) {
  return FAIL(path, 0, "cannot write it: %s", strerror(errno));
}

static bool fill_and_close(const char *path, FILE *stream, output_writer *write, void *user) {
  if (!stream) return cannot_write(path);
  bool filled = write(stream, user);
  bool written = !ferror(stream);
  written = fclose(stream) == 0 && written;
  return filled && (written || cannot_write(path));
}

bool output_file_write(const char *path, output_writer *write, void *user) {
  path_kind kind = system_path_kind(path);
  if (kind == PATH_FOLDER) return FAIL(path, 0, "this is a folder; give -o a file's name");
  if (kind == PATH_SPECIAL) return fill_and_close(path, fopen(path, "wb"), write, user);

  char *linked = system_real_path(path); // so that a link keeps leading to the new file
  const char *target = linked ? linked : path;
  char *temporary = NULL;
  FILE *stream = system_create_beside(target, &temporary);
  bool created = stream != NULL;
  bool done = fill_and_close(path, stream, write, user) &&
              (system_replace_file(temporary, target) || cannot_write(path));
  if (created && !done) remove(temporary);
  free(temporary);
  free(linked);
  return done;
}
