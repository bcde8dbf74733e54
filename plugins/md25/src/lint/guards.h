// Whether the rules keep some code from running on this character, as with `if part:has("swim")`
// or `if settings.swims`.
#ifndef MD25_LINT_GUARDS_H
#define MD25_LINT_GUARDS_H

#include "lint/values.h"

// Whether `n` is a call that asks about scenes or parts, and allows that there may be none.
bool mdi_is_question(const node *n);

// In doubt, it is true.
bool mdi_is_guarded(reading *r, const node *n);

// Whether the character, the settings or a constant may keep a condition from being as `holds`
// says.
bool mdi_may_bar(reading *r, const node *n, bool holds);

#endif
