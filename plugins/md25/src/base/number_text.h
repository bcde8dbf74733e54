// Floating-point numbers to text and back, with '.' for the point whatever the host's locale.
// Never give printf a %f or a %g in the plugin: use these.
#ifndef MD25_BASE_NUMBER_TEXT_H
#define MD25_BASE_NUMBER_TEXT_H

#include <stddef.h>

// As snprintf, for a format that is one floating-point conversion and nothing else.
int mdi_format_number(char *text, size_t size, const char *format, double number);

// A number as "%g" writes it. For a message: mdi_report(..., "%s", mdi_number_text(rate).text).
typedef struct number_text {
  char text[32];
} number_text;
number_text mdi_number_text(double number);

// As strtod, for decimal numerals alone.
double mdi_read_decimal(const char *text, char **end);

#endif
