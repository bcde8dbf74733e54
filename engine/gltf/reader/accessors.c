#include "gltf/reader/accessors.h"

#include "base/memory.h"
#include "plugins/md25/src/base/bytes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { INT_8 = 5120, UINT_8, INT_16, UINT_16, UINT_32 = 5125, FLOAT_32 };

// Returns 0 if there is no such type.
static size_t component_size(int component) {
  if (component == INT_8 || component == UINT_8) return 1;
  if (component == INT_16 || component == UINT_16) return 2;
  return component == UINT_32 || component == FLOAT_32 ? 4 : 0;
}

static size_t packed_size(const accessor *self) {
  return component_size(self->component) * (size_t)self->width;
}

static double stored_number(const uint8_t *bytes, int component) {
  if (component == INT_8) return (int8_t)bytes[0];
  if (component == UINT_8) return bytes[0];
  if (component == INT_16) return read_i16(bytes);
  if (component == UINT_16) return read_u16(bytes);
  if (component == UINT_32) return read_u32(bytes);
  return read_f32(bytes);
}

static double normalize(double number, int component) {
  static const double largest[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, 0, UINT32_MAX};
  return component == FLOAT_32 ? number : fmax(number / largest[component - INT_8], -1);
}

bool accessor_try(const accessor *self, int index, float *numbers) {
  const uint8_t *bytes = self->bytes + (size_t)index * self->stride;
  size_t size = component_size(self->component);
  for (int i = 0; i < self->width; i++) {
    double number = stored_number(bytes + (size_t)i * size, self->component);
    if (self->normalized) number = normalize(number, self->component);
    if (!(fabs(number) <= GLTF_LARGEST_NUMBER)) return false;
    numbers[i] = (float)number;
  }
  return true;
}

bool accessor_read(const accessor *self, int index, float *numbers) {
  return accessor_try(self, index, numbers) ||
         element_fail(&self->source, NULL,
                      "has a number in element %d that is not within %g of zero", index,
                      (double)GLTF_LARGEST_NUMBER);
}

int accessor_index(const accessor *self, int index, int limit) {
  double number = stored_number(self->bytes + (size_t)index * self->stride, self->component);
  if (number >= 0 && number < limit) return (int)number;
  element_fail(&self->source, NULL,
               "has the index %.0f in element %d, where the last allowed is %d", number, index,
               limit - 1);
  return -1;
}

static bool read_component(accessor *self) {
  self->component = (int)element_size(&self->source, "componentType", 0);
  if (!element_require(&self->source, "componentType")) return false;
  return component_size(self->component) ||
         element_fail(&self->source, "componentType", "cannot be %d", self->component);
}

// Sets `bytes` and `stride` from the source's view.
static bool find_elements(gltf_views *views, accessor *self) {
  size_t offset = element_size(&self->source, "byteOffset", 0), size = packed_size(self);
  gltf_view view = {0};
  if (!gltf_view_find(views, &self->source, &view)) return false;
  self->stride = view.stride ? view.stride : size;
  if (self->stride < size)
    return element_fail(&self->source, NULL, "has elements of %zu bytes, but a byteStride of %zu",
                        size, self->stride);
  uint64_t end = offset + (self->count ? (uint64_t)(self->count - 1) * self->stride + size : 0);
  if (end > view.size)
    return element_fail(&self->source, NULL, "ends at byte %llu of its bufferView, which has %zu",
                        (unsigned long long)end, view.size);
  self->bytes = view.bytes + offset;
  return true;
}

// Copies an accessor's elements, and puts the sparse ones in their places.
static bool expand(gltf_views *views, const accessor *base, const element *sparse,
                   uint8_t **bytes) {
  accessor places = {.source = element_object(sparse, "indices"), .width = 1}, values = *base;
  values.source = element_object(sparse, "values");
  places.count = values.count = (int)element_size(sparse, "count", 0);
  if (!element_require(sparse, "count") || !read_component(&places) ||
      !find_elements(views, &places) || !find_elements(views, &values))
    return false;
  size_t size = packed_size(base);
  *bytes = element_allocate(&base->source, (size_t)base->count, size);
  if (!*bytes || !element_spend(sparse, (size_t)places.count, size)) return false;
  for (size_t i = 0; base->stride && i < (size_t)base->count; i++)
    memcpy(*bytes + i * size, base->bytes + i * base->stride, size);
  for (int i = 0; i < places.count; i++) {
    int place = accessor_index(&places, i, base->count);
    if (place < 0) return false;
    memcpy(*bytes + (size_t)place * size, values.bytes + (size_t)i * values.stride, size);
  }
  return true;
}

static bool read_type(accessor *self, const element *user, const char *key, accessor_type wanted) {
  static const char *const names[] = {[ACCESSOR_SCALAR] = "SCALAR",
                                      [ACCESSOR_VEC2] = "VEC2",
                                      [ACCESSOR_VEC3] = "VEC3",
                                      [ACCESSOR_VEC4] = "VEC4",
                                      [ACCESSOR_MAT4] = "MAT4"};
  const char *type = element_string(&self->source, "type", "");
  if (!element_require(&self->source, "type")) return false;
  if (wanted == ACCESSOR_COLOUR) wanted = strcmp(type, "VEC3") == 0 ? ACCESSOR_VEC3 : ACCESSOR_VEC4;
  self->width = (int)wanted;
  return strcmp(type, names[wanted]) == 0 ||
         element_fail(user, key, "needs a %s, but %s is a %.20s", names[wanted], self->source.path,
                      type);
}

bool accessor_open(gltf_accessors *self, const element *user, const char *key, accessor_type type,
                   accessor *opened) {
  static const uint8_t zeros[ACCESSOR_MAT4 * sizeof(float)];
  gltf_document *document = user->document;
  int index = element_index(user, key, "accessors");
  if (!element_require(user, key)) return false;
  *opened = (accessor){.source = document_item(document, "accessors", index), .bytes = zeros};
  const element *source = &opened->source;
  opened->count = (int)element_size(source, "count", 0);
  opened->normalized = element_flag(source, "normalized");
  element sparse = element_object(source, "sparse");
  if (!element_require(source, "count") || !read_component(opened) ||
      !read_type(opened, user, key, type))
    return false;
  if (element_has(source, "bufferView") && !find_elements(&self->views, opened)) return false;
  if (!sparse.json) return true;

  if (!self->expanded) {
    self->count = document_count(document, "accessors");
    self->expanded = allocate((size_t)self->count, sizeof *self->expanded);
  }
  uint8_t **expanded = &self->expanded[index];
  if (!*expanded && !expand(&self->views, opened, &sparse, expanded)) return false;
  opened->bytes = *expanded;
  opened->stride = packed_size(opened);
  return true;
}

void gltf_accessors_free(gltf_accessors *self) {
  for (int i = 0; i < self->count; i++) free(self->expanded[i]);
  free(self->expanded);
  gltf_views_free(&self->views);
}
