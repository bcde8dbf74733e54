// Telling a classic player's hands and feet by how they move, whatever they are attached to.
#ifndef ENGINE_SPLIT_ROLES_H
#define ENGINE_SPLIT_ROLES_H

#include "split/anatomy.h"

// Fills in `roles` and `holder`, given the feet, the crown, the fork and the height. `weapon` may
// be NULL.
void roles_find(anatomy *self, const welded_mesh *weapon);

#endif
