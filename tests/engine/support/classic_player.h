// Models made from a real Quake 2 player as a test runs: a gun for it, and altered copies.
#ifndef TEST_CLASSIC_PLAYER_H
#define TEST_CLASSIC_PLAYER_H

#include "support/mannequin.h"

enum { GUN_LENGTH = 18 };

// A square rod in the hand that is furthest forward in pose 46, where it points straight ahead.
// In the others it turns with the forearm.
void write_gun(const char *path, const char *player, int poses, const char *skin);

// The vertex of that hand.
int gun_hand(const md25_mesh *player);

typedef struct alteration {
  bool (*drops)(vec3s centre);   // whether to leave out a triangle, by its place in pose 0
  bool (*loosens)(vec3s centre); // whether to part it from the rest, by a hair's breadth
  bool glides;                   // the run is pose 0 throughout
  vec3s (*reshapes)(vec3s at);   // where to put a vertex, in every pose
} alteration;

void write_altered(const char *path, const char *player, alteration how);

#endif
