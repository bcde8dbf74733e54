// A slot plays one scene: DarkPlaces' `frame` or `frame2` to `frame4`, with its time and weight.
#ifndef MD25_POSE_SLOT_H
#define MD25_POSE_SLOT_H

#include "model/scene.h"

#include <math.h>

// Numbers in slots and times stay within this, so that no arithmetic on them overflows.
#define LARGEST_NUMBER 1e15

enum { ORIGIN_MASK = INT32_MAX / 2 };

typedef struct slot {
  int scene;            // as the rules gave it, so perhaps out of range
  bool once : 1;        // a one-shot, which stops at its end even if its scene loops
  bool moves : 1;       // `move` plays it, in the first slot or as that one's partner: see stride.h
  unsigned origin : 30; // the Lua line that chose the scene, from mdi_choosing_origin; 0 if unknown
  double start;         // seconds
  double pos;           // poses into the scene at `start`
  double rate;          // times the scene's own
  double weight;        // until fade_start. Unused in the first slot, which has what others leave
  double fade_start;    // seconds
  double fade_length;   // seconds over which the weight falls to 0; 0 if the slot is not fading
} slot;

static inline bool loops(const slot *s, const md25_scene *playing) {
  return playing->loop && !s->once;
}

// -1 if it plays backwards, and otherwise 1. A move that has stopped keeps the way it had.
static inline double way_of(const slot *s) {
  return copysign(1, s->rate);
}

static inline bool is_same_slot(const slot *a, const slot *b) {
  return a->scene == b->scene && a->once == b->once && a->moves == b->moves &&
         a->start == b->start && a->pos == b->pos && a->rate == b->rate && a->weight == b->weight &&
         a->fade_start == b->fade_start && a->fade_length == b->fade_length;
}

#endif
