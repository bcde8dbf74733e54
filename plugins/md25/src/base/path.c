#include "base/path.h"

#include <string.h>

#ifdef _WIN32
enum { NATIVE_SEPARATOR = '\\' };
#else
enum { NATIVE_SEPARATOR = '/' };
#endif

const char *mdi_path_from_host(const char *path, char copy[MAX_PATH_BYTES]) {
  if (!path) return "";
  size_t size = strlen(path) + 1;
  if (size > MAX_PATH_BYTES) return path; // which loading will refuse
  memcpy(copy, path, size);
  for (char *c = copy; *c; c++) {
    if (*c == NATIVE_SEPARATOR) *c = '/';
  }
  return copy;
}

const char *mdi_file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

span mdi_stem(const char *path) {
  const char *name = mdi_file_name(path), *dot = strrchr(name, '.');
  return (span){name, (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name))};
}

bool mdi_confine_path(char *path) {
  bool confined = path[0] != '/' && path[0] != '\\' && !strchr(path, ':');
  char *out = path;
  for (const char *c = path; *c;) {
    span step = {c, (int)strcspn(c, "/\\:")};
    c += step.length + (c[step.length] != '\0');
    if (mdi_span_is(step, "..")) {
      confined = confined && out > path;
      while (out > path && *--out != '/') continue;
    } else if (step.length > 0 && !mdi_span_is(step, ".")) {
      if (out > path) *out++ = '/';
      memmove(out, step.start, (size_t)step.length);
      out += step.length;
    }
  }
  *out = '\0';
  if (!confined) memmove(path, mdi_file_name(path), strlen(mdi_file_name(path)) + 1);
  return confined;
}
