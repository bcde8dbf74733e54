// Judging one character by its posed triangles alone.
#ifndef ENGINE_SURVEY_JUDGE_H
#define ENGINE_SURVEY_JUDGE_H

#include "survey/performer.h"
#include "survey/verdict.h"

// Settles TEST_PLAYS; and TEST_AIMS too, for a player that needs no splitting.
void judge_character(performer *subject, character_kind kind, verdict *result);

// Settles TEST_AIMS for a Quake 2 player, given the split that was made of it.
void judge_split(performer *original, performer *split, verdict *result);

#endif
