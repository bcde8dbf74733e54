// Paths as text. One that is absolute, or starts with "./" or "../", is on disk; any other is a
// name to look up on the search path. Those from outside go through system_use_slashes first.
#ifndef MD25_FILES_PATH_H
#define MD25_FILES_PATH_H

#include <stdbool.h>

bool path_is_absolute(const char *path);
bool path_is_root(const char *path); // such as "/" or "C:/"
bool path_is_on_disk(const char *path);

// Gives a path slashes, and puts "./" before it unless it is on disk already. The caller frees the
// result.
char *path_on_disk(const char *typed);

// What follows the last '/', or the root.
const char *path_file_name(const char *path);

// The path as a person would write it: with no leading "./".
const char *path_for_display(const char *path);

// What comes before the last '/', but at least the root; or else ".". The caller frees the result.
char *path_folder(const char *path);

// Whether a path has ".." as one of its names.
bool path_climbs(const char *path);

// What is left of `path` below `folder`: "" for the folder itself, or NULL if it is not inside.
// Both must be real paths, or else be spelt alike. "/" holds every drive.
const char *path_below(const char *folder, const char *path);

// Either half may be empty. The caller frees the result.
char *path_join(const char *folder, const char *name);

#endif
