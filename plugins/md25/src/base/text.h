// Names and numbers in UTF-8 text. Nothing here depends on the C locale.
#ifndef MD25_BASE_TEXT_H
#define MD25_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// A piece of a longer text; not terminated.
typedef struct span {
  const char *start;
  int length;
} span;

static inline span whole_text(const char *text) {
  return (span){text, (int)strlen(text)};
}

// The arguments for a "%.*s" that quotes a span in a message.
#define QUOTED(piece) ((piece).length < 60 ? (piece).length : 60), (piece).start

static inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static inline int fold_case(char c) {
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

static inline bool is_letter(char c) {
  return fold_case(c) >= 'a' && fold_case(c) <= 'z';
}

// These ignore the case of ASCII letters.
int mdi_compare_names(const char *a, const char *b);
bool mdi_same_name(const char *a, const char *b);
bool mdi_span_is(span piece, const char *name);
bool mdi_starts_with(const char *text, const char *prefix);
bool mdi_ends_with(const char *text, const char *suffix);
bool mdi_contains(const char *text, const char *word);
uint32_t mdi_hash_name(const char *name);

// The length of the blank at `text`, or 0: a space, a tab or one of Unicode's, but no line end.
int mdi_blank_length(const char *text);
const char *mdi_skip_blanks(const char *text);
span mdi_trim(span piece);

// The length of the valid UTF-8 character at `text`, or 0.
int mdi_character_length(const char *text);

// Turns tabs and line ends into spaces, and other controls and invalid UTF-8 into '?'.
void mdi_make_printable(char *text);

// Reads a decimal or 0x number, with a point or a comma before its fraction. Returns the number of
// bytes that it took: 0 if the piece does not start with a number.
int mdi_scan_number(span piece, double *value);

enum { MAX_NAMES_LISTED = 64 };

// Finds what to tell someone who has mistyped a name. Start with {.wanted = name}, and give each
// valid name to mdi_suggest. The names must outlive it, and their order does not matter.
typedef struct suggestion {
  const char *wanted;
  const char *best; // the nearest; NULL until there has been a candidate
  int distance;     // in edits
  bool close;       // the nearest is a likely slip, and so worth a guess
  // The first in byte order. One past the limit shows that the list is cut short.
  const char *names[MAX_NAMES_LISTED + 1];
  int name_count;
} suggestion;

void mdi_suggest(suggestion *search, const char *candidate);

typedef struct name_advice {
  char text[640];
} name_advice;

// The end of a message: `did you mean "run"?` if a name is close, or else `use one of idle, run`,
// or `there are none`.
name_advice mdi_advise(const suggestion *search);

#endif
