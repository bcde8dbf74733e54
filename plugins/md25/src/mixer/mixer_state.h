// What the mixer knows during a tick. One mixer serves each of a program's actors in turn.
#ifndef MD25_MIXER_MIXER_STATE_H
#define MD25_MIXER_MIXER_STATE_H

#include "mixer/ended_oneshots.h"
#include "mixer/gait.h"
#include "model/character.h"

#define INSTANT 1e-9 // seconds: times this close differ only by rounding

#define ALL_TRACKS UINT64_MAX

// A time that is surely before one that is known only to within rounding.
static inline double just_before(double time) {
  return time - 1e-6 - fabs(time) * 1e-12;
}

// What the rules ask of one track at one moment.
typedef struct track_requests {
  play_request own;    // the latest for this part alone
  play_request stance; // the latest for a scene with no mask, to play beneath one that has a mask
  play_request whole;  // for a @whole scene, which outranks `own`
} track_requests;

typedef struct mixer_track {
  track before;           // as the tick found it
  track_requests asked;   // at the moment that is being applied
  track_requests untimed; // as they stood when the timeline began
  double changed_at;      // the time of its latest change by a timed cause; -HUGE_VAL if none
  int first_call;         // in the timeline. A write to a raw field has used up those before it
  bool keeps_changes;     // such a write came after its changes in the timeline, so they are final
  bool is_edited;         // a raw field has been written; otherwise the next two are unset
  track edited;           // just after the latest such write
  track raw;              // with those writes and none of the requests
} mixer_track;

typedef struct mixer {
  const md25_character *character;
  mixer_track *work;     // one for each track
  track *tracks;         // the actor's
  ended_list *ended;     // the actor's
  const md25_host *host; // whose memory `ended` and `line` take
  bool out_of_memory;    // so `ended` or `line` is incomplete, and the tick must fail
  double now, last;      // the times of this tick and the one before
  double valid_until;    // before this time, the same calls would give the same slots and answers
  bool first_tick;       // there is nothing to fade from

  // Each has a bit for each track.
  uint64_t pending; // it has a request that has yet to be applied to `tracks`
  uint64_t applied; // requests may have been applied to it in this tick
  bool has_whole;   // a @whole scene has been asked for or left, so tracks depend on one another

  timeline line;        // it begins with the first call in a span, so most ticks leave it empty
  time_span span;       // when the calls that come next hold
  bool in_span;         // that may be less than the whole tick
  int span_first_call;  // of the open span
  moment last_span_end; // of the span before
  int effort;           // calls that have been gone through, each time that the line was applied
} mixer;

static inline const scene_list *track_scenes(const mixer *m, int t) {
  return &m->character->tracks[t].scenes;
}

static inline const md25_scene *scene_on(const mixer *m, int t, int number) {
  return &scene_at(track_scenes(m, t), number)->info;
}

static inline const play_request *winning_request(const track_requests *asked) {
  return asked->whole.made ? &asked->whole : &asked->own;
}

static inline bool already_plays(const track *t, const play_request *wanted) {
  if (wanted->gait) return mdi_continues_gait(t, wanted);
  return !t->slots[0].moves && t->slots[0].scene == wanted->scene &&
         (!wanted->timed || t->began == wanted->start);
}

static inline void note_ended(mixer *m, int t, int scene_number, double start) {
  m->out_of_memory |=
      !mdi_note_ended(m->ended, m->host, (ended_oneshot){start, t, scene_number}, m->now);
}

#endif
