#include "load/skins/numbered_skins.h"

#include "base/hash.h"
#include "base/path.h"

#include <stdio.h>
#include <string.h>

#define PALETTE_PATH "gfx/palette.lmp"

enum { COLOURS = 256, PALETTE_BYTES = 3 * COLOURS, RAMP = 16 };

// ---- Pixels ------------------------------------------------------------------------------------

// Quake's palette is ramps of 16 shades, which run from dark to light except from 128 to 223.
// Following them gives a black and white picture, where the bare indices would give noise.
static void fill_with_grey(uint8_t *palette) {
  for (int i = 0; i < COLOURS; i++) {
    int shade = i >= 128 && i < 224 ? RAMP - 1 - i % RAMP : i % RAMP;
    memset(palette + 3 * i, 32 + 12 * shade, 3); // short of black and white, so that light shows
  }
}

static const uint8_t *read_palette(image_search *search, const model *source) {
  loader *load = search->load;
  uint8_t *palette = mdi_scratch(load, PALETTE_BYTES, 1);
  const char *path =
      mdi_find_file(mdi_folder_of(search->load, PALETTE_PATH), mdi_file_name(PALETTE_PATH));
  if (!path || !mdi_open(load, path)) {
    mdi_warn(load, (place){source->mesh.path, 0},
             "its skins are grey, for want of " PALETTE_PATH "; put its game on the search path");
  } else if (load->file.size < PALETTE_BYTES) {
    mdi_warn(load, (place){path, 0},
             "it has %zu of a palette's %d bytes, so skins are grey; copy it again",
             load->file.size, PALETTE_BYTES);
  } else {
    return memcpy(palette, load->file.bytes, PALETTE_BYTES);
  }
  fill_with_grey(palette);
  return palette;
}

static const md25_pixels *coloured(image_search *search, const model *source,
                                   embedded_image *image) {
  if (image->coloured.rgba) return &image->coloured;
  if (!search->palette) search->palette = read_palette(search, source);
  int width = source->embedded->width, height = source->embedded->height, count = width * height;
  uint8_t *rgba = mdi_keep(search->load, count, RGBA_BYTES);
  // A hole takes the last solid colour, so that filtering leaves no fringe of the palette's pink.
  const uint8_t *colour = search->palette;
  for (int i = 0; i < count; i++) {
    bool is_hole = source->embedded->has_holes && image->indices[i] == COLOURS - 1;
    if (!is_hole) colour = search->palette + 3 * image->indices[i];
    memcpy(rgba + RGBA_BYTES * i, colour, 3);
    rgba[RGBA_BYTES * i + 3] = is_hole ? 0 : 255;
  }
  uint64_t id = mdi_hash_bytes((md25_file){rgba, (size_t)count * RGBA_BYTES});
  image->coloured =
      (md25_pixels){sizeof(md25_pixels), scramble(id + (uint64_t)width), width, height, rgba};
  return &image->coloured;
}

// ---- Images beside the model -------------------------------------------------------------------

// Such as m.mdl_1.tga for skin 1, or m.mdl_1_0.tga for its first frame. `frame` is -1 for none.
static const char *find_override(image_search *search, const model *source, int number, int frame) {
  char suffix[32];
  if (frame < 0) {
    snprintf(suffix, sizeof suffix, "_%d", number);
  } else {
    snprintf(suffix, sizeof suffix, "_%d_%d", number, frame);
  }
  const char *path = source->mesh.path, *name = mdi_file_name(path);
  return mdi_find_image(search, mdi_folder_of(search->load, path), (span){name, (int)strlen(name)},
                        suffix);
}

int mdi_count_numbered_skins(image_search *search, const model *source) {
  if (!source->embedded) return 0;
  int count = source->embedded->count;
  while (count < MAX_NUMBERED_SKINS && find_override(search, source, count, -1)) count++;
  return count;
}

skin_frames mdi_numbered_skin(image_search *search, const model *source, int number) {
  const embedded_skins *inside = source->embedded;
  const embedded_skin *skin = number < inside->count ? &inside->items[number] : NULL;
  int count = skin ? skin->image_count : 1;
  md25_skin *frames = mdi_keep(search->load, count, sizeof *frames);
  for (int i = 0; i < count; i++) {
    if (count == 1) frames[i].image = find_override(search, source, number, -1);
    if (!frames[i].image) frames[i].image = find_override(search, source, number, i);
    if (!frames[i].image && skin) frames[i].pixels = coloured(search, source, &skin->images[i]);
  }
  return (skin_frames){frames, count, skin ? skin->fps : 0};
}
