// Plays sound/NAME.wav from the search path for a cue. A file is read each time that it plays, so
// it is never stale.
#ifndef ENGINE_SOUNDS_H
#define ENGINE_SOUNDS_H

#include "plugins/files/src/search_path.h"

#include <SDL.h>

typedef struct voice {
  Uint8 *samples; // in the device's format
  int size, live; // bytes
} voice;

// Zero all but `search`, which must outlive it. Once it has played, it must stay where it is.
typedef struct sounds {
  const search_path *search;
  bool tried; // to open the device, which is put off until a cue has a sound
  SDL_AudioDeviceID device;
  voice voices[16]; // shared with the device's thread
  int next_voice;
  name_set warned; // files that could not be played
} sounds;

// With no such file, or no audio device, nothing happens. A bad file gets one warning.
void sounds_play(sounds *self, const char *cue);
void sounds_free(sounds *self);

#endif
