#include "lint/scanner.h"

#include "sandbox/lua_tokens.h"

static bool is_line_end(char c) {
  return c == '\n' || c == '\r';
}

// To Lua, CR and LF in either order end one line.
static int line_end_length(const char *text) {
  if (!is_line_end(text[0])) return 0;
  return is_line_end(text[1]) && text[1] != text[0] ? 2 : 1;
}

static int number_length(const char *text) {
  int exponent = text[0] == '0' && fold_case(text[1]) == 'x' ? 'p' : 'e', length = 0;
  for (char c; is_digit(c = text[length]) || is_letter(c) || c == '.'; length++) {
    if (fold_case(c) == exponent && (text[length + 1] == '-' || text[length + 1] == '+')) length++;
  }
  return length;
}

// Joins the pieces that mdi_first_token makes of a number or an operator.
static span whole_token(span piece) {
  static const char *const operators[] = {
      "...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"};
  if (mdi_is_number_token(piece)) return (span){piece.start, number_length(piece.start)};
  for (size_t i = 0; piece.length == 1 && i < sizeof operators / sizeof *operators; i++) {
    size_t length = strlen(operators[i]);
    if (strncmp(piece.start, operators[i], length) == 0) return (span){piece.start, (int)length};
  }
  return piece;
}

void mdi_scan(scanner *s) {
  span next = next_token(s->token);
  while (*next.start == '\f' || *next.start == '\v') next = next_token(next);
  for (const char *c = s->token.start; c < next.start;) {
    int length = line_end_length(c);
    s->line += length > 0;
    c += length > 0 ? length : 1;
  }
  s->token = whole_token(next);
}

scanner mdi_start_scanning(const char *text) {
  scanner s = {{text + (*text == '#' ? strcspn(text, "\n") : 0), 0}, 1};
  mdi_scan(&s);
  return s;
}

bool mdi_is_string_token(span token) {
  return token.length >= 2 && strchr("\"'[", *token.start);
}

bool mdi_is_number_token(span token) {
  return is_digit(token.start[0]) || (token.start[0] == '.' && is_digit(token.start[1]));
}

span mdi_string_contents(span token) {
  int closing = *token.start == '[' ? 2 + (int)strspn(token.start + 1, "=") : 1;
  int opening = closing + (closing > 1 ? line_end_length(token.start + closing) : 0);
  int length = token.length - opening - closing;
  return length > 0 ? (span){token.start + opening, length} : (span){token.start, 0};
}
