#include "export/materials.h"

#include "base/memory.h"
#include "base/report.h"
#include "files/image.h"
#include "plugins/files/src/path.h"
#include "write/skin_writer.h"

#include <SDL_image.h>
#include <stdlib.h>
#include <string.h>

static bool is_same_skin(const md25_skin *a, const md25_skin *b) {
  return strcmp(a->image ? a->image : "", b->image ? b->image : "") == 0 &&
         (a->pixels ? a->pixels->id : 0) == (b->pixels ? b->pixels->id : 0) &&
         a->opaque == b->opaque && a->additive == b->additive && a->two_sided == b->two_sided;
}

static SDL_Surface *load_image(const search_path *search, const md25_skin *skin) {
  if (skin->pixels) return skin_from_pixels(skin->pixels);
  if (!skin->image) return NULL;
  SDL_Surface *image = image_decode(search_path_read(search, skin->image), skin->image);
  if (image) return image;
  char *shown = search_path_describe(search, skin->image);
  report(MD25_WARNING, shown, 0, "cannot use this skin, so it is left out: %s", SDL_GetError());
  free(shown);
  return NULL;
}

// Returns glTF's alpha mode. glTF cannot add light, so an additive skin is clear where it is dark.
static const char *settle_alpha(SDL_Surface *image, const md25_skin *skin) {
  bool has_holes = false;
  for (int y = 0; y < image->h; y++) {
    for (int x = 0; x < image->w; x++) {
      uint8_t *texel = skin_texel(image, x, y);
      int brightest = SDL_max(texel[0], SDL_max(texel[1], texel[2]));
      if (skin->opaque) texel[3] = UINT8_MAX;
      if (skin->additive) texel[3] = (uint8_t)(texel[3] * brightest / UINT8_MAX);
      has_holes = has_holes || texel[3] <= UINT8_MAX / 2;
    }
  }
  if (skin->additive) return "BLEND";
  return has_holes ? "MASK" : "OPAQUE";
}

static size_t SDLCALL gather_bytes(SDL_RWops *stream, const void *items, size_t size,
                                   size_t count) {
  buffer_bytes(stream->hidden.unknown.data1, items, size * count);
  return count;
}

// Returns the texture's index, or -1 after a warning.
static int add_texture(glb *file, SDL_Surface *image, const char *name) {
  buffer png = {0};
  SDL_RWops stream = {.write = gather_bytes, .hidden.unknown.data1 = &png};
  int texture = -1;
  if (IMG_SavePNG_RW(image, &stream, 0) == 0) {
    int view = glb_add_view(file, png.bytes, png.size, GLB_UNBOUND);
    int source = glb_append(file->root, "images",
                            json_pack("{s:o,s:i,s:s}", "name", glb_text(name), "bufferView", view,
                                      "mimeType", "image/png"));
    texture = glb_append(file->root, "textures", json_pack("{s:i}", "source", source));
  } else {
    report(MD25_WARNING, name, 0, "cannot make a PNG, so it is left out: %s", SDL_GetError());
  }
  free(png.bytes);
  return texture;
}

int material_of_skin(material_list *self, glb *file, const md25_skin *skin) {
  for (int i = 0; i < self->count; i++) {
    if (is_same_skin(&self->skins[i], skin)) return i;
  }
  self->skins = grow_array(self->skins, self->count, sizeof *skin);
  self->skins[self->count++] = *skin;

  const char *name = skin->image ? path_file_name(skin->image) : "skin";
  SDL_Surface *image = load_image(self->search, skin);
  const char *alpha_mode = image ? settle_alpha(image, skin) : "OPAQUE";
  int texture = image ? add_texture(file, image, name) : -1;
  SDL_FreeSurface(image);
  json_t *colour = texture < 0 ? NULL : json_pack("{s:i}", "index", texture);
  return glb_append(file->root, "materials",
                    json_pack("{s:o,s:s,s:b,s:{s:i,s:o*}}", "name", glb_text(name), "alphaMode",
                              alpha_mode, "doubleSided", skin->two_sided, "pbrMetallicRoughness",
                              "metallicFactor", 0, "baseColorTexture", colour));
}
