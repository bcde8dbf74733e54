// Building and comparing strings.
#ifndef MD25_FILES_TEXT_H
#define MD25_FILES_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

// Has the compiler check a format, which is the argument of that number.
#ifdef __MINGW32__
#define LIKE_PRINTF(number) __attribute__((format(__MINGW_PRINTF_FORMAT, number, (number) + 1)))
#elif defined(__GNUC__)
#define LIKE_PRINTF(number) __attribute__((format(printf, number, (number) + 1)))
#else
#define LIKE_PRINTF(number)
#endif

// These return strings that the caller frees.
char *text_copy(const char *text);
char *text_slice(const char *text, size_t length);
char *text_format(const char *format, ...) LIKE_PRINTF(1);
char *text_format_list(const char *format, va_list arguments);

// These ignore the case of ASCII letters.
int text_compare(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

#endif
