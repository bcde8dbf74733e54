// Finds the cues that a track passed during a tick.
#ifndef MD25_MIXER_CUES_H
#define MD25_MIXER_CUES_H

#include "pose/track.h"

enum { MAX_CUE_NAME = 63 }; // bytes, in a cue that a rule raises

typedef void cue_sink(void *context, const char *name, double time);

typedef struct cue_search {
  const scene_list *scenes;
  const track *before, *after; // `before` is NULL on an actor's first tick
  double last, now;
  cue_sink *found;
  void *context;
} cue_search;

// Reports the cues after `last` and up to `now`, in no particular order.
void mdi_find_cues(const cue_search *search);

// When a track's next cue after `now` is due if the track does not change, or a little before.
double mdi_next_cue_time(const track *t, const scene_list *scenes, double now);

#endif
