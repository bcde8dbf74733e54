// Tells a patch's motion from its rounding. Points that ride a few bones take only a few
// independent shapes, whereas rounding disturbs them in every way alike. So what lies outside those
// shapes is rounding.
#ifndef MD25_WOBBLE_LOW_RANK_H
#define MD25_WOBBLE_LOW_RANK_H

#include "wobble/patches.h"

// Adds the patch's estimate to the shifts and the weight of each of its points.
void mdi_filter_patch(const point_list *points, const patch *members);

#endif
