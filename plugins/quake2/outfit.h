// A pose as Quake 2 can show it: pieces, each of which an entity carries. A piece is up to four
// models with one frame, one origin and one set of angles.
#ifndef QUAKE2_OUTFIT_H
#define QUAKE2_OUTFIT_H

#include "quake2.h"

#include <md25/md25.h>

typedef struct piece {
  int id; // the same from tick to tick, and unique in its outfit
  int models[Q2_MODELS_AN_ENTITY];
  int frame, skin;
  float offset[3], angles[3]; // from the player's origin, in the world's axes
} piece;

enum { MAX_PIECES = MD25_MAX_PARTS + 1 };

// The first piece is the one that would most be in its player's own way.
typedef struct outfit {
  int count;
  piece pieces[MAX_PIECES];
} outfit;

// Returns false if Quake 2 cannot show one of the parts.
bool outfit_from_pose(outfit *made, const md25_pose *pose, const char *skin);

// Adds what the game hangs on its own player, such as a flag, as the game has posed it.
void outfit_add_games_own(outfit *made, const q2_state *player);

// Turns it to face its player, from `distance` units along the player's `yaw`.
void outfit_mirror(outfit *made, float yaw, float distance);

#endif
