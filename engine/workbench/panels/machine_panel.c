// The rules' machines at the moment under the timeline's cursor: one as a graph below the viewport,
// with why its selected transition was or was not taken, and as a list beside the inspector.
#include "workbench/panels/panel.h"

#include "workbench/graph/drawing.h"
#include "workbench/graph/wording.h"

#include <stdlib.h>

enum { REASON_ROWS = 3 };

typedef enum graph_size { GRAPH_USUAL, GRAPH_LARGE, GRAPH_HIDDEN } graph_size;

typedef struct machine_view {
  int tab;
  graph_size size;
  bool is_folded; // only the bar was drawn in the last frame
  int selected;   // a transition, from 1; 0 if there is none
  int listed;     // the same, for the row that the mouse was on in the last frame

  graph_layout layout;
  uint64_t serial; // of the chart that it is for
  int em, width;   // that it was made for

  SDL_Point scroll, scroll_at_press;
  SDL_Rect room; // that the graph had in the last frame
  int followed;  // the state that was last scrolled into sight, from 1
  bool reveal;   // the selection is to be scrolled into sight
  int reason_scroll;
} machine_view;

static const machine_list *shown_machines(const panel *self) {
  static const machine_list none;
  const history_tick *shown = live_session_shown_tick(self->live);
  return shown ? &shown->machines : &none;
}

// NULL if the rules have no machine. A reload may have removed the tab, or the selection.
static const machine_moment *shown_machine(const panel *self) {
  machine_view *view = self->state;
  const machine_list *machines = shown_machines(self);
  if (machines->count == 0) return NULL;
  view->tab = SDL_min(view->tab, machines->count - 1);
  const machine_moment *moment = machines->items[view->tab];
  if (view->selected > moment->chart->transition_count) view->selected = 0;
  if (view->listed > moment->chart->transition_count) view->listed = 0;
  return moment;
}

static void select_transition(machine_view *view, int index) {
  view->selected = view->selected == index + 1 ? 0 : index + 1;
  view->reason_scroll = 0;
}

// The graph is folded if it is hidden, or if the window has little room.
static void unfold(machine_view *view) {
  if (view->is_folded) view->size = view->size == GRAPH_HIDDEN ? GRAPH_USUAL : GRAPH_LARGE;
}

// ---- The bar -----------------------------------------------------------------------------------

// Goes to the next tick, in a direction, that took a transition or dropped an event.
static void seek_change(live_session *live, const char *machine, int direction) {
  const history *past = &live->current->history;
  ptrdiff_t i = live_session_shown_tick(live) - past->ticks + direction;
  for (; i >= 0 && i < past->count; i += direction) {
    const machine_moment *moment = machine_list_find(&past->ticks[i].machines, machine);
    if (!moment || !machine_is_eventful(moment)) continue;
    live_session_seek(live, past->ticks[i].time);
    return;
  }
}

static bool last_button(ui *gui, SDL_Rect *bar, const char *label, bool lit) {
  SDL_Rect area = cut_right(bar, ui_width(gui, label) + gui->em);
  cut_right(bar, gui->em / 3);
  return ui_button(gui, area, "", label, lit);
}

static void draw_tabs(const panel *self, SDL_Rect bar) {
  ui *gui = self->ui;
  machine_view *view = self->state;
  const machine_list *machines = shown_machines(self);
  int gap = gui->em / 3, share = bar.w / machines->count - gap;
  for (int i = 0; i < machines->count; i++) {
    const char *name = machines->items[i]->chart->name;
    int width = ui_width(gui, name) + gui->em;
    if (ui_button(gui, cut_left(&bar, SDL_min(width, share)), "", name, i == view->tab)) {
      view->tab = i;
      view->selected = view->followed = 0;
      unfold(view);
    }
    cut_left(&bar, gap);
  }
}

