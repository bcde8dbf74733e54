// Whether a character's top and gun follow the view, and fire, while its legs go their own way.
#ifndef ENGINE_SURVEY_AIMS_H
#define ENGINE_SURVEY_AIMS_H

#include "survey/performer.h"
#include "survey/verdict.h"

// It may fail TEST_AIMS, and leaves passing it to the caller.
void judge_aiming(performer *subject, verdict *result);

// Degrees by which a figure has turned downwards, taken as a whole. The two must match.
float pitch_between(const figure *level, const figure *pitched);

#endif
