// The file that makes a folder a mod, and says what it is a mod of. Its lines are key = "value".
#ifndef MD25_FILES_MANIFEST_H
#define MD25_FILES_MANIFEST_H

#include "context.h"
#include "file_type.h"

// Where the files of `folder` appear on the search path, so that the mod's own lie over them.
#define MANIFEST_MOUNT "character"

// It owns its strings, which may be NULL. Places on disk are absolute, or relative to the mod.
// A zeroed one is empty.
typedef struct manifest {
  char *character; // on the search path, unless it starts with "./", "../" or "/"
  char *folder;
  char *rules, *scenario;
  char **games;
  int game_count;
} manifest;

// `file` is for messages. Frees the bytes. Returns false after reporting an error; free the
// manifest either way.
bool manifest_parse(files_context *context, manifest *self, const char *file, input_file contents);
void manifest_free(manifest *self);

// Takes over `game`. Returns false if memory ran out.
bool manifest_add_game(manifest *self, char *game);

#endif
