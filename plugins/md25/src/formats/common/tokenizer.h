// Cuts a text into tokens, as Quake's COM_Parse does: between blanks, with C's comments and quotes.
#ifndef MD25_FORMATS_COMMON_TOKENIZER_H
#define MD25_FORMATS_COMMON_TOKENIZER_H

#include "base/loader.h"

typedef struct tokenizer {
  loader *load;
  place where; // of the last token taken
  const char *next;
} tokenizer;

static inline bool opens_comment(const char *c) {
  return c[0] == '/' && (c[1] == '/' || c[1] == '*');
}

tokenizer mdi_tokenize(loader *load, const char *path, md25_file file);

// Returns false at the end of the text. A brace is a token of its own.
bool mdi_next_token(tokenizer *t, span *token);

// Takes the next token only if it is on this line.
bool mdi_next_on_line(tokenizer *t, span *token);

// The value of a token that must be a number. For the error, `what` names the number, and `row`
// shows how the line should be written.
double mdi_token_as_number(const tokenizer *t, span token, const char *what, const char *row);

// Takes the next token on the line, which must be a number.
double mdi_take_number(tokenizer *t, const char *what, const char *row);

#endif
