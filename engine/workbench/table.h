// Two columns of text on a translucent panel.
#ifndef ENGINE_TABLE_H
#define ENGINE_TABLE_H

#include "render/overlay.h"

typedef struct table_row {
  char name[48], value[96];
  bool lit;
} table_row;

// A zeroed one is empty.
typedef struct table {
  table_row *rows;
  int count;
} table;

// Text that is too long is cut short. Two empty strings make a gap.
void table_add(table *self, const char *name, const char *value, bool lit);
void table_free(table *self);

// Draws it in a top corner of `area`. Rows that would run off the bottom start a further panel.
void table_draw(const table *self, overlay *text, SDL_Rect area, bool on_right);

#endif
