// Warns of tests whose answer never changes: an event taken for a flag, and a frame for a name.
#ifndef MD25_LINT_CONDITIONS_H
#define MD25_LINT_CONDITIONS_H

#include "lint/values.h"

void mdi_lint_conditions(reading *r);

#endif
