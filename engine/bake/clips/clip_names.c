#include "bake/clips/clip_names.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

// Words that exporters and stores put in a name, which say nothing of the clip.
static const char FILLER[] = "armature|mixamo|com|layer|baselayer|base|take|action|anim|animation|"
                             "animations|clip|scene|default|unreal|track|nla|nlatrack|model|rig|"
                             "metarig|skeleton|loop|looping|cycle|character|root";

enum { WORD_COST = 16, PATTERN_COST = 1024 };

// Whether a word is one of those in the `length` bytes of "left|run*".
static bool is_among(const char *word, size_t word_length, const char *choices, size_t length) {
  for (const char *end = choices + length; choices < end;) {
    size_t size = strcspn(choices, "| ,");
    bool is_stem = size > 0 && choices[size - 1] == '*';
    size_t letters = size - is_stem;
    if ((is_stem ? word_length >= letters : word_length == letters) &&
        !strncmp(word, choices, letters))
      return true;
    choices += size + 1;
  }
  return false;
}

static bool is_letter(char c) {
  return SDL_isalpha((unsigned char)c) || (unsigned char)c >= 0x80;
}
static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
static bool is_capital(char c) {
  return c >= 'A' && c <= 'Z';
}

// "RunFast", "TPose" and "Death01" each have two words.
static size_t first_word_length(const char *text) {
  if (is_digit(text[0])) return strspn(text, "0123456789");
  size_t length = 0;
  for (; is_letter(text[length]); length++) {
    if (length == 0 || !is_capital(text[length])) continue;
    char next = text[length + 1];
    if (!is_capital(text[length - 1]) || (is_letter(next) && !is_capital(next))) break;
  }
  return length;
}

static void add_words(char *words, const char *text, size_t size) {
  char *end = words + strlen(words);
  for (size_t at = 0; at < size;) {
    size_t length = first_word_length(text + at);
    for (size_t i = 0; i < length; i++) end[i] = (char)SDL_tolower((unsigned char)text[at + i]);
    if (length > 0 && !is_among(end, length, FILLER, strlen(FILLER))) {
      end += length;
      *end++ = ' ';
    }
    *end = '\0';
    at += SDL_max(length, 1);
  }
}

// Blender's "Object|Action" starts with the object's name, which may be anything.
char *clip_words(const char *name) {
  const char *bar = strchr(name, '|');
  const char *own = bar ? bar + 1 : name;
  char *words = allocate(2 * strlen(name) + 2, 1);
  add_words(words, own, strlen(own));
  size_t length = strlen(words);
  if (strspn(words, "0123456789 ") == length) length = 1; // "Take 001" has no words
  words[length - 1] = '\0';
  return words;
}

static bool has_word(const char *words, const char *choices, size_t length) {
  while (*words) {
    size_t size = strcspn(words, " ");
    if (is_among(words, size, choices, length)) return true;
    words += size + (words[size] == ' ');
  }
  return false;
}

// The pattern ends at a comma.
static bool fits(const char *pattern, const char *words) {
  for (;;) {
    pattern += strspn(pattern, " ");
    size_t length = strcspn(pattern, " ,");
    if (length == 0) return true;
    bool is_barred = *pattern == '-';
    if (has_word(words, pattern + is_barred, length - is_barred) == is_barred) return false;
    pattern += length;
  }
}

// The number of the first pattern of a list that fits, or -1.
static int first_fit(const char *patterns, const char *words) {
  for (int number = 0; patterns && *patterns; number++) {
    if (fits(patterns, words)) return number;
    patterns += strcspn(patterns, ",");
    patterns += strspn(patterns, ", ");
  }
  return -1;
}

// A number or a letter only tells variants apart, so it costs less than a word.
static int cost_of_words(const char *words) {
  int cost = 0;
  while (*words) {
    size_t size = strcspn(words, " ");
    cost += size == 1 || is_digit(*words) ? 1 : WORD_COST;
    words += size + (words[size] == ' ');
  }
  return SDL_min(cost, PATTERN_COST - 1);
}

int clip_rank(const clip_role *role, const char *words) {
  if (first_fit(role->never, words) >= 0) return CLIP_NO_MATCH;
  int good = first_fit(role->good, words), weak = first_fit(role->weak, words);
  if (good >= 0) return good * PATTERN_COST + cost_of_words(words);
  if (weak >= 0) return CLIP_WEAK_MATCH + weak * PATTERN_COST + cost_of_words(words);
  return CLIP_NO_MATCH;
}
