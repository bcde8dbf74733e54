// Plays cues: the mod's sound/NAME.wav, or else the files of the table's row for NAME, in turn.
#ifndef QUAKE2_SOUNDS_H
#define QUAKE2_SOUNDS_H

#include "quake2.h"

#include <stdbool.h>

// Numbers every sound, so that clients download them. Call it for each map, and after each reload.
void sounds_precache(void);

// Returns false if the cue has no sound, or there is no number for that.
bool sounds_play(q2_entity *source, const char *cue);

#endif