static void draw_bar(const panel *self, SDL_Rect bar, const machine_moment *moment) {
  ui *gui = self->ui;
  machine_view *view = self->state;
  if (last_button(gui, &bar, "Hide", view->size == GRAPH_HIDDEN))
    view->size = view->size == GRAPH_HIDDEN ? GRAPH_USUAL : GRAPH_HIDDEN;
  if (last_button(gui, &bar, "Larger", view->size == GRAPH_LARGE))
    view->size = view->size == GRAPH_LARGE ? GRAPH_USUAL : GRAPH_LARGE;
  if (bar.w > 30 * gui->em) {
    if (last_button(gui, &bar, "Next change", false))
      seek_change(self->live, moment->chart->name, 1);
    if (last_button(gui, &bar, "Previous change", false))
      seek_change(self->live, moment->chart->name, -1);
    ui_text(gui, cut_left(&bar, ui_width(gui, "MACHINE") + gui->em), UI_LEFT, ui_dim, "MACHINE");
  }
  draw_tabs(self, bar);
}

// ---- The graph ---------------------------------------------------------------------------------

static int measure(void *gui, const char *text) {
  return ui_width(gui, text);
}

static void update_layout(machine_view *view, ui *gui, const machine_chart *chart, int width) {
  if (view->serial == chart->serial && view->em == gui->em && view->width == width) return;
  graph_layout_free(&view->layout);
  view->layout = graph_layout_make(chart, &(graph_metrics){gui->em, width, measure, gui});
  view->serial = chart->serial;
  view->em = gui->em;
  view->width = width;
}

static void scroll_to(machine_view *view, SDL_Rect wanted, SDL_Rect room) {
  SDL_Point *scroll = &view->scroll;
  wanted = inset(wanted, -view->em, -view->em);
  scroll->x = SDL_min(SDL_max(scroll->x, wanted.x + wanted.w - room.w), wanted.x);
  scroll->y = SDL_min(SDL_max(scroll->y, wanted.y + wanted.h - room.h), wanted.y);
}

// The view follows the current state, except while a transition is selected.
static void scroll_graph(machine_view *view, const ui *gui, SDL_Rect room,
                         const machine_moment *moment) {
  const ui_mouse *mouse = &gui->mouse;
  SDL_Point *scroll = &view->scroll, size = view->layout.size;
  if (ui_pressed(gui, room)) view->scroll_at_press = *scroll;
  if (ui_held(gui, room) && mouse->dragged) {
    scroll->x = view->scroll_at_press.x + mouse->pressed_at.x - mouse->at.x;
    scroll->y = view->scroll_at_press.y + mouse->pressed_at.y - mouse->at.y;
  }
  if (ui_hovered(gui, room)) scroll->y -= 3 * gui->row * mouse->wheel;
  bool is_resized = !SDL_RectEquals(&room, &view->room);
  if (moment->state >= 0 && (is_resized || view->followed != moment->state + 1) && !view->selected)
    scroll_to(view, view->layout.states[moment->state], room);
  if ((is_resized || view->reveal) && view->selected)
    scroll_to(view, view->layout.edges[view->selected - 1].label, room);
  view->followed = moment->state + 1;
  view->reveal = false;
  view->room = room;
  scroll->x = SDL_clamp(scroll->x, 0, SDL_max(size.x - room.w, 0));
  scroll->y = SDL_clamp(scroll->y, 0, SDL_max(size.y - room.h, 0));
}

static void draw_scroll_bars(const machine_view *view, const ui *gui, SDL_Rect room) {
  SDL_Point size = view->layout.size;
  int width = gui->em / 4;
  if (size.y > room.h) {
    int y = room.y + (int)((int64_t)view->scroll.y * room.h / size.y);
    ui_fill(gui, (SDL_Rect){room.x + room.w, y, width, room.h * room.h / size.y + 1}, ui_dim);
  }
  if (size.x > room.w) {
    int x = room.x + (int)((int64_t)view->scroll.x * room.w / size.x);
    ui_fill(gui, (SDL_Rect){x, room.y + room.h - width, room.w * room.w / size.x + 1, width},
            ui_dim);
  }
}

