#include "workbench/sounds.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { RATE = 44100, CHANNELS = 2, FORMAT = AUDIO_S16SYS, LONGEST_SECONDS = 30 };

static void mix(void *user, Uint8 *stream, int size) {
  sounds *self = user;
  memset(stream, 0, (size_t)size);
  for (voice *next = self->voices; next < self->voices + COUNT_OF(self->voices); next++) {
    int length = SDL_min(size, next->size - next->live);
    if (length == 0) continue;
    SDL_MixAudioFormat(stream, next->samples + next->live, FORMAT, (Uint32)length,
                       SDL_MIX_MAXVOLUME);
    next->live += length;
  }
}

static void open_device(sounds *self) {
  self->tried = true;
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  SDL_AudioSpec wanted = {.freq = RATE,
                          .format = FORMAT,
                          .channels = CHANNELS,
                          .samples = 512,
                          .callback = mix,
                          .userdata = self};
  self->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
  if (self->device) SDL_PauseAudioDevice(self->device, 0);
}

// These leave the reason for a failure in SDL_GetError.
static bool convert(const SDL_AudioSpec *spec, const Uint8 *samples, Uint32 size, voice *result) {
  double frame_size = spec->channels * SDL_AUDIO_BITSIZE(spec->format) / 8.0;
  if (size / frame_size > (double)spec->freq * LONGEST_SECONDS) {
    SDL_SetError("it is longer than the limit of %d seconds", LONGEST_SECONDS);
    return false;
  }
  SDL_AudioStream *stream =
      SDL_NewAudioStream(spec->format, spec->channels, spec->freq, FORMAT, CHANNELS, RATE);
  bool converted = stream && SDL_AudioStreamPut(stream, samples, (int)size) == 0 &&
                   SDL_AudioStreamFlush(stream) == 0;
  if (converted) {
    *result = (voice){.size = SDL_AudioStreamAvailable(stream)};
    result->samples = allocate((size_t)result->size, 1);
    SDL_AudioStreamGet(stream, result->samples, result->size);
  }
  SDL_FreeAudioStream(stream);
  return converted;
}

static bool decode(input_file file, voice *result) {
  if (!file.bytes || file.size == 0) {
    SDL_SetError("%s", file.bytes ? "it is empty" : file.problem);
    return false;
  }
  SDL_AudioSpec spec;
  Uint8 *samples = NULL;
  Uint32 size = 0;
  SDL_RWops *source = SDL_RWFromConstMem(file.bytes, (int)file.size);
  if (!SDL_LoadWAV_RW(source, 1, &spec, &samples, &size)) return false;
  bool converted = convert(&spec, samples, size, result);
  SDL_FreeWAV(samples);
  return converted;
}

// The new voice replaces the oldest.
static void start(sounds *self, voice fresh) {
  voice *place = &self->voices[self->next_voice];
  self->next_voice = (self->next_voice + 1) % COUNT_OF(self->voices);
  SDL_LockAudioDevice(self->device);
  free(place->samples);
  *place = fresh;
  SDL_UnlockAudioDevice(self->device);
}

static void play_file(sounds *self, const char *path) {
  if (!self->tried) open_device(self);
  if (!self->device) return;
  input_file file = input_file_genuine(search_path_read(self->search, path));
  voice fresh;
  if (decode(file, &fresh)) {
    start(self, fresh);
  } else if (name_set_add(&self->warned, path)) {
    char *shown = search_path_describe(self->search, path);
    report(MD25_WARNING, shown, 0, "cannot play it: %s", SDL_GetError());
    free(shown);
  }
  free(file.bytes);
}

void sounds_play(sounds *self, const char *cue) {
  char *path = text_format("sound/%s.wav", cue);
  if (search_path_kind(self->search, path) == PATH_FILE) play_file(self, path);
  free(path);
}

void sounds_free(sounds *self) {
  if (self->device) SDL_CloseAudioDevice(self->device);
  for (int i = 0; i < COUNT_OF(self->voices); i++) free(self->voices[i].samples);
  name_set_clear(&self->warned);
}
