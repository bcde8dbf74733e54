// Foreseeing how badly a waist would serve, so that one can be chosen from several.
#ifndef ENGINE_SPLIT_WAIST_COST_H
#define ENGINE_SPLIT_WAIST_COST_H

#include "split/body/anatomy.h"

// It is 0 for a flawless waist, and about 1 for each flaw that the eye would catch: a stretched
// belly, an arm or a gun on the legs, a leg on the top, or too little top to turn. The anatomy
// needs no neck.
float waist_cost(const anatomy *biped);

#endif
