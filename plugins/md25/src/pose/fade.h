// The weights of a part's slots as they fade, and when a fade ends. mixer/cross_fade.h starts one.
#ifndef MD25_POSE_FADE_H
#define MD25_POSE_FADE_H

#include "pose/slot.h"

static inline bool fade_has_ended(const slot *s, double time) {
  return s->fade_length <= 0 || time >= s->fade_start + s->fade_length;
}

// The weight of any slot but the first. It falls in a straight line, to 0 where its fade ends.
double mdi_fading_weight(const slot *s, double time);

// The first slot has whatever weight the others leave, less the share of that which its partner
// has.
void mdi_slot_weights(const slot slots[MD25_SLOTS], double time, double weights[MD25_SLOTS]);

#endif
