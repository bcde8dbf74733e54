// Draws the players that a scene has held back: each as the character, or else as the game would.
#ifndef QUAKE3_DRAWING_H
#define QUAKE3_DRAWING_H

#include "players.h"
#include "scene.h"
#include "skins.h"
#include "triangles.h"

typedef struct drawing {
  running_mod *mod;
  skins skins;
  double time; // of the frame, in seconds

  int max_polygons, max_vertices; // that the renderer takes in a frame
  int polygons, vertices;         // that this frame has had, the real module's included
  int surfaces;                   // of MAX_FRAME_TRIANGLES
  bool ran_out;                   // which is said only once

  int characters, stock_players; // in the latest frame, for the command `md25`

  md25_pose pose;
  triangles triangles;
} drawing;

// `self` must be zeroed. Returns false, after printing why, if the engine lacks md25's shaders.
bool drawing_start(drawing *self, running_mod *mod, const char *folder);
void drawing_stop(drawing *self);

void drawing_begin_frame(drawing *self, double time);
void drawing_count_polygons(drawing *self, int count, int vertices_each);

// Adds every player of the scene to the engine's.
void drawing_add_players(drawing *self, const scene *held, const players *known,
                         const q3_view *view);

#endif
