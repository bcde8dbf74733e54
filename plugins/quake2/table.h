// The rows of md25-quake2.txt. data/games/quake2.txt says what each kind means.
#ifndef QUAKE2_TABLE_H
#define QUAKE2_TABLE_H

#include "game_table.h"

#define TABLE_PATH "md25-quake2.txt"

extern const char *const table_kinds[];

// Warns of each row that has the wrong values for its kind.
void table_check(void);

const table_row *table_find(const char *kind, const char *key);

// The row of a kind that follows `row`, or the first if that is NULL. NULL past the last. A row
// that a later one replaces is left out.
const table_row *table_next(const char *kind, const table_row *row);

// A row's value as a number, in decimal or after "0x". Returns -1 if it is none.
long long table_number(const table_row *row, int index);

#endif
