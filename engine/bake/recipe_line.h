// One line of a recipe: `key = value # comment`. A key or a value that would not read back as it
// is goes in double quotes, where \", \\ and \xNN stand for bytes.
#ifndef ENGINE_RECIPE_LINE_H
#define ENGINE_RECIPE_LINE_H

#include "write/bundle.h"

// Who wrote a value. A bake ends its own lines with a comment that holds a checksum, so a line that
// has been edited, or has lost that comment, is the user's.
typedef enum recipe_origin { FROM_USER, FROM_GUESS, FROM_OPTION } recipe_origin;

typedef struct recipe_line {
  char *key, *value;
  char *comment; // the user's own, from its '#'; may be NULL
  recipe_origin origin;
} recipe_line;

// `text` has no line end. Returns false if it is not a key and a value. Free it either way.
bool recipe_line_read(recipe_line *self, const char *text);
void recipe_line_write(const recipe_line *self, buffer *text);
void recipe_line_free(recipe_line *self);

#endif
