#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

int mdi_compare_names(const char *a, const char *b) {
  while (*a && fold_case(*a) == fold_case(*b)) a++, b++;
  return fold_case(*a) - fold_case(*b);
}

bool mdi_same_name(const char *a, const char *b) {
  return mdi_compare_names(a, b) == 0;
}

bool mdi_starts_with(const char *text, const char *prefix) {
  while (*prefix && fold_case(*text) == fold_case(*prefix)) text++, prefix++;
  return *prefix == '\0';
}

bool mdi_span_is(span piece, const char *name) {
  int i = 0;
  while (i < piece.length && name[i] && fold_case(piece.start[i]) == fold_case(name[i])) i++;
  return i == piece.length && name[i] == '\0';
}

bool mdi_ends_with(const char *text, const char *suffix) {
  size_t length = strlen(text), suffix_length = strlen(suffix);
  return length >= suffix_length && mdi_same_name(text + length - suffix_length, suffix);
}

bool mdi_contains(const char *text, const char *word) {
  while (*text && !mdi_starts_with(text, word)) text++;
  return *text != '\0';
}

uint32_t mdi_hash_name(const char *name) {
  uint32_t hash = 2166136261U; // FNV-1a
  for (; *name; name++) hash = (hash ^ (uint32_t)fold_case(*name)) * 16777619U;
  return hash ^ (hash >> 15);
}

int mdi_blank_length(const char *text) {
  const unsigned char *c = (const unsigned char *)text;
  if (c[0] == ' ' || c[0] == '\t' || c[0] == '\f' || c[0] == '\v') return 1;
  if (c[0] == 0xC2 && c[1] == 0xA0) return 2; // no-break space
  if (c[0] == 0xE2 && c[1] == 0x80 && ((c[2] >= 0x80 && c[2] <= 0x8B) || c[2] == 0xAF)) return 3;
  if (c[0] == 0xE3 && c[1] == 0x80 && c[2] == 0x80) return 3; // ideographic space
  if (c[0] == 0xEF && c[1] == 0xBB && c[2] == 0xBF) return 3; // the mark of a file pasted in
  return 0;
}

const char *mdi_skip_blanks(const char *text) {
  while (mdi_blank_length(text) > 0) text += mdi_blank_length(text);
  return text;
}

span mdi_trim(span piece) {
  const char *end = piece.start + piece.length;
  const char *first = mdi_skip_blanks(piece.start), *last = first;
  for (const char *c = first; c < end; c = mdi_skip_blanks(c)) last = ++c;
  return (span){first, (int)(last - first)};
}

int mdi_character_length(const char *text) {
  const unsigned char *c = (const unsigned char *)text;
  if (c[0] < 0x80) return 1;
  if (c[0] < 0xC2 || c[0] > 0xF4) return 0;
  int length = 2 + (c[0] >= 0xE0) + (c[0] >= 0xF0);
  for (int i = 1; i < length; i++) {
    if ((c[i] & 0xC0) != 0x80) return 0;
  }
  bool overlong = (c[0] == 0xE0 && c[1] < 0xA0) || (c[0] == 0xF0 && c[1] < 0x90);
  bool unassignable = (c[0] == 0xED && c[1] > 0x9F) || (c[0] == 0xF4 && c[1] > 0x8F);
  return overlong || unassignable ? 0 : length;
}

void mdi_make_printable(char *text) {
  char *out = text;
  while (*text) {
    unsigned char lead = (unsigned char)text[0];
    int length = mdi_character_length(text);
    bool control = lead < 0x20 || lead == 0x7F || (lead == 0xC2 && (unsigned char)text[1] < 0xA0);
    if (length == 0 || control) {
      *out++ = lead == '\t' || lead == '\n' ? ' ' : '?';
      text += length > 0 ? length : 1;
      continue;
    }
    while (length-- > 0) *out++ = *text++;
  }
  *out = '\0';
}

// ---- Numbers -----------------------------------------------------------------------------------

static int digit_at(const char *c, const char *end, int base) {
  if (c >= end) return -1;
  if (is_digit(*c)) return *c - '0';
  int value = fold_case(*c) - 'a' + 10;
  return value >= 10 && value < base ? value : -1;
}

static const char *scan_digits(const char *c, const char *end, int base, double *value) {
  for (; digit_at(c, end, base) >= 0; c++) *value = *value * base + digit_at(c, end, base);
  return c;
}

static const char *scan_exponent(const char *c, const char *end, double *exponent) {
  if (c + 1 >= end || fold_case(*c) != 'e') return c;
  const char *digits = c + 1 + (c[1] == '-' || c[1] == '+');
  double size = 0;
  const char *after = scan_digits(digits, end, 10, &size);
  *exponent += c[1] == '-' ? -size : size;
  return after > digits ? after : c;
}

