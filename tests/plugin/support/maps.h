// Build maps, made to order. Start with new_map; each call adds to the one map in hand.
#ifndef TEST_MAPS_H
#define TEST_MAPS_H

#include <stddef.h>
#include <stdint.h>

// Where fields are in a sector, a wall and a sprite.
enum { FIRST_WALL = 0, WALL_COUNT = 2, CEILING_FLAGS = 12, FLOOR_FLAGS = 14 };
enum { CEILING_SLOPE = 18, FLOOR_SLOPE = 26 };
enum { NEXT_WALL = 8, SECTOR_BEHIND = 12, LOTAG = 26, HITAG = 28 };
enum { SPRITE_FLAGS = 12, REPEATS = 20, SPRITE_SECTOR = 24, ANGLE = 28 };

void new_map(void);

// Each returns the number of what it adds. A loop, like "0,0 8,0 8,8", joins the latest sector.
int add_sector(int ceiling_z, int floor_z);
int add_loop(const char *corners, int sector_behind);
int add_sprite(int picnum, int sector, int x, int y, int z); // facing north, with repeats of 64

// Each sets a field of 16 bits.
void set_sector(int number, int field, int value);
void set_wall(int number, int field, int value);
void set_sprite(int number, int field, int value);

// The bytes last until the next call.
const uint8_t *finish_map(size_t *size);

#endif
