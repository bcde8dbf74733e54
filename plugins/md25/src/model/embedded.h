// Skins that are inside a model's file, as palette indices.
#ifndef MD25_MODEL_EMBEDDED_H
#define MD25_MODEL_EMBEDDED_H

#include <md25/md25.h>

enum { MAX_NUMBERED_SKINS = 256, RGBA_BYTES = 4 };

typedef struct embedded_image {
  const uint8_t *indices; // in scratch memory, so only for as long as the character is loading
  md25_pixels coloured;   // zero until a skin uses the image
} embedded_image;

// One image, or a loop of them.
typedef struct embedded_skin {
  embedded_image *images;
  int image_count;
  float fps;
} embedded_skin;

typedef struct embedded_skins {
  const embedded_skin *items;
  int count, width, height;
  bool has_holes;        // the last colour of the palette is clear
  int64_t decoded_bytes; // of all their images, once coloured
} embedded_skins;

#endif
