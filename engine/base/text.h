// Making strings safe to show. The files library builds and compares them. Text is UTF-8.
#ifndef ENGINE_TEXT_H
#define ENGINE_TEXT_H

#include "plugins/files/src/text.h"

#include <SDL.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { TEXT_MALFORMED = 0x110000 };

// Reads one code point and moves past it. A byte that is not UTF-8 reads as TEXT_MALFORMED.
uint32_t text_next(const char **cursor);

// Takes the last code point off, as Backspace does.
void text_erase_last(char *text);

// Replaces with '?' whatever could steer a terminal or break a table: control characters, line
// separators, marks that reorder text, and bytes that are not UTF-8.
void text_sanitize(char *text);

// Writes text from a user's file, sanitized.
void text_print(FILE *stream, const char *text);

// Writes a name as a cell of a tab-separated table, sanitized, so that a spreadsheet or a CSV
// reader takes it as one piece of text. It is quoted if it could be split or trimmed, and has an
// apostrophe before it if it could be taken for a formula or a number.
void text_print_cell(FILE *stream, const char *name);
void text_print_field(FILE *stream, const char *name); // the same, after a tab

#endif
