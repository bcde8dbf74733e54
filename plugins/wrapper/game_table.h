// What a wrapper knows of its game's weapons and sounds: a text file that a mod may replace. Each
// line is a kind, a key and some values, between spaces, and "#" starts a remark:
//
//   weapon  models/weapons/v_blast/tris.md2  blaster
#ifndef WRAPPER_GAME_TABLE_H
#define WRAPPER_GAME_TABLE_H

#include <md25/md25.h>

enum { TABLE_MAX_VALUES = 16 };

typedef struct table_row {
  const char *kind, *key;
  const char *values[TABLE_MAX_VALUES];
  int value_count; // at least 1
  int line;
} table_row;

// A zeroed one is empty.
typedef struct game_table {
  table_row *rows;
  int row_count;
  char *text; // which the rows point into
} game_table;

// `kinds` lists those that a line may have, and ends in NULL. Returns false, with the table empty,
// after reporting an error.
bool game_table_read(game_table *table, const md25_host *host, const char *path,
                     const char *const *kinds);
void game_table_free(game_table *table);

// The last row of that kind and key, in any letter case, or NULL.
const table_row *game_table_find(const game_table *table, const char *kind, const char *key);

#endif
