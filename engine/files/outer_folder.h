// Finding the mod, or some other folder, that a path lies in.
#ifndef ENGINE_OUTER_FOLDER_H
#define ENGINE_OUTER_FOLDER_H

#include <stdbool.h>

typedef bool folder_test(const char *real_folder, const void *user);
folder_test boundary_has_manifest; // it needs no `user`

// The real path of the innermost folder above `path` that passes a test, for the caller to free; or
// NULL. A link at the end of `path` is not followed.
char *boundary_find_above(const char *path, folder_test *passes, const void *user);

#endif
