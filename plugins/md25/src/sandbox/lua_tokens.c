#include "sandbox/lua_tokens.h"

// The length of the "[==[ ... ]==]" that starts at `text`, or 0 if none does.
static size_t long_bracket_length(const char *text) {
  size_t level = text[0] == '[' ? strspn(text + 1, "=") : 0;
  if (text[0] != '[' || text[level + 1] != '[') return 0;
  for (const char *c = text; (c = strchr(c + 1, ']'));) {
    if (strspn(c + 1, "=") == level && c[level + 1] == ']') return (size_t)(c - text) + level + 2;
  }
  return strlen(text);
}

size_t mdi_literal_length(const char *text) {
  if (text[0] == '-' && text[1] == '-') {
    size_t block = long_bracket_length(text + 2);
    return block > 0 ? 2 + block : strcspn(text, "\r\n");
  }
  if (*text != '"' && *text != '\'') return long_bracket_length(text);
  const char *c = text + 1;
  while (*c && *c != *text) c += c[0] == '\\' && c[1] ? 2 : 1;
  return (size_t)(c - text) + (*c != '\0');
}

span mdi_first_token(const char *text) {
  static const char blanks[] = " \t\r\n";
  for (text += strspn(text, blanks); text[0] == '-' && text[1] == '-'; text += strspn(text, blanks))
    text += mdi_literal_length(text);
  int length = (int)mdi_literal_length(text);
  if (length > 0) return (span){text, length};
  while (is_letter(text[length]) || is_digit(text[length]) || text[length] == '_') length++;
  return (span){text, length == 0 && *text ? 1 : length};
}

bool mdi_token_spells(span token, span name) {
  int quoted = *token.start == '"' || *token.start == '\'';
  return token.length == name.length + 2 * quoted &&
         memcmp(token.start + quoted, name.start, (size_t)name.length) == 0;
}

int mdi_line_of_token(const char *text, span token) {
  int line = 1;
  for (; text < token.start; text++) line += *text == '\n';
  return line;
}
