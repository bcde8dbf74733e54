// Finds the layers of clip shapes in a Build map: a sprite, and the sectors around it.
#ifndef MD25_CLIP_MAP_LAYERS_H
#define MD25_CLIP_MAP_LAYERS_H

#include "formats/build_engine_map.h"
#include "model/shape.h"

enum { MAX_LAYERS = 256, PICNUM_COUNT = 32768 };

// Picnums that borrow a layer, inclusive.
typedef struct alias_range {
  int first, last;
} alias_range;

typedef struct map_layer {
  shape_layer solid; // about the sprite, as it is drawn: X east, Y north and Z up, all one unit
  map_sprite sprite;
  place where;
  int sector; // the sprite's
  alias_range *aliases;
  int alias_count;
} map_layer;

typedef struct layer_list {
  map_layer items[MAX_LAYERS];
  int count;
} layer_list;

void mdi_add_map_layers(loader *load, const build_map *map, layer_list *to);

#endif
