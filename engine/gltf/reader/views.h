// A glTF's buffers, and its views of them. Each is read or decompressed when it is first needed.
#ifndef ENGINE_GLTF_VIEWS_H
#define ENGINE_GLTF_VIEWS_H

#include "gltf/reader/document.h"
#include "write/bundle.h"

typedef struct gltf_view {
  const uint8_t *bytes;
  size_t size;
  size_t stride; // 0 if its elements are packed
} gltf_view;

// It is empty if all but `document` is zero.
typedef struct gltf_views {
  gltf_document *document;
  buffer *files;      // for each buffer
  uint8_t **unpacked; // for each view
  int file_count, view_count;
} gltf_views;

// Finds the view that an element's "bufferView" names. Its bytes last as long as `self`. Returns
// false after an error.
bool gltf_view_find(gltf_views *self, const element *user, gltf_view *view);
void gltf_views_free(gltf_views *self);

#endif
