// A glTF's accessors: arrays of numbers or vectors, however they are stored.
#ifndef ENGINE_GLTF_ACCESSORS_H
#define ENGINE_GLTF_ACCESSORS_H

#include "gltf/reader/views.h"

// An accessor's type. Its value is how many numbers are in an element.
typedef enum accessor_type {
  ACCESSOR_COLOUR, // asks for a VEC3 or a VEC4
  ACCESSOR_SCALAR,
  ACCESSOR_VEC2,
  ACCESSOR_VEC3,
  ACCESSOR_VEC4,
  ACCESSOR_MAT4 = 16
} accessor_type;

typedef struct accessor {
  element source;
  const uint8_t *bytes; // all of its elements lie within them
  size_t stride;
  int count, width;
  int component; // OpenGL's number for the type of each number
  bool normalized;
} accessor;

// It is empty if all but the views' document is zero.
typedef struct gltf_accessors {
  gltf_views views;
  uint8_t **expanded; // for each accessor: its elements, if it is sparse and has been opened
  int count;
} gltf_accessors;

// Opens the accessor that a member names. It lasts as long as `self`. Returns false after an error,
// which it is if the member is absent.
bool accessor_open(gltf_accessors *self, const element *user, const char *key, accessor_type type,
                   accessor *opened);
void gltf_accessors_free(gltf_accessors *self);

// Gives an element's `width` numbers. Returns false if one is not finite, or is far too large.
bool accessor_try(const accessor *self, int index, float *numbers);

// The same, but that is an error.
bool accessor_read(const accessor *self, int index, float *numbers);

// An element of a scalar accessor, as an index. Returns -1 after an error if it is not below
// `limit`.
int accessor_index(const accessor *self, int index, int limit);

#endif
