// Warns of a function that is put inside a table of the state, which could then not be saved.
#ifndef MD25_LINT_STATE_WRITES_H
#define MD25_LINT_STATE_WRITES_H

#include "lint/values.h"

void mdi_lint_state_writes(reading *r);

#endif
