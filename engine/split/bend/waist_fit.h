// Making the waist the same shape in every pose, so that any torso fits any legs.
#ifndef ENGINE_SPLIT_WAIST_FIT_H
#define ENGINE_SPLIT_WAIST_FIT_H

#include "split/bend/bent_pose.h"
#include "split/body/anatomy.h"

// Gives the waist's ring the shape and tilt that it has in pose 0, about the centre that it has
// now. The hips and belly follow it part of the way; the feet, arms and head stay where they are.
void waist_fit(const anatomy *biped, bent_pose *body);

#endif
