#include "table.h"

#include "server.h"

const table_row *table_find(const char *kind, const char *key) {
  return game_table_find(running_mod_table(mod), kind, key);
}

const table_row *table_next(const char *kind, const table_row *row) {
  const game_table *table = running_mod_table(mod);
  for (int i = row ? (int)(row - table->rows) + 1 : 0; i < table->row_count; i++) {
    row = &table->rows[i];
    if (table_is_kind(row, kind) && table_find(kind, row->key) == row) return row;
  }
  return NULL;
}
