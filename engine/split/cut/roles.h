// Telling a classic player's hands and feet by how they move, whatever they are attached to.
#ifndef ENGINE_SPLIT_ROLES_H
#define ENGINE_SPLIT_ROLES_H

#include "split/body/anatomy.h"

// For each point: whether it is near the weapon and moves as one with it. It needs only the body
// and a height. `weapon` may be NULL. The caller frees the result.
bool *roles_find_grip(const anatomy *self, const welded_mesh *weapon);

// Fills in `roles`, given the feet, the crown, the fork and the height.
void roles_find(anatomy *self, const bool *grips);

#endif
