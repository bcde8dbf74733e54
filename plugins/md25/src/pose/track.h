// A part's four slots, and the pose that they give at any time. Everything here is a pure function.
#ifndef MD25_POSE_TRACK_H
#define MD25_POSE_TRACK_H

#include "model/scene.h"

// Numbers in slots and times stay within this, so that no arithmetic on them overflows.
#define LARGEST_NUMBER 1e15

typedef struct slot {
  int scene;            // as the rules gave it, so perhaps out of range
  bool once : 1;        // a one-shot, which stops at its end even if its scene loops
  unsigned origin : 31; // where the rules chose it, in their own terms; 0 if not known
  double start;         // seconds
  double pos;           // poses into the scene at `start`
  double rate;          // times the scene's own
  double weight; // until fade_start. The first slot has none of its own: it takes what is left
  double fade_start,
      fade_length; // seconds; if the length is above 0, the weight falls to 0 over it
} slot;

typedef struct track {
  slot slots[MD25_SLOTS];
  double aim;   // degrees
  double began; // when the first slot's scene did; a change of rate moves its start, but not this
  int family;   // the number plus 1 of the scene that was asked for, before any prefix; or 0
  int resume;   // the latest scene that was not a whole-body one

  struct {
    bool known;
    int scene;
    double began;
  } finished; // the latest one-shot that played to its end, which a slower rate must not revive
} track;

enum { ORIGIN_MASK = INT32_MAX };

static inline track fresh_track(void) {
  return (track){.slots = {{.rate = 1}, {.rate = 1}, {.rate = 1}, {.rate = 1}}};
}

static inline bool loops(const slot *s, const md25_scene *playing) {
  return playing->loop && !s->once;
}

// A scene that moves only some bones leaves the rest to its stance: the latest scene in the track
// that moves them all. Returns that one's slot, or 0 if the first needs no other or there is none.
int mdi_stance_slot(const track *t, const scene_list *scenes);

// Poses since the scene's first, without wrapping or stopping at its end.
double mdi_slot_position(const slot *s, const md25_scene *playing, double time);

// The weight of any slot but the first.
double mdi_spare_weight(const slot *s, double time);

void mdi_slot_weights(const track *t, double time, double weights[MD25_SLOTS]);

// The poses of one slot, with weights that total 1. Returns how many there are.
int mdi_blend_slot(const track *t, int index, const scene_list *scenes, int pose_count, double time,
                   md25_weight blend[4]);

// The blend for those slot weights, in order of pose. Poses from `pose_count` on become pose 0.
// Returns how many it has.
int mdi_blend(const track *t, const double weights[MD25_SLOTS], const scene_list *scenes,
              int pose_count, double time, md25_weight blend[MD25_MAX_WEIGHTS]);

#endif
