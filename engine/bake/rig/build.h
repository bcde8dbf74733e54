// A character's build at rest: where its joints are, and how much of its surface each one moves.
// It is measured in the model's space, under the `placement` that the file has at the time.
#ifndef ENGINE_RIG_BUILD_H
#define ENGINE_RIG_BUILD_H

#include "bake/rig/rig.h"

// A vertex, once for each joint that has much of a hold on it. In a file with no mesh, each bone
// has one at its own origin.
typedef struct speck {
  vec3s at;
  float area;
  int joint;
} speck;

// Some specks, summed. The rest means nothing while `area` is 0.
typedef struct bulk {
  float area;
  vec3s centre, low, high;
} bulk;

typedef struct build_node {
  bool is_joint; // false for a mesh that only rides on its parent, and for a camera or the like
  vec3s origin;
  bulk own, all;  // what it moves itself, and with all that hangs from it
  float reach;    // from its origin to the farthest of `all`
  unsigned hints; // of its name
  unsigned all_hints;
} build_node;

typedef struct build {
  const gltf *file;
  build_node *nodes;
  speck *specks;
  int speck_count;
  bool has_mesh;
  bulk whole;
  float height;
} build;

// `left_out` says which primitives to ignore, and may be NULL.
build build_measure(const gltf *file, const bool *left_out);
void build_free(build *self);

void bulk_add(bulk *self, vec3s at, float area);

// The whole of one primitive, at rest.
bulk primitive_bulk(const gltf *file, const gltf_primitive *primitive);

// The nearest node that two hang from, or NO_NODE.
int common_ancestor(const gltf *file, int a, int b);

#endif
