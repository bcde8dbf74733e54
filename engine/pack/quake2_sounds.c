#include "base/text.h"
#include "pack/quake2.h"
#include "plugins/md25/src/base/bytes.h"
#include "write/md2_writer.h"
#include "write/sound_writer.h"

#include <stdlib.h>
#include <string.h>

// ---- Samples -----------------------------------------------------------------------------------

// A WAV is chunks of a name, a size and an even number of bytes. Returns NULL if there is no chunk
// of that name with `least` bytes, all in the file.
static const uint8_t *find_chunk(const buffer *file, const char *name, uint32_t least) {
  enum { FIRST_CHUNK = 12, CHUNK_HEADER = 8 };
  for (uint64_t at = FIRST_CHUNK; at + CHUNK_HEADER <= file->size;) {
    uint64_t size = read_u32(file->bytes + at + 4), end = at + CHUNK_HEADER + size;
    if (memcmp(file->bytes + at, name, 4) == 0)
      return size >= least && end <= file->size ? file->bytes + at + CHUNK_HEADER : NULL;
    at = end + size % 2;
  }
  return NULL;
}

// NULL if nothing is.
static const char *find_fault(const buffer *file) {
  enum { CHANNELS = 2, BITS = 14, FORMAT_SIZE = 16, PCM = 1 };
  const uint8_t *format = find_chunk(file, "fmt ", FORMAT_SIZE);
  if (!format || !find_chunk(file, "data", 0)) return "its chunks have the wrong sizes";
  int bits = read_u16(format + BITS);
  if (read_u16(format) != PCM || (bits != 8 && bits != 16))
    return "Quake 2 plays only plain samples of 8 or 16 bits";
  if (read_u16(format + CHANNELS) != 1)
    return "not every Quake 2 client plays more than one channel";
  return find_chunk(file, "cue ", 0) ? "it has a marker, from which Quake 2 would loop it" : NULL;
}

static void convert_samples(package *packed, const char *name) {
  const buffer *old = package_file(packed, name);
  const char *fault = find_fault(old);
  if (!fault) return;
  buffer file = sound_encode_mono(old, 0);
  if (file.bytes) {
    package_converts(packed, name, "%s; pack writes one channel of 16 bits", fault);
    package_put(packed, name, file);
  } else {
    package_refuse(packed, name, "cannot read this sound: %s; save it as a plain WAV",
                   SDL_GetError());
  }
}

// ---- Names -------------------------------------------------------------------------------------

// A cue finds its sound in any letter case. The game tries the path as it is asked for, and then in
// lower case, so that is the one spelling that it always finds.
static void lower_name(const package *packed, char *name) {
  char *lower = SDL_strlwr(text_copy(name));
  if (strcmp(lower, name) != 0) {
    package_converts(packed, name,
                     "Quake 2 may miss a name with capitals; pack writes it in lower case");
    memcpy(name, lower, strlen(lower));
  }
  free(lower);
}

void quake2_convert_sounds(package *packed) {
  for (int i = 0; i < packed->files.count; i++) {
    char *name = packed->files.files[i].name;
    if (!text_starts_with(name, "sound/") || !text_ends_with(name, ".wav")) continue;
    if (strlen(name) >= MD2_SKIN_NAME_SIZE) {
      package_refuse(packed, name, "its path is %zu bytes, and Quake 2's limit is %d; shorten it",
                     strlen(name), MD2_SKIN_NAME_SIZE - 1);
    }
    convert_samples(packed, name);
    lower_name(packed, name);
  }
}
