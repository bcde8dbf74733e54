// Reads a program's Lua for mistakes that running it would not show. It warns only of what is
// certain from the text, since a false alarm is worse than a miss.
#ifndef MD25_LINT_LINT_H
#define MD25_LINT_LINT_H

#include "bindings/context.h"

// `stand_in` is as for md25_rules_check.
void mdi_lint_rules(rules_context *context, bool stand_in);

#endif
