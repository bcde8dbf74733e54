// Spreading a bend's stretch from the few edges that take it all over those around them.
#ifndef ENGINE_SPLIT_RELAX_H
#define ENGINE_SPLIT_RELAX_H

#include "split/bent_pose.h"

// Moves only the points that are `slack`, and only while an edge of theirs is much longer than in
// the pose that was bent.
void relax_stretch(const welded_mesh *shape, const bool *slack, bent_pose *bent);

#endif
