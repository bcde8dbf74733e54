// A part's own share of its placement: its rest from character.lua, and the fields that rules set.
#ifndef MD25_POSE_PART_PLACEMENT_H
#define MD25_POSE_PART_PLACEMENT_H

#include "pose/part_fields.h"

static inline bool is_turned(const part_state *state) {
  return state->yaw != 0 || state->pitch != 0 || state->roll != 0;
}

// Whether anything but a turn about its origin places the part.
static inline bool is_moved(const part *p, const part_state *state) {
  return p->rest || state->x != 0 || state->y != 0 || state->z != 0 || state->scale != 1;
}

// Where a part lies in the space that it hangs from. It takes its rest's angles and both scales
// about its pivot, then `turn` about the same point, and then both offsets.
transform mdi_own_placement(const part *p, const part_state *state, transform turn);

#endif
