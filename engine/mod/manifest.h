// The file that makes a folder a mod, and says what it is a mod of. Its lines are key = "value".
#ifndef ENGINE_MANIFEST_H
#define ENGINE_MANIFEST_H

#include "files/file_type.h"

#include <stdio.h>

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
bool manifest_parse(manifest *self, const char *file, input_file contents);
void manifest_free(manifest *self);

// Takes over `game`.
void manifest_add_game(manifest *self, char *game);

// An output_writer.
bool manifest_write(FILE *stream, void *user);

#endif
