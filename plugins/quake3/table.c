#include "table.h"

#include <ctype.h>
#include <stdlib.h>

bool same_name(const char *a, const char *b) {
  while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b)) a++, b++;
  return !*a && !*b;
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
    if (same_name(row->kind, kind) && table_row_number(row) == number) return row;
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
  if (same_name(row->kind, "sound")) return NULL;
  if (same_name(row->kind, "shell")) {
    return table_row_colour(row, 0, colour) ? NULL
                                            : "give a shader, then red, green and blue of 0 to 255";
  }
  if (table_row_number(row) < 0) return "its second word must be a number from 0 to 255";
  if (same_name(row->kind, "team")) {
    return table_row_colour(row, 1, colour) ? NULL
                                            : "give a skin, then red, green and blue of 0 to 255";
  }
  return same_name(row->kind, "event") || row->value_count == 1 ? NULL
                                                                : "give one name after the number";
}
