#include "gltf/reader/views.h"

#include "base/memory.h"
#include "gltf/reader/uri.h"

#include <meshoptimizer.h>
#include <stdlib.h>

static bool read_buffer(gltf_views *self, int index, md25_file *contents) {
  element source = document_item(self->document, "buffers", index);
  const char *uri = element_string(&source, "uri", NULL);
  if (!uri && index == 0 && self->document->binary.bytes) {
    *contents = self->document->binary;
    return true;
  }
  if (!element_require(&source, "uri") || !uri) return false;
  buffer *file = &self->files[index];
  if (!file->bytes) {
    char *problem = gltf_uri_read(self->document, uri, file);
    if (problem) element_refuse(&source, "%s", problem);
    free(problem);
    self->document->stored += file->size;
    if (!element_spend(&source, file->size, 1)) return false;
  }
  *contents = (md25_file){file->bytes, file->size};
  return true;
}

// Finds the part of a buffer that a view, or its compressed form, names.
static bool find_range(gltf_views *self, const element *range, gltf_view *view) {
  int index = element_index(range, "buffer", "buffers");
  size_t offset = element_size(range, "byteOffset", 0), size = element_size(range, "byteLength", 0);
  md25_file contents = {0};
  if (!element_require(range, "buffer") || !element_require(range, "byteLength") ||
      !read_buffer(self, index, &contents))
    return false;
  if (!contents.bytes || offset + size > contents.size)
    return element_refuse(range,
                          "it ends at byte %zu, but buffers[%d] has only %zu; the buffer is cut "
                          "short or from another export, so export the file again",
                          offset + size, index, contents.size);
  view->bytes = (const uint8_t *)contents.bytes + offset;
  view->size = size;
  return true;
}

typedef enum packing { ATTRIBUTES, TRIANGLES, INDICES } packing;
typedef enum filter { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL } filter;

// The decoders assert these.
static bool can_decode(packing mode, filter applied, size_t count, size_t stride) {
  if (mode != ATTRIBUTES)
    return applied == NO_FILTER && (stride == 2 || stride == 4) &&
           (mode == INDICES || count % 3 == 0);
  if (applied == OCTAHEDRAL) return stride == 4 || stride == 8;
  if (applied == QUATERNION) return stride == 8;
  return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static bool decompress(gltf_views *self, const element *packed, uint8_t **bytes) {
  static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
  static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
  packing mode = (packing)element_choice(packed, "mode", modes);
  filter applied = (filter)element_choice(packed, "filter", filters);
  size_t count = element_size(packed, "count", 0), stride = element_size(packed, "byteStride", 0);
  if (!can_decode(mode, applied, count, stride))
    return element_fail(packed, NULL, "has a mode, filter, count and byteStride that do not agree");
  gltf_view from = {0};
  if (!find_range(self, packed, &from)) return false;
  *bytes = element_allocate(packed, count, stride);
  if (!*bytes) return false;
  int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
      meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
  if (decoders[mode](*bytes, count, stride, from.bytes, from.size) != 0)
    return element_refuse(packed, "it does not decompress; export the file without compression");
  if (applied == OCTAHEDRAL) meshopt_decodeFilterOct(*bytes, count, stride);
  if (applied == QUATERNION) meshopt_decodeFilterQuat(*bytes, count, stride);
  if (applied == EXPONENTIAL) meshopt_decodeFilterExp(*bytes, count, stride);
  return true;
}

bool gltf_view_find(gltf_views *self, const element *user, gltf_view *view) {
  int index = element_index(user, "bufferView", "bufferViews");
  if (!element_require(user, "bufferView")) return false;
  if (!self->files) {
    self->file_count = document_count(self->document, "buffers");
    self->view_count = document_count(self->document, "bufferViews");
    self->files = allocate((size_t)self->file_count, sizeof *self->files);
    self->unpacked = allocate((size_t)self->view_count, sizeof *self->unpacked);
  }
  element source = document_item(self->document, "bufferViews", index);
  element packed = element_extension(&source, "EXT_meshopt_compression");
  view->stride = element_size(&source, "byteStride", 0);
  if (!packed.json) return find_range(self, &source, view);
  if (!self->unpacked[index] && !decompress(self, &packed, &self->unpacked[index])) return false;
  view->bytes = self->unpacked[index];
  view->size = element_size(&packed, "count", 0) * element_size(&packed, "byteStride", 0);
  return !self->document->failed;
}

void gltf_views_free(gltf_views *self) {
  for (int i = 0; i < self->file_count; i++) free(self->files[i].bytes);
  for (int i = 0; i < self->view_count; i++) free(self->unpacked[i]);
  free(self->files);
  free(self->unpacked);
}
