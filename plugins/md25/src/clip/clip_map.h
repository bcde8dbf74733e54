// Gathers layers into a shape for each picnum.
#ifndef MD25_CLIP_CLIP_MAP_H
#define MD25_CLIP_CLIP_MAP_H

#include "clip/map_layers.h"

// The layers of one picnum and alignment, up to and including one of them. There is such a shape
// for every layer, since an alias takes only the layers up to the one that names it.
typedef struct map_shape {
  shape solid;
  int picnum;
  bool floor_aligned;
} map_shape;

typedef struct clip_map {
  md25_clip_map info; // first, so that the pointer which hosts hold leads back here
  md25_host host;     // these two are set only if it was loaded by itself
  arena memory;
  const map_shape *shapes;     // one for each layer
  const uint16_t *last_layers; // by picnum: the last that it reaches, plus 1; 0 if there is none
} clip_map;

clip_map *mdi_make_clip_map(loader *load, const layer_list *layers);

#endif
