// Interpolates between two snapshots, for a receiver to pose.
#ifndef MD25_WIRE_INTERPOLATE_H
#define MD25_WIRE_INTERPOLATE_H

#include "wire/snapshot.h"

// The latest start of a scene or a fade in a track, which is when its slots last changed.
int64_t mdi_time_of_change(const wire_track *t);

// Undoes a track's latest cross-fade, if that began after `time`. Returns false if not.
bool mdi_undo_fade(wire_track *t, double time);

// Fills in an anim_state for a time from `earlier`'s to `later`'s. They may be the same snapshot,
// and then it can be any later time. Its weights are right for that time alone.
void mdi_interpolate_snapshots(const snapshot *earlier, const snapshot *later, double time,
                               anim_state *anim);

#endif
