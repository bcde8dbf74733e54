// What split needs from the headers of MD2 and JPEG files, which neither the plugin nor SDL_image
// passes on. The bytes may be anything.
#ifndef ENGINE_SPLIT_FILE_FACTS_H
#define ENGINE_SPLIT_FILE_FACTS_H

#include "plugins/files/src/name_set.h"

#include <stddef.h>
#include <stdint.h>

typedef struct image_size {
  int width, height;
} image_size;

typedef struct md2_facts {
  image_size skin_size;
  name_set skins;      // the file names that it lists, without folders; the caller clears it
  char first_skin[65]; // its whole path
  char first_pose[17]; // its name
} md2_facts;

// What the file lacks is left zero.
md2_facts md2_facts_read(const uint8_t *bytes, size_t size);

// Whether the file is a JPEG whose Exif data has a camera's make or a GPS position.
bool jpeg_names_a_camera(const uint8_t *bytes, size_t size);

#endif
