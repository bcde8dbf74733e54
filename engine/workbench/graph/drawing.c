#include "workbench/graph/drawing.h"

#include "workbench/graph/wording.h"

#include <stdlib.h>

static const SDL_Color faint_line = {84, 94, 112, 255};

SDL_Color transition_colour(const machine_moment *moment, int index) {
  const md25_decision *decision = &moment->decisions[index];
  if (decision->verdict == MD25_TAKEN) return ui_good;
  if (decision->dropped) return ui_bad;
  if (index == moment->last) return ui_good;
  return decision->verdict == MD25_NOT_FROM ? ui_dim : ui_plain;
}

static bool leads_from(const md25_transition *t, int state) {
  if (!t->from) return state != t->to || t->on;
  for (int i = 0; i < t->from_count; i++) {
    if (t->from[i] == state) return true;
  }
  return false;
}

static SDL_Rect on_screen(const graph_drawing *self, SDL_Rect area) {
  return (SDL_Rect){area.x + self->origin.x, area.y + self->origin.y, area.w, area.h};
}

static int line_width(const ui *gui, bool bold) {
  return SDL_max(gui->em / 12, 1) * (bold ? 2 : 1);
}

static void draw_box(ui *gui, SDL_Rect area, SDL_Color face, SDL_Color rim, bool bold) {
  ui_fill(gui, area, rim);
  ui_fill(gui, inset(area, line_width(gui, bold), line_width(gui, bold)), face);
}

// ---- Transitions -------------------------------------------------------------------------------

// An arrow points down or to the right.
static void draw_arrow(const graph_drawing *self, SDL_Point tip, bool down, int width,
                       SDL_Color colour) {
  for (int back = 0; back < self->ui->em / 2; back++) {
    int spread = back * 2 / 3, side = spread + width / 2, breadth = 2 * spread + width;
    SDL_Rect slice = down ? (SDL_Rect){tip.x - side, tip.y - 1 - back, breadth, 1}
                          : (SDL_Rect){tip.x - 1 - back, tip.y - side, 1, breadth};
    ui_fill(self->ui, on_screen(self, slice), colour);
  }
}

static void draw_line(const graph_drawing *self, int index, SDL_Color colour, bool bold) {
  const graph_edge *edge = &self->layout->edges[index];
  const SDL_Point *last = edge->points + edge->point_count - 1;
  int width = line_width(self->ui, bold);
  for (const SDL_Point *a = edge->points, *b = a + 1; b <= last; a = b++) {
    SDL_Rect stretch = {SDL_min(a->x, b->x) - width / 2, SDL_min(a->y, b->y) - width / 2,
                        abs(a->x - b->x) + width, abs(a->y - b->y) + width};
    ui_fill(self->ui, on_screen(self, stretch), colour);
  }
  draw_arrow(self, *last, last->x == last[-1].x, width, colour);
}

// Lines that join share pixels, so those that matter most are drawn last.
static void draw_lines(const graph_drawing *self) {
  const machine_moment *moment = self->moment;
  int count = moment->chart->transition_count;
  for (int i = 0; i < count; i++) draw_line(self, i, faint_line, false);
  for (int i = 0; i < count; i++) {
    if (moment->decisions[i].verdict != MD25_NOT_FROM || moment->decisions[i].dropped)
      draw_line(self, i, transition_colour(moment, i), false);
  }
  if (self->hovered >= 0) draw_line(self, self->hovered, ui_plain, true);
  if (self->selected >= 0) draw_line(self, self->selected, ui_ghost, true);
  if (moment->last >= 0) draw_line(self, moment->last, ui_good, true);
}

static void draw_label(const graph_drawing *self, int index) {
  ui *gui = self->ui;
  const graph_edge *edge = &self->layout->edges[index];
  SDL_Rect label = on_screen(self, edge->label), group = on_screen(self, edge->group);
  SDL_Color colour = transition_colour(self->moment, index);
  bool is_selected = index == self->selected;
  SDL_Color face = is_selected || index == self->hovered ? ui_raised : ui_well;
  char *words = transition_label(self->moment->chart, index);
  draw_box(gui, label, face, is_selected ? ui_ghost : face, false);
  ui_text(gui, label, UI_CENTRE, colour, "%s", words);
  free(words);
  if (SDL_RectEmpty(&group)) return;
  char *sources = transition_sources(self->moment->chart, index);
  draw_box(gui, group, ui_well, is_selected ? ui_ghost : faint_line, false);
  ui_text(gui, inset(group, gui->em / 3, 0), UI_CENTRE, colour, "%s", sources);
  free(sources);
}

// ---- States ------------------------------------------------------------------------------------

// The states that the transition under the mouse leads from have a rim, or else the selected one's.
static void draw_state(const graph_drawing *self, int state) {
  const machine_moment *moment = self->moment;
  const char *name = moment->chart->states[state];
  int shown = self->hovered >= 0 ? self->hovered : self->selected;
  bool is_current = state == moment->state;
  SDL_Color face = is_current ? ui_accent : ui_colour_number((unsigned)state), rim = face;
  if (moment->last >= 0 && state == moment->last_from && !is_current) rim = ui_good;
  if (shown >= 0 && leads_from(&moment->chart->transitions[shown], state)) rim = ui_ghost;
  SDL_Rect box = on_screen(self, self->layout->states[state]);
  draw_box(self->ui, box, face, rim, true);
  ui_text(self->ui, inset(box, self->ui->em / 3, 0), UI_CENTRE, is_current ? ui_backdrop : ui_plain,
          "%s", name);
}

void graph_draw(const graph_drawing *self) {
  const machine_chart *chart = self->moment->chart;
  draw_lines(self);
  for (int i = 0; i < chart->transition_count; i++) draw_label(self, i);
  for (int i = 0; i < chart->state_count; i++) draw_state(self, i);
}
