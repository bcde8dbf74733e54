// A track is a part's four slots and its aim. These pure functions give its blend at any time.
#ifndef MD25_POSE_TRACK_H
#define MD25_POSE_TRACK_H

#include "pose/slot.h"

typedef struct track {
  slot slots[MD25_SLOTS]; // the first plays the current scene; the spare ones, those fading out
  double aim;             // degrees
  double began;           // when the current scene did. A change of rate moves slots[0].start only
  int unprefixed;         // 1 + the scene that the rules named, before any prefix applied; or 0
  int last_own_scene;     // the latest that was not @whole, to return to after one that is
  uint32_t gait;          // a hash of the list that `move` was given; 0 if it is not playing
  // Poses past the first slot's `pos` whose cues the scene before it has given already, as a walk
  // may plant a foot sooner than a run. Below 0, that scene had yet to give those just behind.
  float cue_lead;
} track;

static inline track fresh_track(void) {
  return (track){.slots = {{.rate = 1}, {.rate = 1}, {.rate = 1}, {.rate = 1}}};
}

// Gives the second slot no weight, if it is the first's partner.
static inline void end_partnership(track *t) {
  if (t->slots[1].moves) t->slots[1].weight = 0;
  t->slots[1].moves = false;
}

static inline bool has_same_slots(const track *a, const track *b) {
  for (int i = 0; i < MD25_SLOTS; i++) {
    if (!is_same_slot(&a->slots[i], &b->slots[i])) return false;
  }
  return true;
}

// Degrees, within what a pose can show.
static inline double shown_aim(const track *t) {
  if (t->aim < -MAX_AIM_DEGREES) return -MAX_AIM_DEGREES;
  return t->aim < MAX_AIM_DEGREES ? t->aim : MAX_AIM_DEGREES;
}

// A masked scene (@bones) moves only some bones, and leaves the rest to the track's stance: its
// latest scene with no mask. Returns the stance's slot; 0 if that is the current scene, or if none.
int mdi_stance_slot(const track *t, const scene_list *scenes);

// Poses since the scene's first, without wrapping or stopping at its end.
double mdi_slot_position(const slot *s, const md25_scene *playing, double time);

// The poses of one slot, with weights that total 1. Returns how many there are.
int mdi_blend_slot(const track *t, int index, const scene_list *scenes, int pose_count, double time,
                   md25_weight blend[4]);

// The blend for those slot weights, in order of pose. Poses from `pose_count` on become pose 0.
// Returns how many it has.
int mdi_blend(const track *t, const double weights[MD25_SLOTS], const scene_list *scenes,
              int pose_count, double time, md25_weight blend[MD25_MAX_WEIGHTS]);

#endif
