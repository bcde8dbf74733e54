// Setting a borrowed pose on the floor as the lender's is, though their builds differ.
#ifndef ENGINE_RIG_FOOTING_H
#define ENGINE_RIG_FOOTING_H

#include "bake/rig/underside.h"

// `scale` takes the lender's heights above the floor to the borrower's.
void match_footing(const underside *lender, const gltf_pose *lent, const underside *borrower,
                   gltf_pose *borrowed, float scale);

#endif
