#include "export/glb.h"

#include "base/report.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

glb glb_create(void) {
  return (glb){.root = json_pack("{s:{s:s,s:s},s:i,s:[{}]}", "asset", "version", "2.0", "generator",
                                 "md25", "scene", 0, "scenes")};
}

void glb_free(glb *self) {
  json_decref(self->root);
  free(self->binary.bytes);
}

int glb_append(json_t *object, const char *array, json_t *item) {
  if (!json_object_get(object, array)) json_object_set_new(object, array, json_array());
  json_t *items = json_object_get(object, array);
  json_array_append_new(items, item);
  return (int)json_array_size(items) - 1;
}

json_t *glb_item(const glb *self, const char *array, int index) {
  return json_array_get(json_object_get(self->root, array), (size_t)index);
}

json_t *glb_text(const char *name) {
  char *safe = text_copy(name);
  text_sanitize(safe);
  json_t *text = json_string(safe);
  free(safe);
  return text;
}

json_t *glb_numbers(const float *numbers, int count) {
  json_t *array = json_array();
  for (int i = 0; i < count; i++) json_array_append_new(array, json_real(numbers[i]));
  return array;
}

// ---- The buffer --------------------------------------------------------------------------------

static void pad(buffer *bytes, char filler) {
  while (bytes->size % 4 != 0) buffer_bytes(bytes, &filler, 1);
}

// The view holds all that was added to the buffer from `start` on.
static int end_view(glb *self, size_t start, int target) {
  json_t *view = json_pack("{s:i,s:I,s:I}", "buffer", 0, "byteOffset", (json_int_t)start,
                           "byteLength", (json_int_t)(self->binary.size - start));
  if (target != GLB_UNBOUND) json_object_set_new(view, "target", json_integer(target));
  pad(&self->binary, 0);
  return glb_append(self->root, "bufferViews", view);
}

int glb_add_view(glb *self, const void *bytes, size_t size, int target) {
  size_t start = self->binary.size;
  buffer_bytes(&self->binary, bytes, size);
  return end_view(self, start, target);
}

// Floats or integers of 32 bits.
static int add_words(glb *self, const void *words, size_t count, int target) {
  size_t start = self->binary.size;
  for (size_t i = 0; i < count; i++) {
    int32_t word = 0;
    memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
    buffer_i32(&self->binary, word);
  }
  return end_view(self, start, target);
}

static void add_bounds(json_t *accessor, const float *values, size_t total, int width) {
  float low[4], high[4];
  for (int axis = 0; axis < width; axis++) {
    low[axis] = high[axis] = values[axis];
    for (size_t i = (size_t)axis; i < total; i += (size_t)width) {
      low[axis] = SDL_min(low[axis], values[i]);
      high[axis] = SDL_max(high[axis], values[i]);
    }
  }
  json_object_set_new(accessor, "min", glb_numbers(low, width));
  json_object_set_new(accessor, "max", glb_numbers(high, width));
}

int glb_add_accessor(glb *self, glb_array array) {
  static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
  size_t total = (size_t)array.count * (size_t)array.width;
  int view = array.component == GLB_BYTE ? glb_add_view(self, array.values, total, array.target)
                                         : add_words(self, array.values, total, array.target);
  json_t *accessor = json_pack("{s:i,s:i,s:i,s:s}", "bufferView", view, "componentType",
                               array.component, "count", array.count, "type", types[array.width]);
  if (array.bounded) add_bounds(accessor, array.values, total, array.width);
  return glb_append(self->root, "accessors", accessor);
}

int glb_add_sparse(glb *self, int count, const uint32_t *places, const float *values, int given) {
  int place_view = add_words(self, places, (size_t)given, GLB_UNBOUND);
  int value_view = add_words(self, values, (size_t)given, GLB_UNBOUND);
  json_t *sparse =
      json_pack("{s:i,s:{s:i,s:i},s:{s:i}}", "count", given, "indices", "bufferView", place_view,
                "componentType", GLB_INT, "values", "bufferView", value_view);
  return glb_append(self->root, "accessors",
                    json_pack("{s:i,s:i,s:s,s:o}", "componentType", GLB_FLOAT, "count", count,
                              "type", "SCALAR", "sparse", sparse));
}

// ---- Axes --------------------------------------------------------------------------------------

vec3s glb_direction(const float *direction) {
  return (vec3s){{direction[1], direction[2], direction[0]}};
}

vec3s glb_position(const float *position) {
  return glms_vec3_divs(glb_direction(position), GLTF_UNITS_PER_METRE);
}

mat4s glb_matrix(mat4s matrix) {
  mat4s turned = {.col = {[3] = glms_vec4(glb_position(matrix.raw[3]), 1)}};
  for (int i = 0; i < 3; i++) turned.col[i] = glms_vec4(glb_direction(matrix.raw[(i + 1) % 3]), 0);
  return turned;
}

mat4s glb_transform(const md25_transform *transform) {
  mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
  for (int i = 0; i < 4; i++) memcpy(matrix.raw[i], transform->columns[i], 3 * sizeof(float));
  return glb_matrix(matrix);
}

// ---- The file ----------------------------------------------------------------------------------

static int gather_text(const char *text, size_t size, void *into) {
  buffer_bytes(into, text, size);
  return 0;
}

static void write_chunk(FILE *stream, const char *type, const buffer *contents) {
  uint32_t size = SDL_SwapLE32((uint32_t)contents->size);
  fwrite(&size, sizeof size, 1, stream);
  fwrite(type, 4, 1, stream);
  fwrite(contents->bytes, 1, contents->size, stream);
}

bool glb_write(FILE *stream, void *user) {
  enum { HEADERS_SIZE = 28, FLOAT_DIGITS = 9 };
  glb *self = user;
  json_object_set_new(self->root, "buffers",
                      json_pack("[{s:I}]", "byteLength", (json_int_t)self->binary.size));
  buffer text = {0};
  json_dump_callback(self->root, gather_text, &text,
                     JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS));
  pad(&text, ' ');
  uint64_t size = (uint64_t)HEADERS_SIZE + text.size + self->binary.size;
  bool fits = size <= UINT32_MAX || FAIL(NULL, 0, "a .glb cannot hold over 4 GiB; export less");
  if (fits) {
    uint32_t header[] = {SDL_SwapLE32(2), SDL_SwapLE32((uint32_t)size)};
    fputs("glTF", stream);
    fwrite(header, sizeof header, 1, stream);
    write_chunk(stream, "JSON", &text);
    write_chunk(stream, "BIN", &self->binary);
  }
  free(text.bytes);
  return fits;
}
