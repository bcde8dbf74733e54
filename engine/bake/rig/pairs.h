// Finding which branches of a skeleton are its legs and its arms. Each is a pair: two branches of
// one node that are alike. The character must be upright, and may face any way.
#ifndef ENGINE_RIG_PAIRS_H
#define ENGINE_RIG_PAIRS_H

#include "bake/rig/build.h"

typedef struct branch_pair {
  int tops[2]; // in no order. One may be a collar bone, or some other bone before the limb
  float score; // above 0 if there is a pair
} branch_pair;

branch_pair find_legs(const build *body);
branch_pair find_arms(const build *body, const branch_pair *legs);

// Whether it has six legs or more, or stands on a second pair well before or behind the first.
bool has_more_legs(const build *body, const branch_pair *legs);

#endif
