// What both forms of bake do with files: reading a glTF, and installing the result.
#ifndef ENGINE_BAKE_FILES_H
#define ENGINE_BAKE_FILES_H

#include "bake/bake_request.h"
#include "gltf/gltf.h"

#define RECIPE_NAME "recipe.txt"

// These return false after reporting an error.

// `typed` is on disk or on the search path. Free the file either way.
bool bake_read(gltf *file, host *owner, const char *typed);

// The same for the request's source, which must have triangles.
bool bake_read_source(gltf *file, const bake_request *request);

// Writes the files, and prints their names. `list` names the hidden list of them. An edit of the
// user's stays until the bake changes that file, and is then an error unless the request has
// `force`.
bool bake_install(const bake_request *request, const bundle *files, const char *folder,
                  const char *list);

#endif
