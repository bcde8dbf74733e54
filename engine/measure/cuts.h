// Proposing scenes for a model: from its poses' names, or else from where its motion breaks.
#ifndef ENGINE_CUTS_H
#define ENGINE_CUTS_H

#include "measure/motion.h"

typedef struct proposed_scene {
  int first, count;
  bool loop;     // it looks like one
  char name[24]; // as its poses have it, so it need not be unique; empty if they have none
} proposed_scene;

// The scenes are in order, and hold each pose once. The owner frees `scenes`.
typedef struct proposal {
  proposed_scene *scenes;
  int count;
  bool from_names;
} proposal;

// `moves` is of the same mesh.
proposal cuts_propose(const md25_mesh *mesh, const motion *moves);

// As if the poses had no names.
proposal cuts_from_motion(const motion *moves);

#endif
