// Each state hangs from the first transition that reaches it in a search by breadth, which makes a
// forest. Its roots are the first state, the groups and any states that nothing reaches. A box's
// first child stands beside it, and the others below that.
#include "workbench/graph/grid.h"

#include "base/memory.h"

#include <SDL.h>
#include <stdlib.h>

enum { NONE = -1 };

typedef struct tree_node {
  int parent, first_child, last_child, next_sibling;
  bool is_reached;
} tree_node;

typedef struct forest {
  const machine_chart *chart;
  tree_node *nodes; // one for each box
  int *queue;       // of the states that have been reached, in order
  int reached, searched;
} forest;

static void reach(forest *self, int state, int parent) {
  if (self->nodes[state].is_reached) return;
  self->nodes[state].is_reached = true;
  self->nodes[state].parent = parent;
  self->queue[self->reached++] = state;
  if (parent == NONE) return;
  tree_node *above = &self->nodes[parent];
  *(above->first_child == NONE ? &above->first_child
                               : &self->nodes[above->last_child].next_sibling) = state;
  above->last_child = state;
}

static void search(forest *self) {
  const machine_chart *chart = self->chart;
  for (; self->searched < self->reached; self->searched++) {
    int state = self->queue[self->searched];
    for (int i = 0; i < chart->transition_count; i++) {
      if (source_box(chart, i) == state) reach(self, chart->transitions[i].to, state);
    }
  }
}

static forest grow_forest(const machine_chart *chart) {
  int boxes = chart->state_count + chart->transition_count;
  forest self = {.chart = chart,
                 .nodes = allocate((size_t)boxes, sizeof(tree_node)),
                 .queue = allocate((size_t)chart->state_count, sizeof(int))};
  for (int i = 0; i < boxes; i++) self.nodes[i] = (tree_node){NONE, NONE, NONE, NONE, false};
  reach(&self, 0, NONE);
  for (int i = 0; i < chart->transition_count; i++) {
    int source = source_box(chart, i);
    if (source >= chart->state_count) reach(&self, chart->transitions[i].to, source);
  }
  search(&self);
  for (int state = 1; state < chart->state_count; state++) {
    reach(&self, state, NONE);
    search(&self);
  }
  return self;
}

// The box after this one in a walk by depth, or NONE once its tree is done.
static int next_box(const forest *trees, int box) {
  if (trees->nodes[box].first_child != NONE) return trees->nodes[box].first_child;
  while (box != NONE && trees->nodes[box].next_sibling == NONE) box = trees->nodes[box].parent;
  return box == NONE ? NONE : trees->nodes[box].next_sibling;
}

// A chain that runs out of columns goes on in a new row.
static void place_tree(graph_grid *self, const forest *trees, int root, int most_columns) {
  for (int box = root; box != NONE; box = next_box(trees, box)) {
    int parent = trees->nodes[box].parent;
    int column = parent == NONE ? 0 : self->cells[parent].column + 1;
    bool is_beside = column > 0 && column < most_columns && trees->nodes[parent].first_child == box;
    if (!is_beside) self->row_count++;
    self->cells[box] = (graph_cell){column % most_columns, self->row_count - 1};
    self->column_count = SDL_max(self->column_count, self->cells[box].column + 1);
  }
}

graph_grid graph_grid_make(const machine_chart *chart, int most_columns) {
  int boxes = chart->state_count + chart->transition_count;
  graph_grid self = {.cells = allocate((size_t)boxes, sizeof(graph_cell))};
  for (int i = 0; i < boxes; i++) self.cells[i] = (graph_cell){NONE, NONE};
  forest trees = grow_forest(chart);
  place_tree(&self, &trees, 0, most_columns);
  for (int i = 0; i < chart->transition_count; i++) {
    int source = source_box(chart, i);
    if (source >= chart->state_count) place_tree(&self, &trees, source, most_columns);
  }
  for (int state = 1; state < chart->state_count; state++) {
    if (trees.nodes[state].parent == NONE) place_tree(&self, &trees, state, most_columns);
  }
  free(trees.nodes);
  free(trees.queue);
  return self;
}
