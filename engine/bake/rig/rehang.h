// Giving a glTF's nodes new parents, with nothing moving, at rest or in any clip.
//
// An animator's rig may hang its feet, or all of its limbs, from the root, and keep them in place
// with constraints that a glTF does not have. A bake needs each bone to follow the one before it.
#ifndef ENGINE_RIG_REHANG_H
#define ENGINE_RIG_REHANG_H

#include "gltf/gltf.h"

// Adds a root with nothing on it, at the origin, and returns it.
int add_root(gltf *file);

// `parents` has a parent for each node, with no cycle. The nodes are then sorted, parents first,
// and `moved_to` gets each one's new index.
void rehang_nodes(gltf *file, const int *parents, int *moved_to);

// An uneven scale shears any limb that turns beneath it. This moves each that it can from its node
// into the meshes, with nothing moving.
void apply_uneven_scales(gltf *file);

#endif