static const char *scan_decimal(const char *start, const char *end, double *value) {
  enum { USEFUL_DECIMALS = 40 };
  double exponent = 0;
  const char *c = scan_digits(start, end, 10, value);
  bool fraction = digit_at(c + 1, end, 10) >= 0 && (*c == '.' || (*c == ',' && c > start));
  if (c == start && !fraction) return start;
  if (fraction || (c < end && *c == '.' && (c + 1 == end || fold_case(c[1]) == 'e'))) c++;
  for (; digit_at(c, end, 10) >= 0; c++) {
    if (exponent <= -USEFUL_DECIMALS) continue;
    *value = *value * 10 + (*c - '0');
    exponent--;
  }
  c = scan_exponent(c, end, &exponent);
  // Dividing by an exact power of ten rounds once, so short numbers come out as strtod's would.
  double power = pow(10, fmin(fabs(exponent), 308));
  *value = exponent < 0 ? *value / power : *value * power;
  return c;
}

int mdi_scan_number(span piece, double *value) {
  const char *c = piece.start, *end = c + piece.length;
  *value = 0;
  if (piece.length == 0) return 0;
  bool negative = *c == '-';
  c += *c == '-' || *c == '+';
  bool hex = digit_at(c + 2, end, 16) >= 0 && c[0] == '0' && fold_case(c[1]) == 'x';
  const char *after = hex ? scan_digits(c + 2, end, 16, value) : scan_decimal(c, end, value);
  if (negative) *value = -*value;
  return after > c ? (int)(after - piece.start) : 0;
}

// ---- Suggestions -------------------------------------------------------------------------------

enum { COMPARED_LENGTH = 32 };

static int least(int a, int b) {
  return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours, between the starts of two names.
static int edit_distance(const char *a, const char *b) {
  int cost[COMPARED_LENGTH + 1][COMPARED_LENGTH + 1];
  int rows = 0, columns = 0;
  while (rows < COMPARED_LENGTH && a[rows]) rows++;
  while (columns < COMPARED_LENGTH && b[columns]) columns++;
  for (int i = 0; i <= COMPARED_LENGTH; i++) cost[i][0] = cost[0][i] = i;
  for (int i = 1; i <= rows; i++) {
    for (int j = 1; j <= columns; j++) {
      int best = cost[i - 1][j - 1] + (fold_case(a[i - 1]) != fold_case(b[j - 1]));
      best = least(best, least(cost[i - 1][j], cost[i][j - 1]) + 1);
      bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      cost[i][j] = swapped ? least(best, cost[i - 2][j - 2] + 1) : best;
    }
  }
  return cost[rows][columns];
}

static void list_name(suggestion *search, const char *name) {
  int at = search->name_count;
  while (at > 0 && strcmp(name, search->names[at - 1]) < 0) at--;
  if (at > MAX_NAMES_LISTED || (at > 0 && strcmp(name, search->names[at - 1]) == 0)) return;
  search->name_count = least(search->name_count + 1, MAX_NAMES_LISTED + 1);
  for (int i = search->name_count - 1; i > at; i--) search->names[i] = search->names[i - 1];
  search->names[at] = name;
}

static bool is_better(const suggestion *search, const char *candidate, int distance, bool close) {
  if (!search->best) return true;
  if (close != search->close) return close;
  if (distance != search->distance) return distance < search->distance;
  return strcmp(candidate, search->best) < 0;
}

// A slip is one edit in a name of 3 to 6 letters, two in one of up to 10, and three beyond that.
void mdi_suggest(suggestion *search, const char *candidate) {
  size_t typed = strlen(search->wanted), valid = strlen(candidate);
  int distance = edit_distance(search->wanted, candidate);
  bool close = distance <= 3 && (size_t)distance <= ((typed > valid ? typed : valid) + 1) / 4;
  if (typed >= 3 && mdi_starts_with(candidate, search->wanted)) {
    distance = least(distance, 2); // "attack" is nearer to "attack_a" than the count of edits says
    close = true;
  }
  list_name(search, candidate);
  if (!is_better(search, candidate, distance, close)) return;
  search->best = candidate;
  search->distance = distance;
  search->close = close;
}

static name_advice list_valid_names(const suggestion *search) {
  static const char others[] = " and others";
  name_advice advice = {"use one of"};
  size_t used = strlen(advice.text);
  int listed = 0;
  for (; listed < least(search->name_count, MAX_NAMES_LISTED); listed++) {
    const char *name = search->names[listed];
    if (used + strlen(", ") + strlen(name) + sizeof others > sizeof advice.text) break;
    used += (size_t)snprintf(advice.text + used, sizeof advice.text - used, "%s %s",
                             listed > 0 ? "," : "", name);
  }
  if (listed < search->name_count) memcpy(advice.text + used, others, sizeof others);
  return advice;
}

name_advice mdi_advise(const suggestion *search) {
  name_advice advice = {"there are none"};
  if (search->close) {
    snprintf(advice.text, sizeof advice.text, "did you mean \"%.600s\"?", search->best);
  } else if (search->name_count == 1) {
    snprintf(advice.text, sizeof advice.text, "the only one is \"%.600s\"", search->best);
  } else if (search->best) {
    advice = list_valid_names(search);
  }
  return advice;
}
