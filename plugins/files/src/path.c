#include "path.h"

#include "text.h"

#include <string.h>

bool path_is_on_disk(const char *path) {
  size_t dots = strspn(path, ".");
  return dots <= 2 && (path[dots] == '/' || (dots > 0 && path[dots] == '\0'));
}

char *path_on_disk(const char *typed) {
  return path_join(path_is_on_disk(typed) ? "" : ".", typed);
}

const char *path_file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_for_display(const char *path) {
  while (text_starts_with(path, "./") && path[2] != '\0' && path[2] != '/') path += 2;
  return path;
}

char *path_folder(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? text_slice(path, slash == path ? 1 : (size_t)(slash - path)) : text_copy(".");
}

bool path_climbs(const char *path) {
  for (const char *dots = strstr(path, ".."); dots; dots = strstr(dots + 1, "..")) {
    if ((dots == path || strchr("/\\", dots[-1])) && strchr("/\\", dots[2])) return true;
  }
  return false;
}

const char *path_below(const char *folder, const char *path) {
  size_t length = strlen(folder);
  if (strncmp(path, folder, length) != 0) return NULL;
  if (path[length] == '/') return path + length + 1;
  return path[length] == '\0' || text_ends_with(folder, "/") ? path + length : NULL;
}

char *path_join(const char *folder, const char *name) {
  bool needs_slash = *folder && *name && !text_ends_with(folder, "/");
  return text_format("%s%s%s", folder, needs_slash ? "/" : "", name);
}
