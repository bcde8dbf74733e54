// Finds the cues that a track passed during a tick.
#ifndef MD25_MIXER_CUES_H
#define MD25_MIXER_CUES_H

#include "pose/track.h"

enum { MAX_CUE_NAME = 63 }; // bytes, in a cue that a rule raises

typedef void cue_sink(void *context, const char *name, double time);

// Whether a scene that began at `start` still gives the cues that it has passed, when it first
// turns up in the tick at `now`. An event may be signalled a little late.
static inline bool is_in_time(double start, double last_tick, double now) {
  const double late_start = 0.25; // seconds
  return start >= last_tick || start > now - late_start;
}

// A masked scene has the cues of the stance beneath it too.
static inline bool may_give_cues(const track *t, const scene_list *scenes) {
  const scene *playing = scene_at(scenes, t->slots[0].scene);
  return playing->cue_count > 0 || playing->bones;
}

// How a track came to its current scene.
typedef enum scene_entry {
  ENTRY_UNKNOWN, // or it may have had it all along
  ENTRY_AT_START,
  ENTRY_PART_WAY // so the cues before that point do not fire
} scene_entry;

typedef struct cue_search {
  const scene_list *scenes;
  const track *before, *after; // `before` is NULL on an actor's first tick
  double last, now;
  cue_sink *found;
  void *context;
  double
      last_tick; // after `last` if a late cause is being caught up with, and otherwise at most it
  scene_entry entry;
} cue_search;

// Reports the cues after `last` and up to `now`, in no particular order.
void mdi_find_cues(const cue_search *search);

// When a track's next cue after `now` is due if the track does not change, or a little before.
double mdi_next_cue_time(const track *t, const scene_list *scenes, double now);

#endif
