#include "base/system_shell.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool is_plain(const char *word) {
  for (const char *c = word; *c; c++) {
    if (!SDL_isalnum((unsigned char)*c) && !strchr("_-+./:,@", *c)) return false;
  }
  return *word != '\0';
}

void shell_print_word(const char *word) {
  if (is_plain(word)) {
    printf(" %s", word);
    return;
  }
  char *shown = text_copy(word);
  text_sanitize(shown);
  fputs(" '", stdout);
  for (const char *c = shown; *c; c++) {
    *c == '\'' ? fputs("'\\''", stdout) : putchar(*c);
  }
  putchar('\'');
  free(shown);
}
