// Looks up rows in the running mod's md25-quake2.txt.
#ifndef QUAKE2_TABLE_H
#define QUAKE2_TABLE_H

#include "table_form.h"

const table_row *table_find(const char *kind, const char *key);

// The row of a kind that follows `row`, or the first if that is NULL. NULL past the last. A row
// that a later one replaces is left out.
const table_row *table_next(const char *kind, const table_row *row);

#endif
