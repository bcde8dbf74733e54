// Cuts a text into words, as Quake's own files are: between blanks, with C's comments and quotes.
#ifndef MD25_FORMATS_COMMON_TOKENIZER_H
#define MD25_FORMATS_COMMON_TOKENIZER_H

#include "base/loader.h"

typedef struct words {
  loader *load;
  place where; // of the last word taken
  const char *next;
} words;

words mdi_scan_words(loader *load, const char *path, md25_file file);

// Returns false at the end. A brace is a word of its own.
bool mdi_next_word(words *w, span *word);

// Takes a word only if there is another on this line.
bool mdi_next_on_line(words *w, span *word);

// The value of a word that must be a number. `what` and `row` describe it and its line's form.
double mdi_word_as_number(const words *w, span word, const char *what, const char *row);

// Takes the next word on the line, which must be a number.
double mdi_take_number(words *w, const char *what, const char *row);

#endif
