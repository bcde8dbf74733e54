// Tells an actor what the game's player, or corpse, is doing.
#ifndef QUAKE2_INPUTS_H
#define QUAKE2_INPUTS_H

#include "quake2.h"

#include <md25/md25.h>

// What the last tick showed, since an event is a change. It starts zeroed.
typedef struct last_seen {
  bool alive, dead;
  bool flinched_left;
  int frame, weapon_frame;
} last_seen;

bool inputs_is_dead(const q2_entity *entity);

void inputs_set(md25_actor actor, const q2_entity *entity, last_seen *last, double now);

#endif
