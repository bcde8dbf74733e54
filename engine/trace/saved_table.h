// Reading a trace back, after an editor or a spreadsheet has had it: in any usual encoding, with
// tabs, commas, semicolons or spaces between fields, and perhaps with quotes, remarks and gaps.
#ifndef ENGINE_SAVED_TABLE_H
#define ENGINE_SAVED_TABLE_H

#include "trace/row.h"

#include <stddef.h>

typedef struct saved_table {
  row header;
  int line; // the last one read
  char separator;
  char *text, *next;
} saved_table;

// Finds the header, which is the first line that has "time" and "part". `file` is for messages.
// Returns false after reporting an error; close the table either way.
bool saved_table_open(saved_table *self, const char *file, const char *bytes, size_t size);
void saved_table_close(saved_table *self);

// Fills an empty row with a field for each column, or returns false at the end. `like` is the row
// that is expected. A field that is one of its own in another spelling comes back as in `like`, and
// where spaces both separate fields and occur in them, each takes as many words as it has there.
bool saved_table_read(saved_table *self, const row *like, row *result);

#endif
