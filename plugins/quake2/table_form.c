#include "table_form.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const table_kinds[] = {"weapon", "gesture", "effect", "skin", "sound", NULL};

bool table_is_kind(const table_row *row, const char *kind) {
  return mdi_same_name(row->kind, kind);
}

// How the row should have been written, or NULL if it was.
static const char *proper_form(const table_row *row) {
  bool is_one_number = row->value_count == 1 && table_number(row, 0) >= 0;
  bool has_event = row->value_count == 3 && table_number(row, 2) >= 0;
  if (table_is_kind(row, "gesture") && !is_one_number) return "gesture wave 112";
  if (table_is_kind(row, "effect") && !is_one_number) return "effect quad 0x8000";
  if (table_is_kind(row, "weapon") && row->value_count > 1 && !has_event)
    return "weapon models/weapons/v_handgr/tris.md2 grenades throw 13";
  return NULL;
}

void table_check(const game_table *table, const md25_host *host, md25_severity severity) {
  for (int i = 0; i < table->row_count; i++) {
    const char *form = proper_form(&table->rows[i]);
    if (!form) continue;
    char text[128];
    snprintf(text, sizeof text, "expected a line like \"%s\"", form);
    md25_message message = {sizeof message, severity, TABLE_PATH, table->rows[i].line, text};
    host->report(host->user, &message);
  }
}

long long table_number(const table_row *row, int index) {
  if (index >= row->value_count) return -1;
  const char *text = row->values[index];
  char *end = NULL;
  long long number = strtoll(text, &end, strpbrk(text, "xX") ? 16 : 10);
  return *end || number < 0 || number > UINT32_MAX ? -1 : number;
}
