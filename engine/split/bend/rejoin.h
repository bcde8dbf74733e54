// Putting back the loose pieces that a bend has parted.
#ifndef ENGINE_SPLIT_REJOIN_H
#define ENGINE_SPLIT_REJOIN_H

#include "split/bend/bent_pose.h"
#include "split/body/anatomy.h"

// Moves pieces of the top, without turning them, until those that were in touch are so again, if
// only by way of others. The waist and the legs stay where they are.
void rejoin_pieces(const anatomy *biped, bent_pose *body);

// Closes up the points of the top that only rounding kept from being welded.
void rejoin_cracks(const anatomy *biped, bent_pose *body);

#endif
