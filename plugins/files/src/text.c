#include "text.h"

#include "memory.h"
#include "plugins/md25/src/base/text.h"

#include <stdio.h>
#include <string.h>

char *text_copy(const char *text) {
  return text_slice(text, strlen(text));
}

char *text_slice(const char *text, size_t length) {
  char *copy = allocate(length + 1, 1);
  return copy ? memcpy(copy, text, length) : NULL;
}

char *text_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = text_format_list(format, arguments);
  va_end(arguments);
  return text;
}

char *text_format_list(const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  char none[1];
  int length = vsnprintf(none, sizeof none, format, again);
  va_end(again);
  size_t size = length > 0 ? (size_t)length + 1 : 1;
  char *text = allocate(size, 1);
  if (text) vsnprintf(text, size, format, arguments);
  return text;
}

int text_compare(const char *a, const char *b) {
  return mdi_compare_names(a, b);
}

bool text_starts_with(const char *text, const char *prefix) {
  return mdi_starts_with(text, prefix);
}

bool text_ends_with(const char *text, const char *suffix) {
  return mdi_ends_with(text, suffix);
}
