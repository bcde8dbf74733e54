// The sounds of cues: the files of a `sound` row in turn, or else the mod's sound/NAME.wav.
#ifndef QUAKE3_SOUNDS_H
#define QUAKE3_SOUNDS_H

#include "running_mod.h"

typedef struct cue_sounds cue_sounds;

// Set `folder`, and zero the rest.
typedef struct sounds {
  const char *folder; // the packed one
  cue_sounds *known;
  int known_count;
} sounds;

void sounds_play(sounds *self, const running_mod *mod, const char *cue, int entity);

// Call it when the mod is reloaded, and at the end.
void sounds_forget(sounds *self);

#endif
