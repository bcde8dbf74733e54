#include "files/path.h"

#include "base/text.h"

#include <string.h>

bool path_is_on_disk(const char *path) {
  size_t dots = strspn(path, ".");
  return dots <= 2 && (path[dots] == '/' || (dots > 0 && path[dots] == '\0'));
}

bool path_is_archive(const char *path) {
  return text_ends_with(path, ".pak") || text_ends_with(path, ".pk3") ||
         text_ends_with(path, ".zip");
}

const char *path_file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_for_display(const char *path) {
  while (text_starts_with(path, "./") && path[2] != '\0' && path[2] != '/') path += 2;
  return path;
}

char *path_join(const char *folder, const char *name) {
  bool needs_slash = *folder && *name && !text_ends_with(folder, "/");
  return text_format("%s%s%s", folder, needs_slash ? "/" : "", name);
}
