// The scenes of a player's legs and of its whole body: from clips where there are any, and
// otherwise made.
#ifndef ENGINE_LEG_MOVES_H
#define ENGINE_LEG_MOVES_H

#include "bake/clips/clips.h"

// Adds them to a list, "stand" first. Returns false after reporting an error.
bool leg_moves_add(move_list *moves, const rig *body, clip_library *clips, recipe *choices);

// Adds a whole scene for each name in the recipe's key "scenes". Call it last, since a name may not
// be one that the list has. Returns false after reporting an error.
bool extra_moves_add(move_list *moves, clip_library *clips, recipe *choices);

#endif
