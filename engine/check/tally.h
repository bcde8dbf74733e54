// The kinds of file that check knows, and how many of each it has read.
#ifndef ENGINE_CHECK_TALLY_H
#define ENGINE_CHECK_TALLY_H

#include "plugins/files/src/path_map.h"

typedef enum file_kind {
  MODEL_FILE,
  SIDECAR_FILE,
  LUA_FILE,
  MAP_FILE,
  COMPANION_FILE, // such as a .skin: it is read only with its model
  OTHER_FILE
} file_kind;

// Goes by the name alone.
file_kind file_kind_of(const char *path);

// A zeroed one is empty.
typedef struct tally {
  int characters;
  name_set files;
  path_map counts; // of int, by a label such as "MD2 models"
} tally;

// Counts a file, unless one with this `identity` has been counted.
void tally_add(tally *self, const char *path, const char *identity);

// Prints the last two lines of check's output.
void tally_print(const tally *self);
void tally_free(tally *self);

#endif
