// One line of a table, as text.
#ifndef ENGINE_ROW_H
#define ENGINE_ROW_H

#include <stdbool.h>

enum { MOST_FIELDS = 32 };

// A zeroed one is empty.
typedef struct row {
  char *fields[MOST_FIELDS];
  bool is_name[MOST_FIELDS]; // it is written by text_print_cell
  int count;
} row;

// Takes a table a row at a time, the header first. Returns false to stop it.
typedef bool row_sink(const row *next, void *user);

// Each adds a field, if there is room. Text is copied and sanitized.
void row_add(row *self, const char *text);
void row_add_name(row *self, const char *name);
void row_add_number(row *self, double value, int decimals);

// Leaves the row empty and ready for use.
void row_clear(row *self);

// The place of the first field with this text, in any letter case; -1 if there is none.
int row_find(const row *self, const char *text);

// A sink that writes to a FILE, with tabs between the fields.
bool row_write(const row *self, void *stream);

#endif
