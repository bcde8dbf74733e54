// What the user asks of a bake.
#ifndef ENGINE_BAKE_REQUEST_H
#define ENGINE_BAKE_REQUEST_H

#include "play/plugin_host.h"

enum { BAKE_USUAL_HEIGHT = 56, BAKE_LEAST_HEIGHT = 8, BAKE_MOST_HEIGHT = 1024 };

// Paths are as they were typed.
typedef struct bake_request {
  host *owner;
  const char *source, *output;
  const char *const *lenders;
  int lender_count;
  double height; // 0 if it was not given
  bool for_quake2, force;
} bake_request;

#endif
