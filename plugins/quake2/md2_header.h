// Reads an MD2 as far as to say whether Quake 2 would load it. One that it would not drops every
// client that is told of it.
#ifndef QUAKE2_MD2_HEADER_H
#define QUAKE2_MD2_HEADER_H

#include "quake2.h"

#include <stddef.h>

typedef struct md2_skins {
  int count;
  char paths[Q2_MAX_SKINS][Q2_PATH_SIZE];
} md2_skins;

// Returns what is wrong with the model, as in "has no triangles"; or NULL, with `skins` filled in.
const char *md2_header_read(const void *bytes, size_t size, md2_skins *skins);

#endif
