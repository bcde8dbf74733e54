// Reads the values in character.lua's table. A mistake raises an error that names its line.
#ifndef MD25_LOAD_DESCRIPTION_TABLE_READER_H
#define MD25_LOAD_DESCRIPTION_TABLE_READER_H

#include "load/description/plan.h"
#include "sandbox/sandbox.h"

typedef struct reader {
  lua_State *lua;
  loader *load;
  const char *path;
  description *out;
} reader;

// Where a word first stands in the file.
place mdi_place_of_word(const reader *r, const char *word);

// Says that `word` must be what is wanted.
_Noreturn void mdi_refuse(const reader *r, const char *word, const char *wanted);

// Which of the valid keys this is.
int mdi_known_key(const reader *r, const char *key, const char *const *valid, int count);

// These take the value on top of the stack; `key` is what it was given under. Text is kept.
const char *mdi_as_text(const reader *r, const char *key);
const char *mdi_as_file(const reader *r, const char *key);
bool mdi_as_flag(const reader *r, const char *key);
double mdi_as_number(const reader *r, const char *key);
void mdi_as_numbers(const reader *r, const char *key, const char *example, int count,
                    double *numbers);

// Returns its length.
int mdi_as_list(const reader *r, const char *key, int most, const char *example);

typedef void entry_reader(const reader *r, const char *key, void *into);

// Calls `read` for each entry of a table with string keys, in order, with its value on top.
void mdi_as_record(const reader *r, const char *key, const char *example, entry_reader *read,
                   void *into);

#endif
