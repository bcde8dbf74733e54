// Lua's tokens, whole and with their lines, for a parser.
#ifndef MD25_LINT_SCANNER_H
#define MD25_LINT_SCANNER_H

#include "base/text.h"

typedef struct scanner {
  span token; // empty at the end
  int line;   // the token's, as Lua counts
} scanner;

scanner mdi_start_scanning(const char *text);
void mdi_scan(scanner *s);

bool mdi_is_string_token(span token);
bool mdi_is_number_token(span token);

// What is between the quotes or the long brackets.
span mdi_string_contents(span token);

#endif
