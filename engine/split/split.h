// Turning a classic Quake 2 player into the files of an MD2.5 folder.
//
//   source_player -> anatomy -> aim rig -> for each part and pose: waist_fit, aim, md2_files
#ifndef ENGINE_SPLIT_H
#define ENGINE_SPLIT_H

#include "bake/bundle.h"
#include "split/source_player.h"

// Adds the files. Returns false after reporting an error.
bool split_player(const source_player *player, bundle *files);

#endif
