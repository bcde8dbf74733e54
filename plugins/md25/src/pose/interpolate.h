// Interpolates between two steps of one actor: a world's last two, or two that a receiver has.
#ifndef MD25_POSE_INTERPOLATE_H
#define MD25_POSE_INTERPOLATE_H

#include "pose/anim_state.h"

// The latest start of a scene or a fade in a track, which is when its slots last changed.
double mdi_time_of_change(const track *t);

// Undoes a track's latest cross-fade, if that began after `time`. Returns false if not.
bool mdi_undo_fade(track *t, double time);

typedef struct step_pair {
  const anim_state *earlier, *later;
  double start, end; // their times, on the clock of their slots
} step_pair;

// The state at a time before the pair's end. If its steps are one and the same, the time can be
// any. The result points into `storage`, and its weights are right for that time alone.
anim_state mdi_interpolate(const step_pair *steps, double time, anim_storage *storage);

#endif
