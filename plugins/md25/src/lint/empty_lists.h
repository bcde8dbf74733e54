// Warns of an empty list where a scene must be picked from it, as after `deaths = {}`.
#ifndef MD25_LINT_EMPTY_LISTS_H
#define MD25_LINT_EMPTY_LISTS_H

#include "lint/values.h"

void mdi_lint_empty_lists(reading *r);

#endif
