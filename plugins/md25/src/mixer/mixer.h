// Turns one tick's calls of play and oneshot, and its writes to raw fields, into slots. A call only
// leaves a request, which is applied when the slots are next needed. So the tick's last request
// wins, and those that it overrules start no fade and raise no cue.
#ifndef MD25_MIXER_MIXER_H
#define MD25_MIXER_MIXER_H

#include "mixer/cross_fade.h"
#include "mixer/ended_oneshots.h"
#include "model/character.h"

typedef struct play_request {
  bool made;
  bool timed;            // it gives a start, so a new start plays the same scene again
  bool once;             // it is a one-shot
  int scene, unprefixed; // as in a slot and a track
  uint32_t origin;
  double start, rate, fade_length;
} play_request;

// What the tick has asked of one track.
typedef struct mixer_track {
  track before;        // as the tick found it
  bool is_edited;      // a raw field has been written; otherwise the next two are unset
  track edited;        // just after the latest such write
  track raw;           // with those writes and none of the requests
  play_request own;    // the latest for this part alone
  play_request stance; // the latest for a scene with no mask, to play beneath one that has a mask
  play_request whole;  // for a @whole scene, which outranks `own`
} mixer_track;

typedef struct mixer {
  const md25_character *character;
  mixer_track *work;     // one for each track
  track *tracks;         // the actor's
  ended_list *ended;     // the actor's
  const md25_host *host; // whose memory `ended` takes
  bool out_of_memory;    // so `ended` is incomplete, and the tick must fail
  double now, last;      // the times of this tick and the one before
  double valid_until;    // before this time, the same calls would give the same slots and answers
  bool first_tick;       // there is nothing to fade from
  bool pending;          // some request has yet to be applied to `tracks`
} mixer;

// Begins a tick. Set `tracks`, `ended`, the times and `first_tick` first.
void mdi_mixer_begin(mixer *m);

// A @whole scene plays on every track that has one of its name. Any other scene ends it on all.
void mdi_mixer_play(mixer *m, int track_index, play_request wanted);

// Applies the requests so far to `tracks`.
void mdi_mixer_apply(mixer *m);

// Whether a one-shot has yet to reach its end.
bool mdi_mixer_is_running(mixer *m, int track_index, const play_request *wanted);

// The weight of any slot but the first, now.
double mdi_mixer_weight(mixer *m, const slot *s);

// Whether the tracks differ from how the tick found them.
bool mdi_mixer_has_changed(const mixer *m);

typedef enum slot_field { SLOT_SCENE, SLOT_WEIGHT, SLOT_START, SLOT_RATE, SLOT_POS } slot_field;

typedef struct slot_edit {
  int slot;
  slot_field field;
  double value;
  uint32_t origin; // for SLOT_SCENE
} slot_edit;

// Writes a raw field. Putting another scene in the first slot overrules the tick's requests so far.
void mdi_mixer_edit(mixer *m, int track_index, slot_edit edit);

// Puts the tracks back as the tick found them.
void mdi_mixer_undo(mixer *m);

#endif
