// Places a machine's states and transitions so that nothing overlaps. It needs no window.
//
// Boxes stand in a grid, and chains of states read from left to right. A transition from one state
// leaves that state's right side under its label. One from several, or from any, leaves a box of
// its own that stands for them. Lines run between the rows and the columns, and only those that
// lead to the same state ever join.
#ifndef ENGINE_GRAPH_LAYOUT_H
#define ENGINE_GRAPH_LAYOUT_H

#include "session/machine_history.h"

#include <SDL.h>

// All sizes are in pixels.
typedef struct graph_metrics {
  int em;    // the size of the font
  int width; // to keep within, by breaking long chains, if that is enough
  int (*measure)(void *user, const char *text);
  void *user;
} graph_metrics;

typedef struct graph_edge {
  SDL_Rect group; // the box that stands for its sources; empty if it has just one
  SDL_Rect label;
  SDL_Point points[5]; // from its source's side to its target's
  int point_count;
} graph_edge;

// A zeroed one is empty.
typedef struct graph_layout {
  SDL_Rect *states;
  graph_edge *edges; // one for each transition
  SDL_Point size;
} graph_layout;

graph_layout graph_layout_make(const machine_chart *chart, const graph_metrics *metrics);
void graph_layout_free(graph_layout *self);

// The transition whose label or group is at a point, or else whose line is nearest and within
// `reach`; or -1.
int graph_layout_pick(const graph_layout *self, const machine_chart *chart, SDL_Point at,
                      int reach);

#endif
