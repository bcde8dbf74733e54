#include "pack/quake2_skins.h"

#include "base/text.h"
#include "write/skin_format.h"
#include "write/skin_writer.h"

#include <stdlib.h>
#include <string.h>

quake2_skins quake2_skins_begin(package *packed) {
  return (quake2_skins){packed,
                        .colormap = search_path_read(&packed->owner->search, "pics/colormap.pcx")};
}

void quake2_skins_end(quake2_skins *self) {
  free(self->colormap.bytes);
  path_map_clear(&self->converted, free);
}

SDL_Surface *quake2_skin_decode(const package *packed, const char *image) {
  SDL_Surface *pixels = skin_decode(image, package_file(packed, image));
  if (!pixels) package_refuse(packed, image, "cannot read this skin: %s", SDL_GetError());
  return pixels;
}

// ---- What is wrong -----------------------------------------------------------------------------

static bool has_game_palette(const quake2_skins *self, const buffer *pcx) {
  const input_file *colormap = &self->colormap;
  return colormap->bytes && colormap->size > PCX_PALETTE_SIZE &&
         memcmp(colormap->bytes + colormap->size - PCX_PALETTE_SIZE,
                pcx->bytes + pcx->size - PCX_PALETTE_SIZE, PCX_PALETTE_SIZE) == 0;
}

// Returns NULL if nothing is, or else words for the caller to free.
static char *find_fault(const quake2_skins *self, const char *image, int height) {
  const buffer *file = package_file(self->packed, image);
  skin_format format = skin_format_of(image, file);
  if (height > MD2_MAX_SKIN_HEIGHT)
    return text_format("it is %d tall, and Quake 2's limit is %d", height, MD2_MAX_SKIN_HEIGHT);
  if (format == SKIN_TGA || format == SKIN_TGA_32) return NULL;
  if (format == SKIN_PCX && has_game_palette(self, file)) return NULL;
  if (format != SKIN_PCX)
    return text_copy("not every Quake 2 client reads an image of this kind, or with this ending");
  return text_copy(self->colormap.bytes
                       ? "Quake 2 shows a PCX in the game's palette, and this has another"
                       : "Quake 2 shows a PCX in the game's palette, and no --game gives that");
}

// ---- The new file ------------------------------------------------------------------------------

// Whether some model wears another image whose name differs only in its ending.
static bool has_namesake(const package *packed, const char *image, size_t stem_length) {
  for (const package_model *m = packed->models; m < packed->models + packed->model_count; m++) {
    for (int i = 0; i < packed->skin_count * m->mesh->surface_count; i++) {
      const char *other = m->skins[i % packed->skin_count][i / packed->skin_count].image;
      if (other && SDL_strncasecmp(other, image, stem_length + 1) == 0 &&
          SDL_strcasecmp(other, image) != 0)
        return true;
    }
  }
  return false;
}

// The plugin knows a skin by its stem, and prefers a TGA, so it too will show the new file.
static char *name_tga(const package *packed, const char *image) {
  const char *ending = strrchr(image, '.');
  int length = ending ? (int)(ending - image) : (int)strlen(image);
  if (ending && !text_ends_with(image, ".tga") && has_namesake(packed, image, (size_t)length))
    return text_format("%.*s_%s.tga", length, image, ending + 1);
  return text_format("%.*s.tga", length, image);
}

static buffer encode(const SDL_Surface *pixels) {
  if (pixels->h <= MD2_MAX_SKIN_HEIGHT) return skin_encode_tga(pixels, false);
  SDL_Surface *shorter = skin_resize(pixels, pixels->w, MD2_MAX_SKIN_HEIGHT);
  buffer file = skin_encode_tga(shorter, false);
  SDL_FreeSurface(shorter);
  return file;
}

// The old file stays if its name is another, since character.lua may ask for it by that name. Then
// a folder that has been packed has both, and nothing is left to say.
static char *write_tga(package *packed, const char *image, const SDL_Surface *pixels,
                       const char *fault) {
  char *name = name_tga(packed, image);
  buffer file = encode(pixels);
  if (SDL_strcasecmp(name, image) == 0 || !buffer_equals(package_file(packed, name), &file)) {
    package_converts(packed, image, "%s; pack writes a TGA of %dx%d", fault, pixels->w,
                     SDL_min(pixels->h, MD2_MAX_SKIN_HEIGHT));
  }
  package_remove(packed, name); // or its ending would keep its letter case
  char *spelt = text_copy(package_put(packed, name, file));
  free(name);
  return spelt;
}

// As the file is named, whatever the letter case of the folder that led the plugin to it.
static char *spell(const package *packed, const char *image) {
  const bundled_file *file = packed->files.files;
  while (SDL_strcasecmp(file->name, image) != 0) file++;
  return text_copy(file->name);
}

static char *convert(const quake2_skins *self, const char *image) {
  SDL_Surface *pixels = quake2_skin_decode(self->packed, image);
  if (!pixels) return text_copy("");
  char *fault = find_fault(self, image, pixels->h);
  char *name = fault ? write_tga(self->packed, image, pixels, fault) : spell(self->packed, image);
  free(fault);
  SDL_FreeSurface(pixels);
  return name;
}

const char *quake2_skin_convert(quake2_skins *self, const char *image) {
  char *name = path_map_find(&self->converted, image);
  if (!name) {
    name = convert(self, image);
    path_map_add(&self->converted, image, name);
  }
  return *name ? name : NULL;
}

bool quake2_skin_list(const package *packed, const char *model, const char *name,
                      md2_skins *header) {
  for (int i = 0; i < header->count; i++) {
    if (strcmp(header->names[i], name) == 0) return true;
  }
  if (md2_skins_add(header, name)) return true;
  if (header->count == MD2_MAX_SKINS) {
    return package_refuse(
        packed, model, "it has more skins than Quake 2's limit of %d; remove some", MD2_MAX_SKINS);
  }
  return package_refuse(
      packed, model,
      "the path of its skin, %s, is %zu bytes, and Quake 2's limit is %d; shorten "
      "the name of the skin or of its folder",
      name, strlen(name), MD2_SKIN_NAME_SIZE - 1);
}
