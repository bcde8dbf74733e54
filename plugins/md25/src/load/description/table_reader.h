// Reads the values in character.lua's table. A mistake raises an error that names its line.
#ifndef MD25_LOAD_DESCRIPTION_TABLE_READER_H
#define MD25_LOAD_DESCRIPTION_TABLE_READER_H

#include "load/description/plan.h"
#include "load/description/source_lines.h"
#include "sandbox/sandbox.h"

// Each value has its own reader, which knows where in the file's table it is.
typedef struct reader {
  lua_State *lua;
  loader *load;
  const char *path;
  description *out;
  value_path at;
} reader;

// Calls `read` in a sandbox of its own, with `job` as a light userdata. An error ends the load, and
// one that has no line is reported against `subject`.
void mdi_read_in_sandbox(loader *load, const char *subject, lua_CFunction read, void *job);

// The line on which the reader's value was written.
place mdi_place_of_value(const reader *r);

// Raises "WORD must be WANTED" at the reader's value.
_Noreturn void mdi_refuse(const reader *r, const char *word, const char *wanted);

// The index of `key` in `valid`. Raises an error if it is not there.
int mdi_known_key(const reader *r, const char *key, const char *const *valid, int count);

// These take the value on top of the stack; `key` is what it was given under. Text is kept.
const char *mdi_as_text(const reader *r, const char *key);
const char *mdi_as_file(const reader *r, const char *key);
bool mdi_as_flag(const reader *r, const char *key);
double mdi_as_number(const reader *r, const char *key);
void mdi_as_numbers(const reader *r, const char *key, const char *example, int count,
                    double *numbers);

// Checks that the value is a list of at most `most` items, and returns its length.
int mdi_as_list(const reader *r, const char *key, int most, const char *example);

// Pushes an item of the list on top of the stack, counting from 0, and returns its reader.
reader mdi_push_item(const reader *r, int index);

typedef void entry_reader(const reader *r, const char *key, void *into);

// Calls `read` for each entry of a table with string keys, in order, with its value on top.
void mdi_as_record(const reader *r, const char *key, const char *example, entry_reader *read,
                   void *into);

#endif
