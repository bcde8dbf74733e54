#include "trace/row.h"

#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>

void row_add(row *self, const char *text) {
  if (self->count == MOST_FIELDS) return;
  self->is_name[self->count] = false;
  self->fields[self->count] = text_copy(text);
  text_sanitize(self->fields[self->count++]);
}

void row_add_name(row *self, const char *name) {
  row_add(self, name);
  self->is_name[self->count - 1] = true;
}

void row_add_number(row *self, double value, int decimals) {
  row_add(self, number_format(value, decimals).text);
}

void row_clear(row *self) {
  while (self->count > 0) free(self->fields[--self->count]);
}

int row_find(const row *self, const char *text) {
  for (int i = 0; i < self->count; i++) {
    if (SDL_strcasecmp(self->fields[i], text) == 0) return i;
  }
  return -1;
}

bool row_write(const row *self, void *stream) {
  for (int i = 0; i < self->count; i++) {
    if (self->is_name[i]) {
      text_print_cell(stream, self->fields[i]);
    } else {
      fputs(self->fields[i], stream);
    }
    fputc(i + 1 < self->count ? '\t' : '\n', stream);
  }
  return !ferror(stream);
}
