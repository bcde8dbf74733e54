#include "gltf_draft.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

void draft_accessor(gltf_draft *self, const void *bytes, size_t size, const char *members) {
  const char *comma = self->count ? "," : "";
  buffer_print(&self->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma,
               self->binary.size, size);
  buffer_print(&self->accessors, "%s{'bufferView':%d,%s}", comma, self->count++, members);
  buffer_bytes(&self->binary, bytes, size);
  while (self->binary.size % 4) buffer_bytes(&self->binary, "", 1);
}

void draft_floats(gltf_draft *self, int width, const float *numbers, size_t size) {
  static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
  char *members = text_format("'componentType':5126,'type':'%s','count':%zu", types[width],
                              size / sizeof(float) / (size_t)width);
  draft_accessor(self, numbers, size, members);
  free(members);
}

char *draft_quotes(char *json) {
  for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
  return json;
}

char *draft_json(const gltf_draft *self, const char *uri, const char *members) {
  char *json = text_format(
      "{'asset':{'version':'2.0'},\n'buffers':[{'byteLength':%zu%s%s%s}],\n'bufferViews':[%.*s],\n"
      "'accessors':[%.*s],\n%s}",
      self->binary.size, uri ? ",'uri':'" : "", uri ? uri : "", uri ? "'" : "",
      (int)self->views.size, (const char *)self->views.bytes, (int)self->accessors.size,
      (const char *)self->accessors.bytes, members);
  return draft_quotes(json);
}

buffer draft_glb(const gltf_draft *self, const char *members) {
  char *json = draft_json(self, NULL, members);
  int padded = ((int)strlen(json) + 3) / 4 * 4;
  buffer file = {0};
  buffer_print(&file, "glTF");
  buffer_i32(&file, 2);
  buffer_i32(&file, 28 + padded + (int)self->binary.size);
  buffer_i32(&file, padded);
  buffer_print(&file, "JSON%-*s", padded, json);
  buffer_i32(&file, (int)self->binary.size);
  buffer_bytes(&file, "BIN", 4);
  buffer_bytes(&file, self->binary.bytes, self->binary.size);
  free(json);
  return file;
}

void draft_free(gltf_draft *self) {
  free(self->binary.bytes);
  free(self->views.bytes);
  free(self->accessors.bytes);
  *self = (gltf_draft){0};
}
