// Small MD3 files and Quake 3 players, made to order.
#ifndef TEST_QUAKE3_H
#define TEST_QUAKE3_H

#include "models.h"

enum { MD3_VERTICES = 5 }; // in each surface

// A coordinate of the model that make_md3 gives, in 64ths of a unit. Y spans nearly all 16 bits.
int md3_coordinate(int pose, int vertex, int axis);

// `surfaces` is like "name=shader name=shader", and `tags` is names between spaces. Tag N is at
// (pose, N, 10), turned 90 degrees to the left if it is named "turned", with axes of length 3.
// Vertex N's normal is N eighths of a turn round from +X, and level.
blob make_md3(int poses, const char *surfaces, const char *tags);

// A player's animation.cfg. Row N starts at pose 4N, and has 4 poses at 10 a second.
const char *plain_animation_cfg(void);

// With that, a default and a red skin, and guns on the search path.
void put_quake3_player(const char *folder);

#endif
