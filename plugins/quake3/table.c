#include "table.h"

#include "base/text.h"

#include <stdlib.h>

bool table_row_is(const table_row *row, const char *kind) {
  return mdi_same_name(row->kind, kind);
}

static int byte_value(const char *text) {
  char *end = NULL;
  long value = strtol(text, &end, 10);
  return end != text && !*end && value >= 0 && value <= 255 ? (int)value : -1;
}

int table_row_number(const table_row *row) {
  return byte_value(row->key);
}

const table_row *table_numbered_row(const game_table *table, const char *kind, int number) {
  for (int i = table->row_count - 1; i >= 0; i--) {
    const table_row *row = &table->rows[i];
    if (table_row_is(row, kind) && table_row_number(row) == number) return row;
  }
  return NULL;
}

bool table_row_colour(const table_row *row, int first, float colour[3]) {
  if (row->value_count != first + 3) return false;
  for (int i = 0; i < 3; i++) {
    if (byte_value(row->values[first + i]) < 0) return false;
  }
  for (int i = 0; i < 3; i++) colour[i] = (float)byte_value(row->values[first + i]) / 255;
  return true;
}

const char *table_row_fault(const table_row *row) {
  float colour[3];
  if (table_row_is(row, "sound")) return NULL;
  if (table_row_is(row, "shell")) {
    return table_row_colour(row, 0, colour) ? NULL
                                            : "give a shader, then red, green and blue of 0 to 255";
  }
  if (table_row_number(row) < 0) return "its second word must be a number from 0 to 255";
  if (table_row_is(row, "team")) {
    return table_row_colour(row, 1, colour) ? NULL
                                            : "give a skin, then red, green and blue of 0 to 255";
  }
  return table_row_is(row, "event") || row->value_count == 1 ? NULL
                                                             : "give one name after the number";
}
