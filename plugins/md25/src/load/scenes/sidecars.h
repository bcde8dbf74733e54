// Finds a model's scenes: in its sidecar, in a stock one, or in the names of its poses; and then
// in the files that add to those.
#ifndef MD25_LOAD_SIDECARS_H
#define MD25_LOAD_SIDECARS_H

#include "load/folder.h"
#include "model/character.h"

// `file` is the model's name in the folder.
scene_list mdi_load_scenes(const folder *files, const char *file, const md25_mesh *mesh,
                           bool rigid);

#define CLASSIC_SIDECAR "players/classic/tris.md2.framegroups"

// A Quake 2 player's scenes. One with too few poses has those that start within them.
scene_list mdi_classic_scenes(loader *load, const md25_mesh *mesh);

#endif
