#include "write/skin_format.h"

#include "plugins/md25/src/base/bytes.h"

#include <string.h>

static bool starts_with(const buffer *file, const char *magic) {
  return file->size >= strlen(magic) && memcmp(file->bytes, magic, strlen(magic)) == 0;
}

static bool is_plain_tga(const buffer *file, int bits) {
  enum { HAS_PALETTE = 1, TYPE = 2, BITS = 16, DESCRIPTOR = 17, HEADER_SIZE = 18 };
  enum { TRUE_COLOUR = 2, RUNS_OF_TRUE_COLOUR = 10, ORDER_OF_TEXELS = 0xF0 };
  const uint8_t *at = file->bytes;
  return file->size > HEADER_SIZE && !at[HAS_PALETTE] &&
         (at[TYPE] == TRUE_COLOUR || at[TYPE] == RUNS_OF_TRUE_COLOUR) && at[BITS] == bits &&
         !(at[DESCRIPTOR] & ORDER_OF_TEXELS);
}

// Quake 2 takes each row to be as long as the image is wide, with no padding.
static bool is_plain_pcx(const buffer *file) {
  enum { LEFT = 4, TOP = 6, RIGHT = 8, BOTTOM = 10, PLANES = 65, ROW_SIZE = 66, HEADER_SIZE = 128 };
  const uint8_t *at = file->bytes;
  return file->size > HEADER_SIZE + PCX_PALETTE_SIZE && starts_with(file, "\x0A\x05\x01\x08") &&
         at[PLANES] == 1 && read_u16(at + LEFT) == 0 && read_u16(at + TOP) == 0 &&
         read_u16(at + RIGHT) < 640 && read_u16(at + BOTTOM) < 480 &&
         read_u16(at + ROW_SIZE) == read_u16(at + RIGHT) + 1;
}

skin_format skin_format_of(const char *name, const buffer *file) {
  const char *ending = strrchr(name, '.');
  if (!ending) return SKIN_OTHER;
  if (strcmp(ending, ".tga") == 0 && is_plain_tga(file, 24)) return SKIN_TGA;
  if (strcmp(ending, ".tga") == 0 && is_plain_tga(file, 32)) return SKIN_TGA_32;
  if (strcmp(ending, ".pcx") == 0 && is_plain_pcx(file)) return SKIN_PCX;
  if (strcmp(ending, ".png") == 0 && starts_with(file, "\x89PNG")) return SKIN_PNG;
  if (strcmp(ending, ".jpg") == 0 && starts_with(file, "\xFF\xD8")) return SKIN_JPG;
  return SKIN_OTHER;
}
