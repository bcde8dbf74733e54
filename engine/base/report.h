// Diagnostics, written to standard error as "file:line: error: text". There is one record of them
// for the process, as there is one standard error.
#ifndef ENGINE_REPORT_H
#define ENGINE_REPORT_H

#include "plugins/files/src/context.h"

#include <SDL.h>
#include <md25/md25.h>

// `file` is NULL for a message about the program itself, and `line` 0 for one about a whole file.
// Both the path and the text are sanitized, so they may come from anywhere.
void report(md25_severity severity, const char *file, int line,
            SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(4);

// Reports an error. Its value is false, so that a caller can return it.
#define FAIL(file, line, ...) (report(MD25_ERROR, file, line, __VA_ARGS__), false)

// Writes "md25: note: text", of something that is no fault, such as a guess. It is not counted.
void report_note(SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(1);

// For the files library's code, whose messages it passes to `report`.
extern files_context report_context;

// Is called with each message before it is written, with strings that have not been sanitized.
// Returning false keeps it off standard error.
typedef bool report_listener(void *user, const md25_message *message);

// There is one listener at a time, or NULL.
void report_listen(report_listener *listener, void *user);

// How many messages of a severity have been reported so far.
int report_count(md25_severity severity);

// The last message of a severity as it was written, cut short if it is very long; "" if none.
const char *report_latest(md25_severity severity);

#endif
