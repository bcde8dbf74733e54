// A machine's transitions in words, and why a tick did or did not take them. Each takes the number
// of a transition, and returns a text that the caller frees.
#ifndef ENGINE_GRAPH_WORDING_H
#define ENGINE_GRAPH_WORDING_H

#include "session/machine_history.h"

char *transition_sources(const machine_chart *chart, int index); // "idle, move", or "idle +3"
char *transition_title(const machine_chart *chart, int index);   // "idle +3 → hit1"
char *transition_label(const machine_chart *chart, int index);   // "on attack"
char *transition_terms(const machine_chart *chart, int index);   // "on attack, at cancel"
char *transition_place(const machine_chart *chart, int index);   // "monster.lua:62"

char *transition_verdict(const machine_moment *moment, int index); // in a word or two
char *transition_reason(const machine_moment *moment, int index);  // in a sentence or two

#endif
