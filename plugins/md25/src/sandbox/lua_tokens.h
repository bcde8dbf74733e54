// Splits Lua source into tokens, well enough to find the line to blame for a value. A token is a
// span of the text, and is empty at its end.
#ifndef MD25_SANDBOX_LUA_TOKENS_H
#define MD25_SANDBOX_LUA_TOKENS_H

#include "base/text.h"

// The length of the string or the comment that starts at `text`, or 0 if none does.
size_t mdi_literal_length(const char *text);

// A word, a string or one sign. Blanks and comments are passed over.
span mdi_first_token(const char *text);

static inline span next_token(span token) {
  return mdi_first_token(token.start + token.length);
}

// Whether a token is this name, bare or in quotes.
bool mdi_token_spells(span token, span name);

int mdi_line_of_token(const char *text, span token);

#endif
