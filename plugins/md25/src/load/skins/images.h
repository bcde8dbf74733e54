// Finds the image that a model's file names, in the many ways that games do.
#ifndef MD25_LOAD_IMAGES_H
#define MD25_LOAD_IMAGES_H

#include "formats/sidecar/skin_names.h"
#include "load/folder.h"

// Start with {.load = load}.
typedef struct image_search {
  loader *load;
  const uint8_t *palette;      // NULL until an embedded skin needs it
  char tried[MAX_MESSAGE / 2]; // paths without their endings, since it was last emptied
} image_search;

#define IMAGE_TYPES ".tga, .png, .jpg, .jpeg, .pcx or .bmp"

bool mdi_is_image(const char *file);

// Whether a folder is on the search path, rather than elsewhere on the disk.
bool mdi_is_in_game(const folder *f);

// Each returns a kept path, or NULL.

// Tries each type of image, since models often name the wrong one.
const char *mdi_find_image(image_search *search, const folder *in, span stem, const char *suffix);

// For a name in a model or a .skin file, which may be a shader's. `beside` is the model's folder.
const char *mdi_find_named_image(image_search *search, const folder *beside, span name);

// The shader of a name in a model or a .skin file, or NULL. It lasts until the next search.
const name_pair *mdi_find_shader(image_search *search, span name);

#endif
