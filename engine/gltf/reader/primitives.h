// Reads one primitive's triangles, vertices and morphs.
#ifndef ENGINE_GLTF_READER_PRIMITIVES_H
#define ENGINE_GLTF_READER_PRIMITIVES_H

#include "gltf/reader/reader.h"

// The binds that a mesh's vertices can follow, as one node shows it.
typedef struct mesh_binds {
  int rigid;                    // the node's own; -1 until a primitive needs it
  int first_joint, joint_count; // its skin's; there are none without one
} mesh_binds;

// Fills in a primitive whose `node` is set. It is left with no indices if it has no triangles.
bool gltf_read_primitive(gltf_reader *reader, const element *source, mesh_binds *binds,
                         gltf_primitive *primitive);

// Returns the new bind's index.
int gltf_add_bind(gltf *result, int node, mat4s inverse);

#endif
