// Finding a classic player's feet, crotch, hands, shoulders and crown, which bound its seams.
#ifndef ENGINE_SPLIT_LANDMARKS_H
#define ENGINE_SPLIT_LANDMARKS_H

#include "split/body/anatomy.h"

// Fills in the graph, the landmarks, the height and `attached_at` of an anatomy that has only its
// body. `weapon` may be NULL. Returns false if the body has no height.
bool landmarks_find(anatomy *self, const welded_mesh *weapon);

#endif
