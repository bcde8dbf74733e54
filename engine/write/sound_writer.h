// Sounds in the form that Quake's engines play, and can place in the world.
#ifndef ENGINE_SOUND_WRITER_H
#define ENGINE_SOUND_WRITER_H

#include "write/bundle.h"

// Turns any WAV into a plain one, of one channel and 16 bits. `rate` is samples a second, and 0
// keeps its own. On failure the result has no bytes, and SDL_GetError says why.
buffer sound_encode_mono(const buffer *wav, int rate);

#endif
