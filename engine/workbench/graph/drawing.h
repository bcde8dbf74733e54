// Draws a machine's graph, as it stood at one moment.
#ifndef ENGINE_GRAPH_DRAWING_H
#define ENGINE_GRAPH_DRAWING_H

#include "workbench/graph/layout.h"
#include "workbench/ui/ui.h"

typedef struct graph_drawing {
  ui *ui;
  const graph_layout *layout;
  const machine_moment *moment;
  SDL_Point origin;      // of the layout, in the window
  int selected, hovered; // transitions, or -1
} graph_drawing;

void graph_draw(const graph_drawing *self);

// Green for the last transition taken, red for one whose event was dropped, and so on.
SDL_Color transition_colour(const machine_moment *moment, int index);

#endif
