#include "write/sound_writer.h"

#include "base/memory.h"

#include <stdlib.h>

static void write_header(buffer *file, int rate, int size) {
  buffer_print(file, "RIFF");
  buffer_i32(file, 36 + size); // all that follows
  buffer_print(file, "WAVEfmt ");
  buffer_i32(file, 16);
  buffer_i16(file, 1); // plain samples
  buffer_i16(file, 1); // channels
  buffer_i32(file, rate);
  buffer_i32(file, 2 * rate); // bytes a second
  buffer_i16(file, 2);        // bytes a sample
  buffer_i16(file, 16);       // bits a sample
  buffer_print(file, "data");
  buffer_i32(file, size);
}

static buffer write_mono(const SDL_AudioSpec *spec, const Uint8 *samples, Uint32 size, int rate) {
  enum { MOST_SAMPLES = 1 << 26 }; // 25 minutes at 44.1 kHz
  buffer file = {0};
  double frame_size = spec->channels * SDL_AUDIO_BITSIZE(spec->format) / 8.0;
  if (spec->freq < 1 || spec->freq > MOST_SAMPLES ||
      size / frame_size * rate / spec->freq > MOST_SAMPLES) {
    SDL_SetError("it is over the limit of %d samples", MOST_SAMPLES);
    return file;
  }
  SDL_AudioStream *stream =
      SDL_NewAudioStream(spec->format, spec->channels, spec->freq, AUDIO_S16LSB, 1, rate);
  if (stream && SDL_AudioStreamPut(stream, samples, (int)size) == 0 &&
      SDL_AudioStreamFlush(stream) == 0) {
    int mono_size = SDL_AudioStreamAvailable(stream);
    Uint8 *mono = allocate((size_t)mono_size, 1);
    SDL_AudioStreamGet(stream, mono, mono_size);
    write_header(&file, rate, mono_size);
    buffer_bytes(&file, mono, (size_t)mono_size);
    free(mono);
  }
  SDL_FreeAudioStream(stream);
  return file;
}

// People mute a sound with a WAV that has no samples. An engine may take that for a damaged file.
static buffer write_silence(int rate) {
  static const int16_t samples[256];
  buffer file = {0};
  write_header(&file, rate, sizeof samples);
  buffer_bytes(&file, samples, sizeof samples);
  return file;
}

buffer sound_encode_mono(const buffer *wav, int rate) {
  if (wav->size == 0) {
    SDL_SetError("it is empty");
    return (buffer){0};
  }
  SDL_AudioSpec spec;
  Uint8 *samples = NULL;
  Uint32 size = 0;
  if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(wav->bytes, (int)wav->size), 1, &spec, &samples, &size))
    return (buffer){0};
  if (rate <= 0) rate = spec.freq;
  buffer file =
      size > 0 ? write_mono(&spec, samples, size, rate) : write_silence(SDL_min(rate, 48000));
  SDL_FreeWAV(samples);
  return file;
}
