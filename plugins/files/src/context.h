// Where errors go, in place of globals.
//
// A function that runs out of memory notes that here, and carries on as if it had found nothing.
// Its result is then of no worth, so whoever began the work ends it with context_finish.
#ifndef MD25_FILES_CONTEXT_H
#define MD25_FILES_CONTEXT_H

#include "name_set.h"
#include "text.h"

#include <md25/md25.h>

typedef struct files_context {
  void (*report)(void *user, const md25_message *message); // NULL for silence
  void *user;
  bool out_of_memory;
  size_t nested_bytes; // of the open archives that are inside others, and so are kept in memory
} files_context;

// `line` is 0 for a message about a whole file.
void context_report(files_context *context, md25_severity severity, const char *file, int line,
                    const char *format, ...) LIKE_PRINTF(5);

// Reports an error. Its value is false, so that a caller can return it.
#define REFUSE(context, file, line, ...)                                                           \
  (context_report(context, MD25_ERROR, file, line, __VA_ARGS__), false)

// If memory has run out since the last call, reports that as an error about `file`, and returns
// false.
bool context_finish(files_context *context, const char *file);

// Returns what has just been allocated, and notes if that is NULL.
static inline void *checked(files_context *context, void *block) {
  if (!block) context->out_of_memory = true;
  return block;
}

// Notes if a set lacks a name that was added to it.
static inline void check_names(files_context *context, const name_set *names) {
  if (names->incomplete) context->out_of_memory = true;
}

#endif
