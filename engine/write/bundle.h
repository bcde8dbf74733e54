// Files that are put together in memory, so that nothing is written until all of them are whole.
#ifndef ENGINE_BUNDLE_H
#define ENGINE_BUNDLE_H

#include "plugins/files/src/name_set.h"
#include "write/buffer.h"

typedef struct bundled_file {
  char *name;
  buffer contents;
} bundled_file;

// A zeroed one is empty.
typedef struct bundle {
  bundled_file *files;
  int count;
  name_set stale; // names of files that must not stay beside these, such as an older skin
} bundle;

// Copies the name and takes over the contents. Of two files with one name, the first is kept.
void bundle_add(bundle *self, const char *name, buffer contents);

// In any letter case.
bool bundle_has(const bundle *self, const char *name);
void bundle_free(bundle *self);

// Writes the files into a folder, all or none, and makes the folder if need be. The first appears
// last. A file there with the name of one of these, or a stale name, in any letter case, is removed
// with `force` and is an error without. Returns false after reporting an error.
bool install_bundle(const bundle *files, const char *folder, bool force);

#endif
