#include "maps.h"

#include <stdlib.h>
#include <string.h>

enum { SECTORS, WALLS, SPRITES, MOST = 4096 };

static const int sizes[] = {40, 32, 44};
static uint8_t records[3][MOST * 44];
static int counts[3];

static void put(uint8_t *at, int value, int width) {
  for (int i = 0; i < width; i++) at[i] = (uint8_t)((uint32_t)value >> 8 * i);
}

static void set(int kind, int number, int field, int value, int width) {
  if (number < 0 || number >= MOST) abort();
  put(records[kind] + number * sizes[kind] + field, value, width);
}

void set_sector(int number, int field, int value) {
  set(SECTORS, number, field, value, 2);
}

void set_wall(int number, int field, int value) {
  set(WALLS, number, field, value, 2);
}

void set_sprite(int number, int field, int value) {
  set(SPRITES, number, field, value, 2);
}

void new_map(void) {
  memset(records, 0, sizeof records);
  memset(counts, 0, sizeof counts);
}

static int first_wall; // of the latest sector

int add_sector(int ceiling_z, int floor_z) {
  int number = counts[SECTORS]++;
  set_sector(number, FIRST_WALL, first_wall = counts[WALLS]);
  set(SECTORS, number, 4, ceiling_z, 4);
  set(SECTORS, number, 8, floor_z, 4);
  return number;
}

int add_loop(const char *corners, int sector_behind) {
  int first = counts[WALLS];
  for (char *rest = (char *)corners; *rest;) {
    int wall = counts[WALLS]++;
    set(WALLS, wall, 0, (int)strtol(rest, &rest, 10), 4);
    set(WALLS, wall, 4, (int)strtol(rest + 1, &rest, 10), 4);
    set_wall(wall, NEXT_WALL, *rest ? wall + 1 : first);
    set_wall(wall, SECTOR_BEHIND, sector_behind);
  }
  set_sector(counts[SECTORS] - 1, WALL_COUNT, counts[WALLS] - first_wall);
  return first;
}

int add_sprite(int picnum, int sector, int x, int y, int z) {
  int number = counts[SPRITES]++, place[] = {x, y, z};
  for (int axis = 0; axis < 3; axis++) set(SPRITES, number, 4 * axis, place[axis], 4);
  set_sprite(number, 14, picnum);
  set_sprite(number, REPEATS, 64 | 64 << 8);
  set_sprite(number, SPRITE_SECTOR, sector);
  set_sprite(number, ANGLE, 1536);
  return number;
}

const uint8_t *finish_map(size_t *size) {
  static uint8_t file[sizeof records + 32] = {7};
  *size = 20;
  for (int kind = SECTORS; kind <= SPRITES; kind++) {
    size_t length = (size_t)counts[kind] * (size_t)sizes[kind];
    put(file + *size, counts[kind], 2);
    memcpy(file + *size + 2, records[kind], length);
    *size += 2 + length;
  }
  return file;
}
