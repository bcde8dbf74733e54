#include "draft.h"

#include <string.h>

draft make_draft(void (*write)(draft *), bool big_endian) {
  draft d = {.big_endian = big_endian};
  mark(&d, "header");
  write(&d);
  d.size = 0;
  write(&d);
  return d;
}

static int find_mark(const draft *d, const char *name) {
  int i = 0;
  while (i < d->mark_count && strcmp(d->marks[i].name, name) != 0) i++;
  return i;
}

void mark(draft *d, const char *name) {
  if (find_mark(d, name) < d->mark_count) return;
  assert_true(d->mark_count < COUNT(d->marks));
  d->marks[d->mark_count].name = name;
  d->marks[d->mark_count++].offset = d->size;
}

int offset_of(const draft *d, const char *name) {
  int i = find_mark(d, name);
  return i < d->mark_count ? d->marks[i].offset : 0;
}

static void add_field(draft *d, int width, uint32_t bits) {
  assert_true(d->size + width <= COUNT(d->bytes));
  for (int i = 0; i < width; i++)
    d->bytes[d->size++] = (uint8_t)(bits >> 8 * (d->big_endian ? width - 1 - i : i));
}

void add_int_list(draft *d, int width, const int32_t *values, int count) {
  for (int i = 0; i < count; i++) add_field(d, width, (uint32_t)values[i]);
}

void add_float_list(draft *d, const double *values, int count) {
  for (int i = 0; i < count; i++) {
    float value = (float)values[i];
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    add_field(d, 4, bits);
  }
}

void add_junk(draft *d, int size) {
  for (int i = 0; i < size; i++) add_field(d, 1, 0xFF);
}

void add_name(draft *d, const char *name, int size) {
  int written = 0;
  for (; written < size && written <= (int)strlen(name); written++)
    add_field(d, 1, (uint8_t)name[written]);
  add_junk(d, size - written);
}

// Returns the size, to be put back once the field is written.
static int rewind_to(draft *d, const char *name, int offset) {
  assert_true(find_mark(d, name) < d->mark_count);
  int size = d->size;
  d->size = offset_of(d, name) + offset;
  return size;
}

void alter_int(draft *d, const char *name, int offset, int32_t value) {
  int size = rewind_to(d, name, offset);
  add_ints(d, value);
  d->size = size;
}

void alter_float(draft *d, const char *name, int offset, double value) {
  int size = rewind_to(d, name, offset);
  add_floats(d, value);
  d->size = size;
}

void alter_name(draft *d, const char *name, int offset, const char *text, int size) {
  int whole = rewind_to(d, name, offset);
  add_name(d, text, size);
  d->size = whole;
}
