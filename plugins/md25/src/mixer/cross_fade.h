// Starts a cross-fade: the new scene takes a track's first slot, and the old ones its spare slots.
// pose/fade.h gives their weights from then on.
#ifndef MD25_MIXER_CROSS_FADE_H
#define MD25_MIXER_CROSS_FADE_H

#include "pose/track.h"

typedef struct fade {
  double start, length; // seconds; a length of 0 is a cut
} fade;

// Puts `incoming` in the first slot, and fades out what was showing, from the weights that it has
// at the fade's start. Tracks that are given the same whole-body scenes with the same fades give
// those scenes the same weights, whatever else each of them plays.
void mdi_cross_fade(track *t, const scene_list *scenes, slot incoming, fade over);

// Frees the last slot of a track whose spare slots are all fading, by merging two of them.
// Returns false if two are @whole: the other parts would not merge theirs, and the waist would
// open.
bool mdi_free_a_slot(track *t, const scene_list *scenes, double time);

// Changes the first slot's rate at `time` without moving its position.
void mdi_change_rate(track *t, const scene_list *scenes, double rate, double time);

// Gives the slots that are fading out no weight, at once.
void mdi_cancel_fades(track *t);

#endif
