#include "formats/build_engine_map.h"

#include "formats/common/binary.h"

enum { HEADER_SIZE = 20, SECTOR_SIZE = 40, WALL_SIZE = 32, SPRITE_SIZE = 44 };
enum { PARALLAX = 1, SLOPED = 2 };
enum { TRANSLUCENT = 2, X_FLIP = 4, Y_FLIP = 8, ON_FLOOR = 32, CENTRED = 128 };

#define MEND "; open the map in an editor, and mend it"

// Each array follows its count. Moves `offset` past it.
static table next_table(const binary *in, int64_t *offset, const char *what, int item_size) {
  int count = read_u16(mdi_find_table(in, *offset, what, 1, 2).bytes);
  table found = mdi_find_table(in, *offset + 2, what, count, item_size);
  *offset += 2 + (int64_t)count * item_size;
  return found;
}

static map_plane read_plane(const uint8_t *z, const uint8_t *flags, const uint8_t *slope) {
  return (map_plane){read_i32(z), *flags & SLOPED ? read_i16(slope) : 0, *flags & PARALLAX};
}

static map_sector read_sector(const uint8_t *b) {
  return (map_sector){read_i16(b), read_i16(b + 2), read_plane(b + 4, b + 12, b + 18),
                      read_plane(b + 8, b + 14, b + 26)};
}

static map_wall read_wall(const uint8_t *b) {
  return (map_wall){read_i32(b),      read_i32(b + 4),  read_i16(b + 8),
                    read_i16(b + 12), read_i16(b + 26), read_i16(b + 28)};
}

static map_sprite read_sprite(const uint8_t *b) {
  int flags = read_u16(b + 12);
  return (map_sprite){.x = read_i32(b),
                      .y = read_i32(b + 4),
                      .z = read_i32(b + 8),
                      .picnum = read_i16(b + 14),
                      .x_repeat = b[20],
                      .y_repeat = b[21],
                      .sector = read_i16(b + 24),
                      .angle = read_u16(b + 28) % 2048,
                      .translucent = flags & TRANSLUCENT,
                      .flipped = flags & (X_FLIP | Y_FLIP),
                      .floor_aligned = flags & ON_FLOOR,
                      .centred = flags & CENTRED};
}

// A sector's loops close if each of its walls is the `next` of exactly one. `followed` has a flag
// for each wall of the map, so this also finds a wall that two sectors claim.
static void check_sector(loader *load, const build_map *map, int index, bool *followed) {
  const map_sector *s = &map->sectors[index];
  int end = s->first_wall + s->wall_count;
  if (s->first_wall < 0 || s->wall_count < 3 || end > map->wall_count) {
    mdi_fail(load, map->where, "sector %d has %d walls from number %d, and the map has %d" MEND,
             index, s->wall_count, s->first_wall, map->wall_count);
  }
  for (int i = s->first_wall; i < end; i++) {
    const map_wall *w = &map->walls[i];
    if (w->next < s->first_wall || w->next >= end || w->next == i || followed[w->next]) {
      mdi_fail(load, map->where,
               "sector %d has a loop of walls that does not close: wall %d leads to wall %d" MEND,
               index, i, w->next);
    }
    followed[w->next] = true;
    if (w->behind < -1 || w->behind >= map->sector_count) {
      mdi_fail(load, map->where,
               "sector %d has sector %d behind its wall %d, and the last is %d" MEND, index,
               w->behind, i, map->sector_count - 1);
    }
  }
}

static void check_indices(loader *load, const build_map *map) {
  bool *followed = mdi_scratch(load, map->wall_count, sizeof *followed);
  for (int i = 0; i < map->sector_count; i++) check_sector(load, map, i, followed);
  for (int i = 0; i < map->sprite_count; i++) {
    int sector = map->sprites[i].sector;
    if (sector >= -1 && sector < map->sector_count) continue;
    mdi_fail(load, map->where, "sprite %d is in sector %d, and the last is %d" MEND, i, sector,
             map->sector_count - 1);
  }
}

build_map mdi_read_build_map(loader *load, const char *path, md25_file file) {
  binary in = {load, {path, 0}, file, HEADER_SIZE};
  mdi_check_magic(&in, "", "a Build map");
  if (field_at(&in, 0) < 7 || field_at(&in, 0) > 9) {
    mdi_fail(load, in.where,
             "not a Build map of version 7, 8 or 9; save it again from Mapster32, in binary");
  }
  int64_t offset = HEADER_SIZE;
  table sector_table = next_table(&in, &offset, "sectors", SECTOR_SIZE);
  table wall_table = next_table(&in, &offset, "walls", WALL_SIZE);
  table sprite_table = next_table(&in, &offset, "sprites", SPRITE_SIZE);

  map_sector *sectors = mdi_scratch(load, sector_table.count, sizeof *sectors);
  map_wall *walls = mdi_scratch(load, wall_table.count, sizeof *walls);
  map_sprite *sprites = mdi_scratch(load, sprite_table.count, sizeof *sprites);
  for (int i = 0; i < sector_table.count; i++) sectors[i] = read_sector(item(sector_table, i));
  for (int i = 0; i < wall_table.count; i++) walls[i] = read_wall(item(wall_table, i));
  for (int i = 0; i < sprite_table.count; i++) sprites[i] = read_sprite(item(sprite_table, i));
  build_map map = {in.where,         sectors,           walls, sprites, sector_table.count,
                   wall_table.count, sprite_table.count};
  check_indices(load, &map);
  return map;
}
