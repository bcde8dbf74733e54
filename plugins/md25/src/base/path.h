// Paths, which use '/'.
#ifndef MD25_BASE_PATH_H
#define MD25_BASE_PATH_H

#include "base/text.h"

// What follows the last slash.
const char *mdi_file_name(const char *path);

// The file name without its extension.
span mdi_stem(const char *path);

// Rewrites a path from a user's file with forward slashes and no "." or "..". Returns false, and
// leaves only the file name, if the path is absolute or would climb out of its starting folder.
bool mdi_confine_path(char *path);

#endif
