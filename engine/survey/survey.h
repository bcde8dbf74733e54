// Judging many characters, each in a process of its own, so that none can stop the rest.
#ifndef ENGINE_SURVEY_H
#define ENGINE_SURVEY_H

#include "survey/finder.h"

// Splits a Quake 2 player into a folder that does not exist yet. Returns false after reporting why
// it cannot.
typedef bool player_splitter(host *owner, const char *player, const char *folder);

typedef struct survey_setup {
  host *host;
  const candidate_list *found;
  player_splitter *split;
  const char *sheet_folder; // which exists; or NULL to draw nothing
} survey_setup;

// Fills a verdict for each candidate. Returns false after reporting an error.
bool survey_run(const survey_setup *setup, verdict *verdicts);

#endif
