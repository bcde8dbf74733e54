// The Build engine's MAP, versions 7 to 9: as much of it as clip shapes use, in its own units.
#ifndef MD25_FORMATS_BUILD_ENGINE_MAP_H
#define MD25_FORMATS_BUILD_ENGINE_MAP_H

#include "base/loader.h"

typedef struct map_plane {
  int32_t z;
  int slope; // 0 unless it is flagged as sloped
  bool parallax;
} map_plane;

typedef struct map_sector {
  int first_wall, wall_count;
  map_plane ceiling, floor;
} map_sector;

typedef struct map_wall {
  int32_t x, y;
  int next;   // in its loop, which closes within its sector
  int behind; // a sector, or -1
  int lotag, hitag;
} map_wall;

typedef struct map_sprite {
  int32_t x, y, z;
  int picnum, x_repeat, y_repeat, angle;
  int sector; // or -1
  bool translucent, flipped, floor_aligned, centred;
} map_sprite;

// Its arrays are scratch, and every index in them is in range.
typedef struct build_map {
  place where;
  const map_sector *sectors;
  const map_wall *walls;
  const map_sprite *sprites;
  int sector_count, wall_count, sprite_count;
} build_map;

build_map mdi_read_build_map(loader *load, const char *path, md25_file file);

#endif
