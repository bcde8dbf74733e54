// Whether a character stands, runs, fires and dies when it is told to.
#ifndef ENGINE_SURVEY_PLAYS_H
#define ENGINE_SURVEY_PLAYS_H

#include "survey/performer.h"
#include "survey/verdict.h"

void judge_playing(performer *subject, character_kind kind, outcome *result);

#endif
