// Reads a primitive's list, strip or fan as a list of triangles.
#ifndef ENGINE_GLTF_READER_TRIANGLES_H
#define ENGINE_GLTF_READER_TRIANGLES_H

#include "gltf/reader/reader.h"

// The vertices that a primitive's triangles use. Primitives often share one array of vertices.
typedef struct used_vertices {
  int in_file; // how many its accessors hold
  int *places; // each used one's index there, rising; for the caller to free
} used_vertices;

// Sets the primitive's indices and its `vertex_count`, and the places. Points and lines have none.
bool gltf_read_triangles(gltf_reader *reader, const element *source, used_vertices *used,
                         gltf_primitive *primitive);

#endif
