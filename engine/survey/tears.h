// Whether a split player's surface holds together as well as the original's does.
#ifndef ENGINE_SURVEY_TEARS_H
#define ENGINE_SURVEY_TEARS_H

#include "survey/likeness.h"
#include "survey/verdict.h"

// It may fail TEST_AIMS, and leaves passing it to the caller.
void judge_tears(performer *split, const likeness *like, verdict *result);

#endif
