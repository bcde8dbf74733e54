// Playing one humanoid's poses on another, whoever made either.
#ifndef ENGINE_RETARGET_H
#define ENGINE_RETARGET_H

#include "bake/rig/rig.h"

typedef struct retarget retarget;

// Both rigs must outlast it.
retarget *retarget_create(const rig *lender, const rig *borrower);
void retarget_free(retarget *self);

void retarget_pose(retarget *self, const gltf_pose *lent, gltf_pose *borrowed);

#endif
