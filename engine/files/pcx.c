#include "files/pcx.h"

#include "plugins/md25/src/base/bytes.h"

enum { LEFT = 4, TOP = 6, RIGHT = 8, BOTTOM = 10, PLANES = 65, ROW_SIZE = 66, HEADER_SIZE = 128 };
enum { COLOURS = 256, PALETTE_SIZE = 3 * COLOURS, PALETTE_MARK = 12, RUN = 0xC0 };

// One way that a writer may have laid out the rows.
typedef struct row_layout {
  int size;        // in bytes, with any padding
  bool runs_cross; // a run goes on into the next row, rather than being cut at the end of its own
} row_layout;

bool pcx_has_256_colours(const input_file *file) {
  const char *bytes = file->bytes;
  return file->size >= HEADER_SIZE && bytes[0] == 10 && bytes[1] > 1 && bytes[2] == 1 &&
         bytes[3] == 8 && bytes[PLANES] == 1;
}

// Returns the byte after the last row, or NULL if the rows do not end by `end`.
static const Uint8 *read_rows(const Uint8 *at, const Uint8 *end, row_layout rows,
                              SDL_Surface *image) {
  int left = 0; // of the current run
  Uint8 colour = 0;
  for (int y = 0; y < image->h; y++) {
    Uint8 *row = (Uint8 *)image->pixels + (size_t)y * (size_t)image->pitch;
    if (!rows.runs_cross) left = 0;
    for (int x = 0; x < rows.size; x++, left--) {
      while (left == 0) {
        if (at >= end || (*at >= RUN && at + 1 >= end)) return NULL;
        left = *at >= RUN ? *at++ - RUN : 1;
        colour = *at++;
      }
      if (x < image->w) row[x] = colour;
    }
  }
  return at;
}

// The palette is the file's last bytes, unless it follows the rows and something else follows it.
static const Uint8 *find_palette(const Uint8 *after_rows, const Uint8 *last) {
  bool is_followed = after_rows < last && *after_rows == PALETTE_MARK && last[-1] != PALETTE_MARK;
  return is_followed ? after_rows + 1 : last;
}

static bool fill(SDL_Surface *image, const Uint8 *bytes, size_t size) {
  if (size < HEADER_SIZE + PALETTE_SIZE) return false;
  int padded = SDL_max(read_u16(bytes + ROW_SIZE), image->w);
  const row_layout layouts[] = {{padded, false}, {padded, true}, {image->w, false}};
  const Uint8 *last = bytes + size - PALETTE_SIZE, *after_rows = NULL;
  for (size_t i = 0; i < SDL_arraysize(layouts) && !after_rows; i++) {
    after_rows = read_rows(bytes + HEADER_SIZE, last, layouts[i], image);
  }
  if (!after_rows) return false;
  const Uint8 *rgb = find_palette(after_rows, last);
  SDL_Color colours[COLOURS];
  for (int i = 0; i < COLOURS; i++, rgb += 3) {
    colours[i] = (SDL_Color){rgb[0], rgb[1], rgb[2], SDL_ALPHA_OPAQUE};
  }
  SDL_SetPaletteColors(image->format->palette, colours, 0, COLOURS);
  return true;
}

SDL_Surface *pcx_decode(const input_file *file) {
  const Uint8 *bytes = (const Uint8 *)file->bytes;
  int width = read_u16(bytes + RIGHT) - read_u16(bytes + LEFT) + 1;
  int height = read_u16(bytes + BOTTOM) - read_u16(bytes + TOP) + 1;
  SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, SDL_max(width, 0), SDL_max(height, 0), 8,
                                                      SDL_PIXELFORMAT_INDEX8);
  if (!image || image->w == 0 || image->h == 0 || fill(image, bytes, file->size)) return image;
  SDL_FreeSurface(image);
  SDL_SetError("it is cut short");
  return NULL;
}
