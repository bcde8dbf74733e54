// A saved trace as a test. Its columns are matched by name, so it may leave some out.
#ifndef ENGINE_EXPECTATION_H
#define ENGINE_EXPECTATION_H

#include "plugins/files/src/search_path.h"
#include "trace/saved_table.h"

typedef struct expectation {
  const char *file;
  saved_table saved;
  bool has_header;          // the running trace's header row has been seen
  int sources[MOST_FIELDS]; // the trace's column for each saved one; -1 if it has none
  int matched;              // rows so far
  const char *left_out;     // a part whose rows are passed over, or NULL
} expectation;

// `file` is on disk, as the user typed it. Returns false after reporting an error. Close it either
// way.
bool expectation_open(expectation *self, search_path *search, const char *file);
void expectation_close(expectation *self);

// Lets the file have no rows for a part. If it has any, it must have them all.
void expectation_allow_without(expectation *self, const char *part);

// A row_sink. Returns false after reporting the first difference.
bool expectation_compare(const row *next, void *user);

// Returns false after reporting that more rows were expected.
bool expectation_finish(expectation *self);

#endif
