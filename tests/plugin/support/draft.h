// A small binary file that is written field by field, with named places for tests to alter.
#ifndef TEST_DRAFT_H
#define TEST_DRAFT_H

#include "files.h"

typedef struct draft {
  uint8_t bytes[4096];
  int size;
  bool big_endian;
  struct {
    const char *name;
    int offset;
  } marks[32];
  int mark_count;
} draft;

// Runs `write` twice, so that it can give the offsets of marks that come later.
draft make_draft(void (*write)(draft *), bool big_endian);

// Names the place that is written next. If a name is used again, the first place keeps it.
void mark(draft *d, const char *name);
int offset_of(const draft *d, const char *name); // 0 if it is not known yet

// Each appends its arguments.
#define add_bytes(d, ...) add_int_list(d, 1, LIST_OF(int32_t, __VA_ARGS__))
#define add_shorts(d, ...) add_int_list(d, 2, LIST_OF(int32_t, __VA_ARGS__))
#define add_ints(d, ...) add_int_list(d, 4, LIST_OF(int32_t, __VA_ARGS__))
#define add_floats(d, ...) add_float_list(d, LIST_OF(double, __VA_ARGS__))
#define LIST_OF(type, ...) (const type[]){__VA_ARGS__}, COUNT(((const type[]){__VA_ARGS__}))
void add_int_list(draft *d, int width, const int32_t *values, int count);
void add_float_list(draft *d, const double *values, int count);
void add_name(draft *d, const char *name, int size); // with junk after its zero
void add_junk(draft *d, int size);

// Each replaces a field that is `offset` bytes after a mark. The first mark is "header".
void alter_int(draft *d, const char *name, int offset, int32_t value);
void alter_float(draft *d, const char *name, int offset, double value);
void alter_name(draft *d, const char *name, int offset, const char *text, int size);

#endif
