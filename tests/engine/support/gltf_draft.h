// A small glTF that a test writes out by hand. JSON is given with ' for each ".
#ifndef TEST_GLTF_DRAFT_H
#define TEST_GLTF_DRAFT_H

#include "write/bundle.h"

// A zeroed one is empty.
typedef struct gltf_draft {
  buffer binary, views, accessors;
  int count;
} gltf_draft;

// Adds a view and an accessor, which both have the next index. `members` are the accessor's own.
void draft_accessor(gltf_draft *self, const void *bytes, size_t size, const char *members);

// The same for floats, of which `width` make an element.
void draft_floats(gltf_draft *self, int width, const float *numbers, size_t size);
#define DRAFT_FLOATS(self, width, ...)                                                             \
  draft_floats(self, width, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}))

// Turns each ' into ", in place.
char *draft_quotes(char *json);

// The JSON, with `members` at its root, for the caller to free. `uri` is the buffer's, or NULL.
char *draft_json(const gltf_draft *self, const char *uri, const char *members);

// The caller frees its bytes.
buffer draft_glb(const gltf_draft *self, const char *members);
void draft_free(gltf_draft *self);

#endif
