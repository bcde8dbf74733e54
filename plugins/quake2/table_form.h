// How the rows of md25-quake2.txt are written, for the wrapper and for `md25 check`.
// data/games/quake2.txt says what each kind means.
#ifndef QUAKE2_TABLE_FORM_H
#define QUAKE2_TABLE_FORM_H

#include "../wrapper/game_table.h"

#define TABLE_PATH "md25-quake2.txt"

extern const char *const table_kinds[];

// Reports each row that has the wrong values for its kind.
void table_check(const game_table *table, const md25_host *host, md25_severity severity);

bool table_is_kind(const table_row *row, const char *kind);

// A row's value as a number, in decimal or after "0x". Returns -1 if it is none.
long long table_number(const table_row *row, int index);

#endif
