// Which images Quake's engines can load. They go by a name's ending, in lower case, and read only
// the commonest forms of each format.
#ifndef ENGINE_SKIN_FORMAT_H
#define ENGINE_SKIN_FORMAT_H

#include "write/bundle.h"

enum { PCX_PALETTE_SIZE = 768 };

typedef enum skin_format {
  SKIN_OTHER,  // such as a BMP, or a PNG that is called .jpg
  SKIN_TGA,    // of 24 bits, bottom row first
  SKIN_TGA_32, // likewise, with a fourth byte that may be alpha, or may be unused
  SKIN_PCX,    // of 8 bits, at most 640x480. Its palette is its last bytes
  SKIN_PNG,
  SKIN_JPG
} skin_format;

// The name's ending and the bytes must agree. The bytes may be anything.
skin_format skin_format_of(const char *name, const buffer *file);

#endif
