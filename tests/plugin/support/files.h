// A host whose files live in memory, which records what it is told and counts what it lends.
#ifndef TEST_FILES_H
#define TEST_FILES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <md25/md25.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

#ifdef __MINGW32__
#define STANDARD_PRINTF gnu_printf
#else
#define STANDARD_PRINTF printf
#endif

typedef struct blob {
  uint8_t *bytes; // from malloc, with a zero after the end
  size_t size;
} blob;

// Absolute paths that have not been put are read from the disk.
extern md25_host test_host;

// Every message since the last reset, one a line, as "file:line: severity: text".
extern char messages[];
extern int error_count, warning_count;

// Allocations from this one on are refused, counting from 0 at the last reset. -1 refuses none.
extern long refuse_allocations_from;
extern long refuse_only_allocation; // counted in the same way
extern long allocations_made, blocks_allocated;
extern size_t bytes_allocated; // and not yet given back

void put_bytes(const char *path, const void *bytes, size_t size);
void put_text(const char *path, const char *text);
void put_blob(const char *path, blob taken);
void remove_file(const char *path);
blob file_at(const char *path);   // what was put, which stays the host's
blob read_disk(const char *path); // its bytes are NULL if there is no such file

void clear_messages(void);

// Forgets the files and messages, and checks that the plugin has given back all that it was lent.
void reset_host(void);

// Fails unless there has been exactly one message, which contains `text`. Clears the messages.
#define assert_message(text) check_message(text, __FILE__, __LINE__)
#define assert_silent() assert_string_equal(messages, "")
void check_message(const char *text, const char *file, int line);

#define assert_near(actual, expected, tolerance)                                                   \
  check_near(actual, expected, tolerance, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *file, int line);

// A seeded stream, the same on every machine.
void seed_random(uint32_t seed);
int random_below(int limit);
double random_between(double low, double high);

// Like sprintf, into one of a few buffers that are used in turn.
const char *text_of(const char *format, ...) __attribute__((format(STANDARD_PRINTF, 1, 2)));

// Cuts the next piece off a text, at `separator`. Returns NULL when there is none left.
char *cut(char **text, char separator);

#endif
