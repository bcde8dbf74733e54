// The text that stands for a model's sidecar until it has one.
#ifndef ENGINE_SIDECAR_DRAFT_H
#define ENGINE_SIDECAR_DRAFT_H

#include "edit/sidecar_text.h"
#include "play/plugin_host.h"

typedef struct sidecar_draft {
  sidecar_text text;
  char *warning; // what writing it would change, such as the scenes' numbers; or NULL
} sidecar_draft;

// `model` is a path for the plugin. Returns false after reporting an error; free it either way.
bool sidecar_draft_create(sidecar_draft *self, const host *owner, const char *model);
void sidecar_draft_free(sidecar_draft *self);

#endif
