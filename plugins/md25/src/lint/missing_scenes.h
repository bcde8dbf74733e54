// Warns of scenes that the rules name, and that the character lacks.
#ifndef MD25_LINT_MISSING_SCENES_H
#define MD25_LINT_MISSING_SCENES_H

#include "lint/values.h"

// `stand_in` is as for md25_rules_check.
void mdi_lint_scenes(reading *r, bool stand_in);

#endif
