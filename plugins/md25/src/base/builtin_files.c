#include "base/builtin_files.h"

#include "base/host.h"

#include <string.h>

static const struct {
  const char *path;
  md25_file file;
} stock_files[] = {
#include "stock_files.inc"
};

bool mdi_builtin_file(const char *path, md25_file *file) {
  for (int i = 0; i < COUNT_OF(stock_files); i++) {
    if (strcmp(stock_files[i].path, path) != 0) continue;
    *file = stock_files[i].file;
    return true;
  }
  return false;
}
