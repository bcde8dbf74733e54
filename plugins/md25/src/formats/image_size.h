// An image's size, from its header. The plugin decodes no image.
#ifndef MD25_FORMATS_IMAGE_SIZE_H
#define MD25_FORMATS_IMAGE_SIZE_H

#include <md25/md25.h>

typedef struct image_size {
  int width, height; // in pixels
} image_size;

// Of a PNG, JPEG, BMP or PCX; any other file is taken for a TGA, which has no signature. Both sides
// are 0 unless both are from 1 to 65535.
image_size mdi_read_image_size(md25_file file);

#endif
