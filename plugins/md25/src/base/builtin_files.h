// The stock rules and sidecars, which the build compiles in from their files.
#ifndef MD25_BASE_BUILTIN_FILES_H
#define MD25_BASE_BUILTIN_FILES_H

#include <md25/md25.h>

// `path` is the one that would override the file on a host's search path.
bool mdi_builtin_file(const char *path, md25_file *file);

#endif
