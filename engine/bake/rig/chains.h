// Making each of a rig's bones hang from the one before it.
#ifndef ENGINE_RIG_CHAINS_H
#define ENGINE_RIG_CHAINS_H

#include "bake/rig/build.h"
#include "bake/rig/roles.h"

// Rehangs the nodes that need it, and changes `roles` to their new indices. `body` is then out of
// date. Where there are no hips, a new root becomes them.
void join_chains(gltf *file, const build *body, bone_roles *roles);

#endif