static int pick(const graph_drawing *graph, SDL_Point at) {
  SDL_Point inside = {at.x - graph->origin.x, at.y - graph->origin.y};
  return graph_layout_pick(graph->layout, graph->moment->chart, inside, graph->ui->em / 2);
}

static void draw_graph(machine_view *view, ui *gui, SDL_Rect area, const machine_moment *moment) {
  const ui_mouse *mouse = &gui->mouse;
  SDL_Rect outer_clip = gui->clip, room = inset(area, gui->em / 2, 0);
  ui_fill(gui, area, ui_well);
  ui_clip(gui, area);
  update_layout(view, gui, moment->chart, room.w);
  scroll_graph(view, gui, room, moment);
  SDL_Point origin = {room.x + SDL_max(room.w - view->layout.size.x, 0) / 2 - view->scroll.x,
                      room.y + SDL_max(room.h - view->layout.size.y, 0) / 2 - view->scroll.y};
  graph_drawing graph = {gui, &view->layout, moment, origin, .hovered = view->listed - 1};
  if (ui_hovered(gui, area)) graph.hovered = pick(&graph, mouse->at);
  if (ui_held(gui, area) && mouse->released && !mouse->dragged)
    select_transition(view, pick(&graph, mouse->pressed_at));
  graph.selected = view->selected - 1;
  graph_draw(&graph);
  draw_scroll_bars(view, gui, room);
  ui_clip(gui, outer_clip);
}

// ---- The reason --------------------------------------------------------------------------------

// With nothing selected: the transition that the tick took, or the one that came nearest to taking
// an event that it dropped; or -1.
static int transition_of_note(const machine_moment *moment) {
  int best = -1;
  for (int i = 0; i < moment->chart->transition_count; i++) {
    const md25_decision *decision = &moment->decisions[i];
    if (decision->dropped && (best < 0 || decision->verdict > moment->decisions[best].verdict))
      best = i;
  }
  return best >= 0 ? best : moment->taken;
}

static void list_reason(column *rows, const machine_moment *moment, int index) {
  ui *gui = rows->ui;
  const machine_chart *chart = moment->chart;
  char *title = transition_title(chart, index), *terms = transition_terms(chart, index);
  char *place = transition_place(chart, index), *reason = transition_reason(moment, index);
  SDL_Rect row = column_row(rows);
  ui_text(gui, cut_right(&row, ui_width(gui, place)), UI_RIGHT, ui_accent, "%s", place);
  ui_text(gui, cut_left(&row, ui_width(gui, title) + gui->em), UI_LEFT, ui_ghost, "%s", title);
  ui_text(gui, row, UI_LEFT, ui_dim, "%s", terms);
  const md25_decision *decision = &moment->decisions[index];
  SDL_Color colour = decision->dropped ? ui_bad : ui_plain;
  column_paragraph(rows, 0, 0, decision->verdict == MD25_TAKEN ? ui_good : colour, reason);
  free(title);
  free(terms);
  free(place);
  free(reason);
}

static void list_hint(column *rows, const machine_moment *moment) {
  SDL_Rect row = column_row(rows);
  if (moment->state >= 0) {
    ui_text(rows->ui, row, UI_LEFT, ui_plain, "In %s since %.2f s.",
            moment->chart->states[moment->state], moment->since);
  }
  column_paragraph(rows, 0, 0, ui_dim,
                   "Click a transition to see why it was or was not taken. Click the machine's "
                   "lane below to land on a change, or on a dropped event, which is red.");
}

static void draw_reason(const panel *self, SDL_Rect area, const machine_moment *moment) {
  machine_view *view = self->state;
  int index = view->selected - 1;
  if (index < 0 && !live_session_is_live(self->live)) index = transition_of_note(moment);
  column rows = column_begin(self->ui, area, &view->reason_scroll);
  rows.height = self->ui->em / 4;
  if (index >= 0) {
    list_reason(&rows, moment, index);
  } else {
    list_hint(&rows, moment);
  }
  rows.height -= self->ui->em / 2; // there is no room to spare for a margin below
  column_end(&rows);
}

