// Applies what the rules ask at one moment to the tracks: new scenes, their fades and new rates.
#ifndef MD25_MIXER_APPLY_H
#define MD25_MIXER_APPLY_H

#include "mixer/mixer_state.h"

// A moment at which calls in the timeline begin or end.
typedef struct timed_cause {
  moment when;
  double time;     // when its fades begin, which is later if news of it came late
  uint64_t tracks; // a bit for each track whose winning request it changes
} timed_cause;

// Applies each track's `asked`, and adds what changes to the timeline.
void mdi_apply_cause(mixer *m, const timed_cause *cause);

// Applies the `asked` of some tracks, a bit for each, as the tick leaves it.
void mdi_apply_at_tick(mixer *m, uint64_t tracks);

// When the one-shot in a track's first slot will end, at the rate that it has; infinite if never.
double mdi_end_of_oneshot(const track *t, const scene_list *scenes);

#endif
