// Paths, which use '/'.
#ifndef MD25_BASE_PATH_H
#define MD25_BASE_PATH_H

#include "base/host.h"
#include "base/text.h"

// A path that the host gave, in the plugin's form: NULL is "", and on Windows each backslash is a
// slash. The result is `path` itself or `copy`.
const char *mdi_path_from_host(const char *path, char copy[MAX_PATH_BYTES]);

// What follows the last slash.
const char *mdi_file_name(const char *path);

// The file name without its extension.
span mdi_stem(const char *path);

// Rewrites a path from a user's file with forward slashes and no "." or "..". Returns false, and
// leaves only the file name, if the path is absolute or would climb out of its starting folder.
bool mdi_confine_path(char *path);

#endif
