// What is the same on every system.
#include "base/system.h"

#include "base/text.h"

char *system_real_path(const char *path) {
  path_buffer real;
  return system_resolve(path, real) ? text_copy(real) : NULL;
}
