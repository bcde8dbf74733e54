#include "table.h"

#include "base/text.h"
#include "server.h"

#include <stdlib.h>
#include <string.h>

const char *const table_kinds[] = {"weapon", "gesture", "effect", "skin", "sound", NULL};

static bool is_kind(const table_row *row, const char *kind) {
  return mdi_same_name(row->kind, kind);
}

// How the row should have been written, or NULL if it was.
static const char *proper_form(const table_row *row) {
  bool is_one_number = row->value_count == 1 && table_number(row, 0) >= 0;
  bool has_event = row->value_count == 3 && table_number(row, 2) >= 0;
  if (is_kind(row, "gesture") && !is_one_number) return "gesture wave 112";
  if (is_kind(row, "effect") && !is_one_number) return "effect quad 0x8000";
  if (is_kind(row, "weapon") && row->value_count > 1 && !has_event)
    return "weapon models/weapons/v_handgr/tris.md2 grenades throw 13";
  return NULL;
}

void table_check(void) {
  const game_table *table = running_mod_table(mod);
  for (int i = 0; i < table->row_count; i++) {
    const char *form = proper_form(&table->rows[i]);
    if (form) server_warn(TABLE_PATH, table->rows[i].line, "expected a line like \"%s\"", form);
  }
}

const table_row *table_find(const char *kind, const char *key) {
  return game_table_find(running_mod_table(mod), kind, key);
}

const table_row *table_next(const char *kind, const table_row *row) {
  const game_table *table = running_mod_table(mod);
  for (int i = row ? (int)(row - table->rows) + 1 : 0; i < table->row_count; i++) {
    row = &table->rows[i];
    if (is_kind(row, kind) && table_find(kind, row->key) == row) return row;
  }
  return NULL;
}

long long table_number(const table_row *row, int index) {
  if (index >= row->value_count) return -1;
  const char *text = row->values[index];
  char *end = NULL;
  long long number = strtoll(text, &end, strpbrk(text, "xX") ? 16 : 10);
  return *end || number < 0 || number > UINT32_MAX ? -1 : number;
}
