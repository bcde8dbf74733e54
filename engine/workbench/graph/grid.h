// The first step of laying out a machine: a cell of a grid for each box.
#ifndef ENGINE_GRAPH_GRID_H
#define ENGINE_GRAPH_GRID_H

#include "session/machine_history.h"

// The boxes are the states, and then a group for each transition, which is used only if the
// transition does not have exactly one source.
typedef struct graph_cell {
  int column, row; // -1 for a group that is not used
} graph_cell;

typedef struct graph_grid {
  graph_cell *cells; // one for each box; the caller frees it
  int column_count, row_count;
} graph_grid;

// `most_columns` is at least 2.
graph_grid graph_grid_make(const machine_chart *chart, int most_columns);

// The box that a transition leaves.
static inline int source_box(const machine_chart *chart, int index) {
  const md25_transition *t = &chart->transitions[index];
  return t->from_count == 1 ? t->from[0] : chart->state_count + index;
}

#endif
