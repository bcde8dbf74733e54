// Knows a Nexuiz or Xonotic player's scenes, whatever its files call them.
// data/layouts/player_scenes.txt lists the usual names.
#ifndef MD25_LOAD_PLAYER_SCENES_H
#define MD25_LOAD_PLAYER_SCENES_H

#include "load/folder.h"
#include "model/scene.h"

// Adds the scenes of the .animinfo beside a model, if there is one. `file` is the model's name in
// the folder.
scene_list mdi_add_animinfo(const folder *files, const char *file, scene_list scenes);

// Gives a skeletal model's scenes their usual names as aliases: by another spelling, by what
// follows a prefix that most of them have, or by their order.
scene_list mdi_alias_player_scenes(loader *load, const md25_mesh *mesh, scene_list scenes);

#endif
