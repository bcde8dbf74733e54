#include "base/number_text.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  EXACT_DIGITS = 768, // no later digit can change how a double is rounded, except by not being 0
  HUGE_EXPONENT = 10000000,
};

static bool is_in_every_locale(char c) {
  return is_digit(c) || is_letter(c) || c == ' ' || c == '+' || c == '-';
}

// Whatever else printf writes is the locale's point, which may take several bytes. A NaN loses its
// sign, which differs with the processor and with the C library.
int mdi_format_number(char *text, size_t size, const char *format, double number) {
  snprintf(text, size, format, isnan(number) ? fabs(number) : number);
  char *out = text;
  for (const char *c = text; *c; c++) {
    if (is_in_every_locale(*c)) {
      *out++ = *c;
    } else if (out == text || out[-1] != '.') {
      *out++ = '.';
    }
  }
  *out = '\0';
  return (int)(out - text);
}

number_text mdi_number_text(double number) {
  number_text result;
  mdi_format_number(result.text, sizeof result.text, "%g", number);
  return result;
}

// Adds any "e-12" at `text` to `exponent`, and returns what follows it.
static const char *read_exponent(const char *text, int *exponent) {
  if (fold_case(*text) != 'e') return text;
  const char *c = text + 1 + (text[1] == '+' || text[1] == '-');
  if (!is_digit(*c)) return text;
  int value = 0;
  for (; is_digit(*c); c++) {
    if (value < HUGE_EXPONENT) value = value * 10 + (*c - '0');
  }
  *exponent += text[1] == '-' ? -value : value;
  return c;
}

// Gives strtod the numeral without its point, "12.5" as "125e-1", which every locale reads alike.
double mdi_read_decimal(const char *text, char **end) {
  char plain[EXACT_DIGITS + 16];
  const char *c = text + strspn(text, " \t\n\v\f\r");
  bool negative = *c == '-', in_fraction = false, has_digits = false;
  int count = 0, exponent = 0;
  for (c += negative || *c == '+'; is_digit(*c) || (*c == '.' && !in_fraction); c++) {
    in_fraction |= *c == '.';
    if (*c == '.') continue;
    has_digits = true;
    exponent -= in_fraction;
    if (count > EXACT_DIGITS) {
      exponent++;
      if (*c != '0') plain[EXACT_DIGITS] = '1';
    } else if (count > 0 || *c != '0') {
      plain[count++] = *c;
    }
  }
  *end = (char *)(has_digits ? read_exponent(c, &exponent) : text);
  snprintf(plain + count, sizeof plain - (size_t)count, "e%d", exponent);
  double magnitude = count > 0 ? strtod(plain, NULL) : 0;
  return negative ? -magnitude : magnitude;
}
