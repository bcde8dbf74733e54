// Knows Quake's player and monsters as the game does: by the file's name, whatever the poses are
// called. data/layouts/quake1.txt lists them.
#ifndef MD25_LOAD_QUAKE1_CAST_H
#define MD25_LOAD_QUAKE1_CAST_H

#include "model/scene.h"

// Whether a model has the name and about the count of poses of one of them.
bool mdi_is_in_quake1_cast(loader *load, const md25_mesh *mesh);

// The scenes that were guessed from a model's pose names, and after them any others that Quake
// plays on a model of its name and count of poses.
scene_list mdi_add_quake1_scenes(loader *load, const md25_mesh *mesh, scene_list guessed);

#endif
