#include "base/memory.h"
#include "base/text.h"
#include "pack/quake3.h"
#include "plugins/quake3/packed_folder.h"

#include <stdlib.h>

enum { RATE = 44100, LONGEST_SECONDS = 30 };

static buffer encode_wav(const void *samples, int size) {
  buffer file = {0};
  buffer_bytes(&file, "RIFF", 4);
  buffer_i32(&file, 36 + size);
  buffer_bytes(&file, "WAVEfmt ", 8);
  buffer_i32(&file, 16);       // bytes of format, which are:
  buffer_i16(&file, 1);        // PCM
  buffer_i16(&file, 1);        // channels
  buffer_i32(&file, RATE);     // samples a second
  buffer_i32(&file, 2 * RATE); // bytes a second
  buffer_i16(&file, 2);        // bytes a sample
  buffer_i16(&file, 16);       // bits a sample
  buffer_bytes(&file, "data", 4);
  buffer_i32(&file, size);
  buffer_bytes(&file, samples, (size_t)size);
  return file;
}

static buffer resample(const SDL_AudioSpec *spec, const Uint8 *samples, Uint32 size) {
  buffer file = {0};
  double frame_size = spec->channels * SDL_AUDIO_BITSIZE(spec->format) / 8.0;
  if (size / frame_size > (double)spec->freq * LONGEST_SECONDS) {
    SDL_SetError("it is longer than the limit of %d seconds", LONGEST_SECONDS);
    return file;
  }
  SDL_AudioStream *stream =
      SDL_NewAudioStream(spec->format, spec->channels, spec->freq, AUDIO_S16LSB, 1, RATE);
  if (stream && SDL_AudioStreamPut(stream, samples, (int)size) == 0 &&
      SDL_AudioStreamFlush(stream) == 0) {
    int available = SDL_AudioStreamAvailable(stream);
    void *mono = allocate((size_t)available + 1, 1);
    file = encode_wav(mono, SDL_AudioStreamGet(stream, mono, available));
    free(mono);
  }
  SDL_FreeAudioStream(stream);
  return file;
}

// The engine reads only PCM, and places only a mono sound in the world. On failure the result has
// no bytes, and SDL_GetError says why.
static buffer convert_sound(const buffer *file) {
  SDL_AudioSpec spec;
  Uint8 *samples = NULL;
  Uint32 size = 0;
  SDL_RWops *source = SDL_RWFromConstMem(file->bytes, (int)file->size);
  if (file->size == 0) SDL_SetError("it is empty");
  if (!source || !SDL_LoadWAV_RW(source, 1, &spec, &samples, &size)) return (buffer){0};
  buffer converted = resample(&spec, samples, size);
  SDL_FreeWAV(samples);
  return converted;
}

void quake3_add_sounds(const package *packed, bundle *game_files) {
  for (int i = 0; i < packed->files.count; i++) {
    const bundled_file *file = &packed->files.files[i];
    if (!text_ends_with(file->name, ".wav") || text_starts_with(file->name, GAME_FOLDER "/"))
      continue;
    buffer converted = convert_sound(&file->contents);
    if (!converted.bytes) {
      package_refuse(packed, file->name, "cannot convert it: %s", SDL_GetError());
      continue;
    }
    char *name = text_format(SOUND_FILE, content_hash(file->contents.bytes, file->contents.size));
    bundle_add(game_files, name, converted);
    free(name);
  }
}
