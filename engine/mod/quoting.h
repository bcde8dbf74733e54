// Text in double quotes, as both Lua and a mod's manifest read it.
#ifndef ENGINE_QUOTING_H
#define ENGINE_QUOTING_H

#include <stdbool.h>
#include <stdio.h>

// Whether it is a name that Lua could read with no quotes.
bool quoting_is_plain(const char *text);

// Quotes, backslashes and whatever is not printable UTF-8 are written as \xHH. So is '#', which
// lua-language-server takes for the start of a description.
void quoting_write(FILE *stream, const char *text);
char *quoting_format(const char *text); // the caller frees it

#endif
