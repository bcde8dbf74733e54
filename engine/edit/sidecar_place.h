// Where on disk an edited sidecar is saved, so that it wins over the one that was read.
#ifndef ENGINE_SIDECAR_PLACE_H
#define ENGINE_SIDECAR_PLACE_H

#include "play/plugin_host.h"

// It has one or the other.
typedef struct sidecar_place {
  char *file;     // which need not exist, and nor need its folder
  char *obstacle; // why there is none, and what to do
} sidecar_place;

// `path` and `model` are the plugin's.
sidecar_place sidecar_place_find(const host *owner, const char *path, const char *model);
void sidecar_place_free(sidecar_place *self);

#endif
