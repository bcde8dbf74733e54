// Turning a classic Quake 2 player into the files of an MD2.5 folder.
//
//   source -> anatomy -> aim rig -> for each part and pose: conform, aim, write
#ifndef ENGINE_SPLIT_H
#define ENGINE_SPLIT_H

#include "bake/bundle.h"
#include "split/source.h"

// Adds the files. Returns false after reporting an error.
bool split_player(const source *player, bundle *files);

#endif
