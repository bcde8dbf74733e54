#include "clip/clip_map.h"

#include <math.h>

// A turn is 2048, clockwise from east. Quarter turns come out exact, so walls stay on the grid.
static point2 heading_of(int angle) {
  double radians = angle * (3.14159265358979323846 / 1024);
  point2 heading = {cos(radians), -sin(radians)};
  return angle % 512 == 0 ? (point2){round(heading.x), round(heading.y)} : heading;
}

// Brings a layer to the size and heading of its shape's first, which is turned to face +X.
static shape_layer fit_layer(loader *load, const map_layer *own, const map_layer *first) {
  shape_layer fitted = own->solid;
  double across = (double)first->sprite.x_repeat / own->sprite.x_repeat;
  double along = (double)first->sprite.y_repeat / own->sprite.y_repeat;
  double deep = own->sprite.floor_aligned ? along : across;
  point2 ahead = heading_of(fitted.rotates ? own->sprite.angle : 0);
  fitted.within = (placement){.x_axis = {ahead.x * across, -ahead.y * across},
                              .y_axis = {ahead.y * deep, ahead.x * deep},
                              .z_scale = own->sprite.floor_aligned ? across : along};
  if (own->sprite.centred != first->sprite.centred && !own->sprite.floor_aligned) {
    mdi_warn(load, own->where,
             "of picnum %d's sprites in sectors %d and %d, only one is centred, so their layers "
             "will not line up; centre both or neither",
             own->sprite.picnum, first->sector, own->sector);
  }
  return fitted;
}

static bool is_same_shape(const map_layer *a, const map_layer *b) {
  return a->sprite.picnum == b->sprite.picnum && a->sprite.floor_aligned == b->sprite.floor_aligned;
}

// Fills in `shapes` for the layer `first`, and for each later layer of the same picnum and
// alignment. All of them point into one array of layers.
static void gather_shape(loader *load, const layer_list *layers, int first, map_shape *shapes) {
  const map_layer *reference = &layers->items[first];
  point2 ahead = heading_of(reference->sprite.angle);
  int count = 0;
  for (int i = first; i < layers->count; i++) count += is_same_shape(reference, &layers->items[i]);
  shape_layer *fitted = mdi_keep(load, count, sizeof *fitted);
  count = 0;
  for (int i = first; i < layers->count; i++) {
    if (!is_same_shape(reference, &layers->items[i])) continue;
    fitted[count++] = fit_layer(load, &layers->items[i], reference);
    shapes[i] = (map_shape){{{sizeof(md25_shape), {(float)ahead.x, (float)ahead.y}}, fitted, count},
                            reference->sprite.picnum,
                            reference->sprite.floor_aligned};
  }
}

// Points each picnum in a layer's alias ranges at the layer. Ranges may be wide and many, so each
// marks only its two ends in `depth`, and one pass sums them and zeroes it again.
static void apply_aliases(const map_layer *layer, int number, int *depth, uint16_t *last_layers) {
  for (int i = 0; i < layer->alias_count; i++) {
    depth[layer->aliases[i].first]++;
    depth[layer->aliases[i].last + 1]--;
  }
  for (int picnum = 0, covering = 0; picnum <= PICNUM_COUNT && layer->alias_count > 0; picnum++) {
    covering += depth[picnum];
    depth[picnum] = 0;
    if (covering > 0) last_layers[picnum] = (uint16_t)(number + 1);
  }
}

clip_map *mdi_make_clip_map(loader *load, const layer_list *layers) {
  clip_map *map = mdi_keep(load, 1, sizeof *map);
  map_shape *shapes = mdi_keep(load, layers->count, sizeof *shapes);
  uint16_t *last_layers = mdi_keep(load, PICNUM_COUNT, sizeof *last_layers);
  int *depth = mdi_scratch(load, PICNUM_COUNT + 1, sizeof *depth);
  for (int i = 0; i < layers->count; i++) {
    if (!shapes[i].solid.layers) gather_shape(load, layers, i, shapes);
    apply_aliases(&layers->items[i], i, depth, last_layers);
  }
  for (int i = 0; i < layers->count; i++) last_layers[shapes[i].picnum] = (uint16_t)(i + 1);
  *map = (clip_map){.info = {.size = sizeof map->info, .layer_count = layers->count},
                    .shapes = shapes,
                    .last_layers = last_layers};
  for (int picnum = 0; picnum < PICNUM_COUNT; picnum++) {
    if (last_layers[picnum] == 0) continue;
    bool own = shapes[last_layers[picnum] - 1].picnum == picnum;
    map->info.picnum_count += own;
    map->info.alias_count += !own;
  }
  return map;
}

const md25_shape *md25_clip_map_shape(const md25_clip_map *info, int picnum, bool floor_aligned) {
  const clip_map *map = (const clip_map *)info;
  int last = map && picnum >= 0 && picnum < PICNUM_COUNT ? map->last_layers[picnum] - 1 : -1;
  for (int i = last; i >= 0; i--) {
    const map_shape *s = &map->shapes[i];
    if (s->picnum == map->shapes[last].picnum && s->floor_aligned == floor_aligned)
      return &s->solid.info;
  }
  return NULL;
}
