// Tells a Quake 2 player from a monster or a prop. The game plays poses by number, so a player may
// have spare poses, too few, or any names at all.
#ifndef MD25_LOAD_QUAKE2_PLAYER_H
#define MD25_LOAD_QUAKE2_PLAYER_H

#include "load/folder.h"

#include <md25/md25.h>

enum { CLASSIC_POSES = 198 };

// `file` is the model's name in the folder.
bool mdi_is_quake2_player(const folder *files, const char *file, const md25_mesh *mesh);

#endif
