// Finds the line of character.lua on which a value was written. Lua keeps no lines for a table's
// entries, so this follows the table constructors in the text.
#ifndef MD25_LOAD_DESCRIPTION_SOURCE_LINES_H
#define MD25_LOAD_DESCRIPTION_SOURCE_LINES_H

#include <stdbool.h>

// The way from the table that the file returns to one of its values, such as parts[2].hidden.
typedef struct value_path {
  const struct value_path *outer; // the table that holds the value; NULL for the returned table
  const char *key;                // or NULL, for an item of a list
  int item;                       // from 1
  const char *part;               // the name of the part that the value describes, or NULL
  const char *spelling;           // the value, if it is a string or a flag; otherwise NULL
  bool is_number;
} value_path;

// For a value that the file computes, this is the nearest line that gives its key that value, or
// else sets its key or names its part.
int mdi_line_of_value(const char *text, const value_path *path);

#endif
