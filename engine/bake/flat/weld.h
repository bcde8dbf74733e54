// Finding the vertices of a glTF that lie together in every pose.
#ifndef ENGINE_WELD_H
#define ENGINE_WELD_H

#include "gltf/gltf.h"
#include "mesh/alike.h"

typedef struct source_vertex {
  int primitive, index;
} source_vertex;

// Those of a set have the same position, weights and morphs, to within an exporter's rounding.
alike weld_points(const gltf *file, const source_vertex *vertices, int count);

#endif
