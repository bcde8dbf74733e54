// The survey's results as text. There is a verdict for each candidate.
#ifndef ENGINE_SURVEY_SUMMARY_H
#define ENGINE_SURVEY_SUMMARY_H

#include "survey/finder.h"

// For each kind of character, the share that passes each test and the commonest reasons.
void summary_print(FILE *stream, const candidate_list *found, const verdict *verdicts);

// Tab-separated, with a row for each character.
void summary_print_table(FILE *stream, const candidate_list *found, const verdict *verdicts);

#endif
