// The calls of one tick that may hold for only a part of it, and the changes that they make.
#ifndef MD25_MIXER_TIMELINE_H
#define MD25_MIXER_TIMELINE_H

#include "base/host.h"
#include "mixer/cues.h"

#include <math.h>

#define DEFAULT_FADE 0.1 // seconds, as in DarkPlaces

typedef struct play_request {
  bool made;
  bool timed;            // it gives a start, so a new start plays the same scene again
  bool once;             // it is a one-shot
  int scene, unprefixed; // as in a slot and a track
  uint32_t origin;
  int call; // 1 + its place in the timeline; 0 if it came before that began
  double start, rate, fade_length;
  uint32_t gait; // as in a track; 0 unless it comes from `move`
  int partner;   // the second scene of a move
  double share;  // the partner's; 0 if there is none
} play_request;

typedef struct moment {
  double time; // seconds
  int order;   // among things that follow one another at that one time
} moment;

static inline bool comes_before(moment a, moment b) {
  return a.time < b.time || (a.time == b.time && a.order < b.order);
}

// When a call holds. An end is infinite unless it is news to this tick.
typedef struct time_span {
  moment from, until;
} time_span;

static inline time_span whole_tick(void) {
  return (time_span){{-HUGE_VAL, 0}, {HUGE_VAL, 0}};
}

// The moment at `time` that does not come before `earlier`, if that is at the same time.
static inline moment moment_after(moment earlier, double time) {
  return time == earlier.time ? earlier : (moment){time, 0};
}

// Where a span ends that is left at `time`. One of no length is still not empty.
static inline moment end_of_span(moment from, double time) {
  return time > from.time ? (moment){time, 0} : (moment){from.time, from.order + 1};
}

typedef struct timed_call {
  play_request wanted;
  time_span holds;
  int track;
} timed_call;

// A track as a timed cause left it.
typedef struct track_change {
  track after;
  double time;
  int track;
  scene_entry entry;
} track_change;

typedef struct timeline {
  timed_call *calls; // in the order that they were made, so a later one overrules an earlier
  int call_count, call_capacity;
  track_change *changes; // in order of time
  int change_count, change_capacity;
} timeline;

// Each returns false if memory has run out.
bool mdi_add_call(timeline *line, const md25_host *host, const timed_call *call);
bool mdi_add_change(timeline *line, const md25_host *host, const track_change *change);

void mdi_free_timeline(timeline *line, const md25_host *host);

// The first moment after `after` at which a call begins or ends; its time is infinite if none does.
moment mdi_next_cause(const timeline *line, moment after);

#endif
