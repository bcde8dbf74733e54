// A binary glTF as it is put together: its JSON, its one buffer, and its axes.
#ifndef ENGINE_EXPORT_GLB_H
#define ENGINE_EXPORT_GLB_H

#include "gltf/gltf.h"

#include <jansson.h>
#include <stdio.h>

typedef struct glb {
  json_t *root;
  buffer binary;
} glb;

// glTF's numbers for the types of components, and for what a buffer view is bound as.
enum { GLB_BYTE = 5121, GLB_INT = 5125, GLB_FLOAT = 5126 };
enum { GLB_UNBOUND, GLB_VERTICES = 34962, GLB_INDICES = 34963 };

typedef struct glb_array {
  const void *values;
  int count, width; // elements, and components in each: 1 to 4, or 16
  int component, target;
  bool bounded; // state its least and greatest floats, as positions and times must
} glb_array;

glb glb_create(void);
void glb_free(glb *self);

// Appends to an object's array, which is made if need be, and returns the item's index. Like every
// function here that is given JSON, it takes over the item.
int glb_append(json_t *object, const char *array, json_t *item);

// An item of one of the root's arrays, which is only lent.
json_t *glb_item(const glb *self, const char *array, int index);

// These return the index of a buffer view, or of an accessor.
int glb_add_view(glb *self, const void *bytes, size_t size, int target);
int glb_add_accessor(glb *self, glb_array array);

// An accessor of `count` floats that are 0, but for those at `places`, which must rise.
int glb_add_sparse(glb *self, int count, const uint32_t *places, const float *values, int given);

// A name from a user's file, with whatever is not printable UTF-8 replaced.
json_t *glb_text(const char *name);
json_t *glb_numbers(const float *numbers, int count);

// From Quake's axes and units to glTF's.
vec3s glb_direction(const float *direction);
vec3s glb_position(const float *position);
mat4s glb_matrix(mat4s matrix);
mat4s glb_transform(const md25_transform *transform);

// An output_writer, whose `user` is a glb.
bool glb_write(FILE *stream, void *user);

#endif
