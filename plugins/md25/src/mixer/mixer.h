// Turns one tick's calls of play and oneshot, and its writes to raw fields, into slots. A call only
// leaves a request, which is applied when the slots are next needed. So the tick's last request
// wins, and those that it overrules start no fade and raise no cue.
//
// A call in a span holds for only that part of the tick. At each moment the last call that holds
// then wins, so each timed cause has its own fade and cues, as it would with more ticks.
#ifndef MD25_MIXER_MIXER_H
#define MD25_MIXER_MIXER_H

#include "mixer/requests.h"

// Begins a tick. Set `tracks`, `ended`, the times and `first_tick` first.
void mdi_mixer_begin(mixer *m);

// Applies the requests so far to `tracks`.
void mdi_mixer_apply(mixer *m);

// Applies them for the last time in the tick. Returns why the tick must fail, or NULL.
const char *mdi_mixer_finish(mixer *m);

// Reports the cues that a track has passed in the tick, in no particular order.
void mdi_mixer_find_cues(const mixer *m, int track_index, cue_sink *found, void *context);

// The weight of any slot but the first, now.
double mdi_mixer_weight(mixer *m, const track *t, int index);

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
