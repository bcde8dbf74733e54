// A transition goes straight across if its target is beside it. Any other goes up or down a track
// in the channel to the right of its column, along a track in the channel above its target's row,
// and down into the target. All that lead to one state share their tracks.
#include "workbench/graph/layout.h"

#include "base/memory.h"
#include "workbench/graph/grid.h"
#include "workbench/graph/wording.h"

#include <limits.h>
#include <stdlib.h>

enum { MOST_COLUMNS = 8, LONGEST_TEXT = 10 }; // the second is in sizes of the font

// The stretch of a channel that the lines to one state take up.
typedef struct span {
  int channel, state;
  int low, high; // inclusive; empty if `low` is the greater
  int track;     // from 0, within the channel
} span;

typedef struct placer {
  const machine_chart *chart;
  const graph_metrics *metrics;
  graph_layout *into;
  graph_grid grid;
  int line, gap;   // the height of a line of text, and the distance between tracks
  int *exit_of;    // for each transition: how many others leave its box above it
  bool *is_direct; // for each transition: it goes straight across
  span *across;    // for each state: above its row
  span *upright;   // for each state and column: to the right of the column
} placer;

static SDL_Rect *rect_of(const placer *self, int box) {
  int states = self->chart->state_count;
  return box < states ? &self->into->states[box] : &self->into->edges[box - states].group;
}

static graph_cell source_cell(const placer *self, int index) {
  return self->grid.cells[source_box(self->chart, index)];
}

static span *upright_of(const placer *self, int index) {
  int state = self->chart->transitions[index].to;
  return &self->upright[state * self->grid.column_count + source_cell(self, index).column];
}

// ---- Sizes -------------------------------------------------------------------------------------

static int width_of(const placer *self, const char *text) {
  const graph_metrics *metrics = self->metrics;
  int width = metrics->measure(metrics->user, text);
  return SDL_min(width, LONGEST_TEXT * metrics->em);
}

static bool is_beside(const placer *self, int index) {
  graph_cell from = source_cell(self, index);
  graph_cell to = self->grid.cells[self->chart->transitions[index].to];
  return to.row == from.row && to.column == from.column + 1;
}

// A box has a line for each transition that leaves it. The one that goes straight across is first.
static void size_boxes(const placer *self) {
  const machine_chart *chart = self->chart;
  int em = self->metrics->em;
  for (int i = 0; i < chart->state_count; i++)
    self->into->states[i].w = width_of(self, chart->states[i]) + em;
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < chart->transition_count; i++) {
      SDL_Rect *source = rect_of(self, source_box(chart, i));
      if (round == 0) self->is_direct[i] = source->h == 0 && is_beside(self, i);
      if (self->is_direct[i] != (round == 0)) continue;
      self->exit_of[i] = source->h / self->line;
      source->h += self->line;
    }
  }
  for (int i = 0; i < chart->state_count; i++)
    self->into->states[i].h = SDL_max(self->into->states[i].h, self->line);
}

static void size_edge(const placer *self, int index) {
  graph_edge *edge = &self->into->edges[index];
  char *label = transition_label(self->chart, index);
  char *sources = transition_sources(self->chart, index);
  edge->label.w = width_of(self, label) + self->metrics->em / 2;
  edge->label.h = self->line;
  if (edge->group.h > 0) edge->group.w = width_of(self, sources) + self->metrics->em;
  free(label);
  free(sources);
}

// ---- Tracks ------------------------------------------------------------------------------------

static span *empty_spans(int count) {
  span *spans = allocate((size_t)count, sizeof *spans);
  for (int i = 0; i < count; i++) spans[i] = (span){.low = INT_MAX, .high = INT_MIN};
  return spans;
}

static void cover(span *self, int channel, int state, int a, int b) {
  *self = (span){channel, state, SDL_min(self->low, SDL_min(a, b)),
                 SDL_max(self->high, SDL_max(a, b)), 0};
}

