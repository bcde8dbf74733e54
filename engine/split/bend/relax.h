// Spreading a bend's stretch from the few edges that take it all over those around them.
#ifndef ENGINE_SPLIT_RELAX_H
#define ENGINE_SPLIT_RELAX_H

#include "split/bend/bent_pose.h"
#include "split/body/anatomy.h"

// An edge may grow from its length in the pose that was bent by whichever of these allows more.
// It may always be as long as in pose 0, since a player may shrink a part to hide it.
typedef struct stretch_limit {
  float factor;
  float gain; // units
} stretch_limit;

// Moves only the points that are `slack`, and only while an edge of theirs is over the limit.
void relax_stretch(const welded_mesh *shape, const bool *slack, stretch_limit limit,
                   bent_pose *bent);

// The last resort, for the legs or for the top: the hips, the head and the arms give way to an edge
// that is still far too long. The waist, the feet and the `holders` of weapons never do.
void relax_tears(const anatomy *biped, const point_set *holders, bool of_legs, bent_pose *body);

#endif
