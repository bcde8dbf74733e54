#include "workbench/table.h"

#include "base/memory.h"

#include <stdlib.h>

static const SDL_Color panel_colour = {8, 11, 17, 170}, name_colour = {255, 200, 110, 255},
                       value_colour = {208, 216, 228, 255}, lit_colour = {120, 235, 160, 255};

void table_add(table *self, const char *name, const char *value, bool lit) {
  self->rows = grow_array(self->rows, self->count, sizeof *self->rows);
  table_row *row = &self->rows[self->count++];
  SDL_utf8strlcpy(row->name, name, sizeof row->name);
  SDL_utf8strlcpy(row->value, value, sizeof row->value);
  row->lit = lit;
}

void table_free(table *self) {
  free(self->rows);
  *self = (table){0};
}

static int row_height(const overlay *text, const table_row *row) {
  return *row->name || *row->value ? text->line_height : text->line_height / 2;
}

// Draws the rows that fit, and at least one. Returns how many, and takes their panel off `area`.
static int draw_panel(const table_row *rows, int count, overlay *text, SDL_Rect *area,
                      bool on_right) {
  int padding = text->font_size * 3 / 4;
  int fitted = 0, height = 2 * padding, names = 0, values = 7 * text->font_size;
  for (; fitted < count; fitted++) {
    if (fitted > 0 && height + row_height(text, &rows[fitted]) > area->h) break;
    height += row_height(text, &rows[fitted]);
    int name = overlay_measure(text, rows[fitted].name, 0).x;
    int value = overlay_measure(text, rows[fitted].value, 0).x;
    names = SDL_max(names, name);
    values = SDL_max(values, value);
  }
  int width = names + values + 3 * padding;
  SDL_Rect panel = {on_right ? area->x + area->w - width : area->x, area->y, width, height};
  overlay_panel(text, panel, panel_colour);

  SDL_Point at = {panel.x + padding, panel.y + padding};
  for (const table_row *row = rows; row < rows + fitted; row++) {
    overlay_text(text, at, name_colour, row->name, 0);
    overlay_text(text, (SDL_Point){at.x + names + padding, at.y},
                 row->lit ? lit_colour : value_colour, row->value, 0);
    at.y += row_height(text, row);
  }
  area->w -= width + padding;
  if (!on_right) area->x += width + padding;
  return fitted;
}

void table_draw(const table *self, overlay *text, SDL_Rect area, bool on_right) {
  for (int drawn = 0; drawn < self->count && area.w > 0;) {
    drawn += draw_panel(self->rows + drawn, self->count - drawn, text, &area, on_right);
  }
}