static int compare_spans(const void *left, const void *right) {
  const span *a = *(span *const *)left, *b = *(span *const *)right;
  return a->low != b->low ? a->low - b->low : a->state - b->state;
}

// Gives each span of a channel the first track that is clear by more than `margin`. Returns how
// many tracks that takes.
static int assign_tracks(span *spans, int count, int channel, int margin) {
  span **sorted = allocate((size_t)count, sizeof(span *));
  int *ends = allocate((size_t)count, sizeof *ends), used = 0, tracks = 0;
  for (span *s = spans; s < spans + count; s++) {
    if (s->low <= s->high && s->channel == channel) sorted[used++] = s;
  }
  qsort(sorted, (size_t)used, sizeof(span *), compare_spans);
  for (int i = 0; i < used; i++) {
    span *s = sorted[i];
    while (s->track < tracks && ends[s->track] + margin >= s->low) s->track++;
    ends[s->track] = s->high;
    tracks = SDL_max(tracks, s->track + 1);
  }
  free(sorted);
  free(ends);
  return tracks;
}

// ---- Rows and columns --------------------------------------------------------------------------

static int box_count(const placer *self) {
  return self->chart->state_count + self->chart->transition_count;
}

// Along a row, column N counts as 2N, and the channel to its right as 2N + 1.
static void place_rows(const placer *self) {
  const machine_chart *chart = self->chart;
  for (int i = 0; i < chart->transition_count; i++) {
    int state = chart->transitions[i].to;
    graph_cell to = self->grid.cells[state];
    if (!self->is_direct[i])
      cover(&self->across[state], to.row, state, 2 * source_cell(self, i).column + 1,
            2 * to.column);
  }
  int y = 0;
  for (int row = 0; row < self->grid.row_count; row++) {
    int tracks = assign_tracks(self->across, chart->state_count, row, 0), height = 0;
    y += (tracks > 0 ? tracks + 2 : 1) * self->gap;
    for (int box = 0; box < box_count(self); box++) {
      if (self->grid.cells[box].row != row) continue;
      rect_of(self, box)->y = y;
      height = SDL_max(height, rect_of(self, box)->h);
    }
    y += height;
  }
  self->into->size.y = y + self->gap;
}

static int exit_height(const placer *self, int index) {
  const SDL_Rect *source = rect_of(self, source_box(self->chart, index));
  return source->y + self->exit_of[index] * self->line + self->line / 2;
}

static int entry_height(const placer *self, int state) {
  return self->into->states[state].y - (self->across[state].track + 2) * self->gap;
}

// Returns where the column's labels end.
static int place_column(const placer *self, int column, int x) {
  int widest = 0, end = x;
  for (int box = 0; box < box_count(self); box++) {
    if (self->grid.cells[box].column == column) widest = SDL_max(widest, rect_of(self, box)->w);
  }
  for (int box = 0; box < box_count(self); box++) {
    if (self->grid.cells[box].column != column) continue;
    rect_of(self, box)->x = x;
    rect_of(self, box)->w = widest;
    end = x + widest;
  }
  for (int i = 0; i < self->chart->transition_count; i++) {
    if (source_cell(self, i).column != column) continue;
    SDL_Rect *label = &self->into->edges[i].label;
    label->x = x + widest + self->gap;
    label->y = exit_height(self, i) - self->line / 2;
    end = SDL_max(end, label->x + label->w);
  }
  return end;
}

// `channel` is where the first track to the right of its column stands.
static void route(const placer *self, int index, int channel) {
  int state = self->chart->transitions[index].to, y = exit_height(self, index);
  const SDL_Rect *from = rect_of(self, source_box(self->chart, index)), *to = rect_of(self, state);
  graph_edge *edge = &self->into->edges[index];
  SDL_Point *next = edge->points;
  *next++ = (SDL_Point){from->x + from->w, y};
  if (self->is_direct[index]) {
    *next++ = (SDL_Point){to->x, y};
  } else {
    int x = channel + upright_of(self, index)->track * self->gap, middle = to->x + to->w / 2;
    *next++ = (SDL_Point){x, y};
    *next++ = (SDL_Point){x, entry_height(self, state)};
    *next++ = (SDL_Point){middle, entry_height(self, state)};
    *next++ = (SDL_Point){middle, to->y};
  }
  edge->point_count = (int)(next - edge->points);
}

