// Quoting for the Command Prompt and PowerShell. No name on Windows has a double quote.
#include "base/system_shell.h"

#include "base/text.h"

#include <string.h>

void shell_print_word(const char *word) {
  bool needs_quotes = *word == '\0';
  for (const char *c = word; *c; c++)
    needs_quotes |= !SDL_isalnum((unsigned char)*c) && !strchr("_-+./:\\", *c);
  fputs(needs_quotes ? " \"" : " ", stdout);
  text_print(stdout, word);
  if (!needs_quotes) return;
  // Backslashes before a quote count in pairs.
  for (size_t end = strlen(word); end > 0 && word[end - 1] == '\\'; end--) putchar('\\');
  putchar('"');
}
