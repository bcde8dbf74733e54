// Turns one tick's requests to play scenes into slots. Requests wait until the slots are needed, so
// the tick's last one wins, and the ones that it overrules leave no trace.
#ifndef MD25_MIXER_MIXER_H
#define MD25_MIXER_MIXER_H

#include "mixer/fade.h"
#include "model/character.h"

typedef struct request {
  bool made;
  bool timed;        // it names its start, so a new start plays the same scene again
  bool once;         // it is a one-shot
  int scene, family; // as in a track
  uint32_t origin;
  double start, rate, fade_length;
} request;

typedef struct mixer_lane {
  track before; // as the tick found it
  track edited; // with the rules' latest write to a raw field, if is_edited
  track raw;    // with those writes and none of the requests, if is_edited
  bool is_edited;
  request own;    // for this part alone
  request stance; // the last that moves every bone, which goes on beneath one that does not
  request whole;  // for every part at once; it outranks `own`
} mixer_lane;

typedef struct mixer {
  const md25_character *character;
  mixer_lane *lanes;    // one for each track
  track *tracks;        // the actor's
  double now, last;     // the times of this tick and the one before
  double settled_until; // all that it has done and said in this tick would be the same until then
  bool first_tick;      // there is nothing to fade from
  bool pending;         // `tracks` do not yet show every request
} mixer;

// Set the other fields first.
void mdi_mixer_begin(mixer *m);

// A whole-body scene plays on every track that has one of its name. Any other scene ends it on all.
void mdi_mixer_play(mixer *m, int track_index, request wanted);

// Brings `tracks` up to date.
void mdi_mixer_settle(mixer *m);

// Whether a one-shot has yet to reach its end.
bool mdi_mixer_is_running(mixer *m, int track_index, const request *wanted);

// The weight of any slot but the first.
double mdi_mixer_weight(mixer *m, const slot *s);

// Whether the tracks differ from how the tick found them.
bool mdi_mixer_has_changed(const mixer *m);

typedef enum slot_field { SLOT_SCENE, SLOT_WEIGHT, SLOT_START, SLOT_RATE, SLOT_POS } slot_field;

typedef struct slot_edit {
  int slot;
  slot_field field;
  double value;
  uint32_t origin; // of a scene
} slot_edit;

// Writes a raw field. Putting another scene in the first slot overrules the tick's requests so far.
void mdi_mixer_edit(mixer *m, int track_index, slot_edit edit);

// Puts the tracks back as the tick found them.
void mdi_mixer_undo(mixer *m);

#endif
