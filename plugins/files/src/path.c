#include "path.h"

#include "system.h"
#include "text.h"

#include <string.h>

bool path_is_absolute(const char *path) {
  return system_root_length(path) > 0;
}

bool path_is_root(const char *path) {
  return *path && path[system_root_length(path)] == '\0';
}

bool path_is_on_disk(const char *path) {
  size_t dots = strspn(path, ".");
  return path_is_absolute(path) || (dots > 0 && dots <= 2 && strchr(system_separators, path[dots]));
}

char *path_on_disk(const char *typed) {
  char *path = path_join(path_is_on_disk(typed) ? "" : ".", typed);
  if (path) system_use_slashes(path);
  return path;
}

const char *path_file_name(const char *path) {
  const char *name = path + system_root_length(path);
  for (const char *slash = NULL; (slash = strpbrk(name, system_separators));) name = slash + 1;
  return name;
}

const char *path_for_display(const char *path) {
  while (text_starts_with(path, "./") && path[2] != '\0' && path[2] != '/') path += 2;
  return path;
}

char *path_folder(const char *path) {
  size_t length = (size_t)(path_file_name(path) - path);
  if (length == 0) return text_copy(".");
  return text_slice(path, length > system_root_length(path) ? length - 1 : length);
}

bool path_climbs(const char *path) {
  for (const char *dots = strstr(path, ".."); dots; dots = strstr(dots + 1, "..")) {
    if ((dots == path || strchr("/\\", dots[-1])) && strchr("/\\", dots[2])) return true;
  }
  return false;
}

// Whether a name may follow with no slash between. "C:a" is in "C:", and "C:/a" is elsewhere.
static bool ends_in_separator(const char *folder) {
  return text_ends_with(folder, "/") || (text_ends_with(folder, ":") && path_is_root(folder));
}

const char *path_below(const char *folder, const char *path) {
  if (strcmp(folder, "/") == 0 && path_is_absolute(path)) return path + system_root_length(path);
  size_t length = strlen(folder);
  if (strncmp(path, folder, length) != 0) return NULL;
  if (path[length] == '/') return path + length + 1;
  return path[length] == '\0' || ends_in_separator(folder) ? path + length : NULL;
}

char *path_join(const char *folder, const char *name) {
  bool needs_slash = *folder && *name && !ends_in_separator(folder);
  return text_format("%s%s%s", folder, needs_slash ? "/" : "", name);
}
