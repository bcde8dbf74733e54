// Whether each of a split player's guns stays in the hand that held it, and follows the view.
#ifndef ENGINE_SURVEY_GUNS_H
#define ENGINE_SURVEY_GUNS_H

#include "survey/likeness.h"
#include "survey/verdict.h"

// It may fail TEST_AIMS, and leaves passing it to the caller.
void judge_guns(performer *original, performer *split, const likeness *like, verdict *result);

#endif
