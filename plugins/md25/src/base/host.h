// The host's callbacks, with the optional ones filled in. Private functions start with mdi_, so
// that the static library cannot clash with a host's names.
#ifndef MD25_BASE_HOST_H
#define MD25_BASE_HOST_H

#include <md25/md25.h>
#include <stdarg.h>

// To MinGW's GCC, plain `printf` means Microsoft's old one. In C11 it links a standard one of its
// own.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { MAX_MESSAGE = 1024, MAX_PATH_BYTES = 4096 };

// A line of a file, from 1. Line 0 is the whole file.
typedef struct place {
  const char *file;
  int line;
} place;

// Copies as much as the host's version of the struct has. Fails if it cannot read files.
bool mdi_host_copy(md25_host *copy, const md25_host *host);

// Whether a struct from the host has a size that this release knows. Reports an error if not. When
// one grows, its earlier sizes must go on being served.
#define HAS_SIZE(host, type, given) ((given)->size == sizeof(type) || mdi_refuse_size(host, #type))
bool mdi_refuse_size(const md25_host *host, const char *type);

// Zeroed memory, and a copy of a string. Each returns NULL if memory has run out.
void *mdi_allocate(const md25_host *host, size_t size);
char *mdi_copy_text(const md25_host *host, const char *text);
void mdi_free(const md25_host *host, void *block);

// Makes room for one item after `count`. Returns the array, which may have moved, or NULL, which
// leaves it as it was.
void *mdi_grow(const md25_host *host, void *items, int count, int *capacity, size_t item_size);

void mdi_report(const md25_host *host, md25_severity severity, place where, const char *format, ...)
    PRINTF_LIKE(4, 5);
void mdi_report_list(const md25_host *host, md25_severity severity, place where, const char *format,
                     va_list arguments) PRINTF_LIKE(4, 0);

#endif
