#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool number_parse(const char *text, double *value) {
  // strtod alone would also take hexadecimal, "nan" and leading spaces.
  if (text[strspn(text, "0123456789+-.eE")] != '\0') return false;
  char *end = NULL;
  *value = strtod(text, &end);
  return end != text && *end == '\0' && isfinite(*value);
}

number_text number_format(double value, int decimals) {
  number_text result;
  char *text = result.text;
  snprintf(text, sizeof result.text, "%.*f", decimals, value);
  if (text[0] == '-' && text[strspn(text, "-0.")] == '\0') memmove(text, text + 1, strlen(text));
  return result;
}

void number_print(FILE *stream, double value, int decimals) {
  fputs(number_format(value, decimals).text, stream);
}

void number_print_shortest(FILE *stream, float value) {
  char text[32];
  // Starting at FLT_DIG keeps round numbers such as 100 out of exponent form.
  for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value == 0 ? 0.0 : value);
    if (strtof(text, NULL) == value) break;
  }
  fputs(text, stream);
}

number_text number_format_exactly(double value) {
  number_text digits;
  for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
    snprintf(digits.text, sizeof digits.text, "%.*g", precision, value);
    if (strtod(digits.text, NULL) == value) break;
  }
  return digits;
}
