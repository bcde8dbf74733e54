// Files that add to a sidecar or to character.lua, so that several mods can each bring their own.
#ifndef MD25_LOAD_ADDITIONS_H
#define MD25_LOAD_ADDITIONS_H

#include "load/description/plan.h"
#include "load/folder.h"
#include "model/scene.h"

// Reads each character.NAME.lua of a folder into what its character.lua says, which may be nothing.
// Returns the path of the last one, or NULL.
const char *mdi_add_descriptions(const folder *files, description *to);

// A model's scenes, once each MODEL.NAME.framegroups beside it has been added to them.
scene_list mdi_add_scenes(loader *load, const md25_mesh *mesh, scene_list plain);

#endif