// ---- The panel ---------------------------------------------------------------------------------

static int bar_height(const ui *gui) {
  return gui->row + gui->em / 2;
}

static int reason_height(const ui *gui) {
  return REASON_ROWS * gui->row + gui->em / 4;
}

// The character keeps half the room. Where that is little, only the bar shows until more is asked
// for.
static int height(const panel *self, int room) {
  const machine_view *view = self->state;
  const ui *gui = self->ui;
  if (!shown_machine(self)) return 0;
  if (view->size == GRAPH_LARGE) return room - 3 * gui->row;
  if (view->size == GRAPH_HIDDEN || room < 30 * gui->em) return bar_height(gui);
  int wanted = bar_height(gui) + view->layout.size.y + gui->em / 2 + reason_height(gui);
  return SDL_min(wanted, room / 2);
}

static void draw(const panel *self, SDL_Rect area) {
  ui *gui = self->ui;
  machine_view *view = self->state;
  const machine_moment *moment = shown_machine(self);
  if (!moment) return;
  ui_fill(gui, area, ui_surface);
  draw_bar(self, inset(cut_top(&area, bar_height(gui)), gui->em * 3 / 4, gui->em / 4), moment);
  moment = shown_machine(self); // the bar may have changed the tab or the time
  view->is_folded = area.h <= reason_height(gui);
  if (!moment || view->is_folded) return;
  bool has_spare_room = area.h >= view->layout.size.y + reason_height(gui);
  if (has_spare_room || view->selected || !live_session_is_live(self->live))
    draw_reason(self, cut_bottom(&area, reason_height(gui)), moment);
  draw_graph(view, gui, area, moment);
}

static void list_transition(machine_view *view, column *rows, const machine_moment *moment,
                            int index) {
  ui *gui = rows->ui;
  SDL_Rect row = column_row(rows);
  if (ui_hovered(gui, row)) view->listed = index + 1;
  if (ui_pressed(gui, row)) {
    select_transition(view, index);
    view->reveal = true;
    unfold(view);
  }
  bool is_selected = view->selected == index + 1;
  if (is_selected || view->listed == index + 1) ui_fill(gui, row, ui_raised);
  char *title = transition_title(moment->chart, index);
  char *verdict = transition_verdict(moment, index);
  SDL_Color colour = transition_colour(moment, index);
  ui_text(gui, cut_right(&row, 7 * gui->em), UI_RIGHT, colour, "%s", verdict);
  ui_text(gui, row, UI_LEFT, is_selected ? ui_ghost : colour, "%s", title);
  free(title);
  free(verdict);
}

static void list(const panel *self, column *rows) {
  machine_view *view = self->state;
  const machine_moment *moment = shown_machine(self);
  view->listed = 0;
  if (!moment) {
    bool is_remote = self->live->current->session.client;
    ui_text(self->ui, column_heading(rows, "MACHINES"), UI_RIGHT, ui_dim, "%s",
            is_remote ? "they run on the server" : "these rules have none");
    return;
  }
  ui_text(self->ui, column_heading(rows, "TRANSITIONS"), UI_RIGHT, ui_dim, "in this tick");
  for (int i = 0; i < moment->chart->transition_count; i++) list_transition(view, rows, moment, i);
}

// The size stays, so that the window does not jump at a reload.
static void close_panel(const panel *self) {
  machine_view *view = self->state;
  SDL_Point size = view->layout.size;
  graph_layout_free(&view->layout);
  view->layout.size = size;
  view->serial = 0;
}

const panel_type machine_panel = {
    .state_size = sizeof(machine_view),
    .sections = {{DOCK_CENTRE, .draw = draw, .height = height}, {DOCK_RIGHT, .list = list}},
    .close = close_panel,
};