static void place_columns(const placer *self) {
  const machine_chart *chart = self->chart;
  int columns = self->grid.column_count, channels[MOST_COLUMNS] = {0}, x = 0;
  for (int i = 0; i < chart->transition_count; i++) {
    int state = chart->transitions[i].to;
    if (self->is_direct[i]) continue;
    cover(upright_of(self, i), source_cell(self, i).column, state, exit_height(self, i),
          entry_height(self, state));
  }
  for (int column = 0; column < columns; column++) {
    int tracks = assign_tracks(self->upright, chart->state_count * columns, column, self->gap);
    channels[column] = place_column(self, column, x) + self->gap;
    self->into->size.x = channels[column] + tracks * self->gap;
    x = self->into->size.x + self->gap;
  }
  for (int i = 0; i < chart->transition_count; i++)
    route(self, i, channels[source_cell(self, i).column]);
}

// ---- The whole ---------------------------------------------------------------------------------

static graph_layout lay_out(const machine_chart *chart, const graph_metrics *metrics, int columns) {
  size_t transitions = (size_t)chart->transition_count;
  graph_layout layout = {.states = allocate((size_t)chart->state_count, sizeof(SDL_Rect)),
                         .edges = allocate(transitions, sizeof(graph_edge))};
  placer self = {.chart = chart,
                 .metrics = metrics,
                 .into = &layout,
                 .grid = graph_grid_make(chart, columns),
                 .line = metrics->em * 3 / 2,
                 .gap = SDL_max(metrics->em * 2 / 5, 2),
                 .exit_of = allocate(transitions, sizeof(int)),
                 .is_direct = allocate(transitions, sizeof(bool)),
                 .across = empty_spans(chart->state_count),
                 .upright = empty_spans(chart->state_count * columns)};
  size_boxes(&self);
  for (int i = 0; i < chart->transition_count; i++) size_edge(&self, i);
  place_rows(&self);
  place_columns(&self);
  free(self.grid.cells);
  free(self.exit_of);
  free(self.is_direct);
  free(self.across);
  free(self.upright);
  return layout;
}

graph_layout graph_layout_make(const machine_chart *chart, const graph_metrics *metrics) {
  for (int columns = MOST_COLUMNS;; columns--) {
    graph_layout layout = lay_out(chart, metrics, columns);
    if (layout.size.x <= metrics->width || columns == 2) return layout;
    graph_layout_free(&layout);
  }
}

void graph_layout_free(graph_layout *self) {
  free(self->states);
  free(self->edges);
  *self = (graph_layout){0};
}

// Each stretch of a line is level or upright.
static int distance_to(const graph_edge *edge, SDL_Point at) {
  if (SDL_PointInRect(&at, &edge->label) || SDL_PointInRect(&at, &edge->group)) return -1;
  int least = INT_MAX;
  for (const SDL_Point *a = edge->points, *b = a + 1; b < edge->points + edge->point_count;
       a = b++) {
    int x = SDL_clamp(at.x, SDL_min(a->x, b->x), SDL_max(a->x, b->x));
    int y = SDL_clamp(at.y, SDL_min(a->y, b->y), SDL_max(a->y, b->y));
    least = SDL_min(least, abs(at.x - x) + abs(at.y - y));
  }
  return least;
}

int graph_layout_pick(const graph_layout *self, const machine_chart *chart, SDL_Point at,
                      int reach) {
  int nearest = -1;
  for (int i = 0; i < chart->transition_count; i++) {
    int distance = distance_to(&self->edges[i], at);
    if (distance > reach) continue;
    nearest = i;
    reach = distance - 1;
  }
  return nearest;
}
