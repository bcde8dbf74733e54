// Carries a figure over to a character that has been loaded again, and may have changed.
#ifndef MD25_POSE_CARRY_H
#define MD25_POSE_CARRY_H

#include "pose/figure.h"

// `to` has just been reset. It takes the parts, scenes, models and skins that it knows by name.
void mdi_carry_figure(figure *to, const figure *from);

#endif
