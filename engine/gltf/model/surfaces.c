#include "gltf/model/surfaces.h"

#include "base/memory.h"
#include "base/text.h"
#include "write/skin_writer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_TEXELS = 1 << 25, // in all the skins
  CRISP_SIDE = 512,      // an image whose texels should show as squares grows towards this
  PALETTE_WIDTH = 1024,
};

// ---- Colour ------------------------------------------------------------------------------------

static uint8_t srgb_of(float linear) {
  return (uint8_t)lroundf(UINT8_MAX * linear_to_srgb(glm_clamp_zo(linear)));
}

// A skin is cut out below a half, and nothing is drawn half clear. So a blended material shows
// wherever it can be seen at all.
static uint8_t alpha_of(const gltf_material *material, float alpha) {
  float cutoff = material->alpha == GLTF_MASK ? material->cutoff : 0.1F;
  return material->alpha == GLTF_OPAQUE || alpha * material->colour[3] >= cutoff ? UINT8_MAX : 0;
}

// `colour` is linear, and multiplies the material's.
static void paint_texel(const gltf_material *material, const float colour[4], uint8_t *texel) {
  for (int i = 0; i < 3; i++) texel[i] = srgb_of(material->colour[i] * colour[i]);
  texel[3] = alpha_of(material, colour[3]);
}

// ---- A material's skin -------------------------------------------------------------------------

static int copies_along(const gltf_material *material, int axis) {
  return material->wrap[axis] == GLTF_MIRROR ? 2 : 1;
}

// Past its end, an image turns back.
static int mirrored(int at, int side) {
  return at < side ? at : 2 * side - 1 - at;
}

static SDL_Surface *paint_image(const gltf_material *material, const SDL_Surface *image) {
  uint8_t tinted[UINT8_MAX + 1][4];
  for (int i = 0; i <= UINT8_MAX; i++) {
    float level = srgb_to_linear((float)i / UINT8_MAX);
    paint_texel(material, (float[]){level, level, level, (float)i / UINT8_MAX}, tinted[i]);
  }
  int zoom = material->nearest ? SDL_max(CRISP_SIDE / SDL_max(image->w, image->h), 1) : 1;
  SDL_Surface *skin = skin_create(image->w * zoom * copies_along(material, 0),
                                  image->h * zoom * copies_along(material, 1));
  for (int y = 0; y < skin->h; y++) {
    const uint8_t *row = skin_texel(image, 0, mirrored(y / zoom, image->h));
    uint8_t *to = skin_texel(skin, 0, y);
    for (int x = 0; x < skin->w; x++) {
      const uint8_t *from = row + 4 * mirrored(x / zoom, image->w);
      for (int i = 0; i < 4; i++) *to++ = tinted[from[i]][i];
    }
  }
  return skin;
}

static bool has_image(const gltf *file, const gltf_material *material) {
  return material->image >= 0 && file->images[material->image].bytes.size > 0;
}

static bool look_alike(const gltf_material *a, const gltf_material *b) {
  bool alike = a->image == b->image && a->nearest == b->nearest && a->alpha == b->alpha &&
               a->cutoff == b->cutoff && a->wrap[0] == b->wrap[0] && a->wrap[1] == b->wrap[1];
  for (int i = 0; i < 4; i++) alike &= a->colour[i] == b->colour[i];
  return alike;
}

// The first material that has the same skin.
static int first_alike(const gltf *file, int material) {
  int first = 0;
  while (first < material && !look_alike(&file->materials[first], &file->materials[material]))
    first++;
  return first;
}

static SDL_Surface *shrunk_to(SDL_Surface *image, int most_texels) {
  int width = image->w, height = image->h;
  while ((int64_t)width * height > most_texels) {
    width = (width + 1) / 2;
    height = (height + 1) / 2;
  }
  if (width == image->w && height == image->h) return image;
  SDL_Surface *smaller = skin_resize(image, width, height);
  SDL_FreeSurface(image);
  return smaller;
}

static SDL_Surface *material_skin(model_surfaces *self, const gltf *file,
                                  const gltf_material *material, int most_texels) {
  if (has_image(file, material)) {
    const gltf_image *source = &file->images[material->image];
    SDL_Surface *image = skin_decode(source->name, &source->bytes);
    if (image) {
      SDL_Surface *skin = paint_image(material, image);
      SDL_FreeSurface(image);
      return shrunk_to(skin, most_texels);
    }
    if (!self->bad_image) self->bad_image = text_format("\"%s\": %s", source->name, SDL_GetError());
  }
  SDL_Surface *plain = skin_create(1, 1);
  paint_texel(material, (float[]){1, 1, 1, 1}, skin_texel(plain, 0, 0));
  return plain;
}

// ---- Surfaces ----------------------------------------------------------------------------------

static model_surface begin_surface(const gltf_primitive *primitive) {
  size_t most = (size_t)primitive->index_count + 1;
  return (model_surface){.vertices = allocate(most, sizeof(surface_vertex)),
                         .indices = allocate(most, sizeof(int))};
}

static model_surface textured_surface(const gltf_primitive *primitive,
                                      const gltf_material *material) {
  model_surface surface = begin_surface(primitive);
  int *numbers = allocate((size_t)primitive->vertex_count + 1, sizeof *numbers); // from 1
  for (int i = 0; i < primitive->index_count; i++) numbers[primitive->indices[i]] = 1;
  for (int i = 0; i < primitive->vertex_count; i++) {
    if (numbers[i] == 0) continue;
    surface_vertex *vertex = &surface.vertices[surface.vertex_count];
    numbers[i] = ++surface.vertex_count;
    vertex->source = i;
    for (int axis = 0; axis < 2; axis++) {
      float at = primitive->vertices[i].texcoord[axis];
      if (material->wrap[axis] == GLTF_CLAMP) at = glm_clamp_zo(at);
      vertex->texcoord[axis] = at / (float)copies_along(material, axis);
    }
  }
  for (int i = 0; i < primitive->index_count; i++)
    surface.indices[i] = numbers[primitive->indices[i]] - 1;
  free(numbers);
  return surface;
}

static bool has_vertex_colours(const gltf_primitive *primitive) {
  for (int i = 0; i < primitive->vertex_count; i++) {
    const float *colour = primitive->vertices[i].colour;
    if (colour[0] != 1 || colour[1] != 1 || colour[2] != 1) return true;
  }
  return false;
}

// Each triangle gets vertices of its own, and one texel with the mean of their colours.
static model_surface coloured_surface(const gltf_primitive *primitive,
                                      const gltf_material *material, SDL_Surface **skin) {
  int triangles = primitive->index_count / 3, width = SDL_min(triangles + 1, PALETTE_WIDTH);
  *skin = skin_create(width, triangles / width + 1);
  model_surface surface = begin_surface(primitive);
  for (int i = 0; i < triangles; i++) {
    int x = i % width, y = i / width;
    float mean[4] = {0};
    for (int corner = 3 * i; corner < 3 * i + 3; corner++) {
      int source = primitive->indices[corner];
      for (int k = 0; k < 4; k++) mean[k] += primitive->vertices[source].colour[k] / 3;
      surface.indices[corner] = surface.vertex_count++;
      surface.vertices[corner] = (surface_vertex){
          source, {((float)x + 0.5F) / (float)width, ((float)y + 0.5F) / (float)(*skin)->h}};
    }
    paint_texel(material, mean, skin_texel(*skin, x, y));
  }
  return surface;
}

model_surfaces surfaces_create(const gltf *file) {
  size_t most = (size_t)file->primitive_count + 1;
  model_surfaces all = {.items = allocate(most, sizeof(model_surface)),
                        .count = file->primitive_count,
                        .skins = allocate(most, sizeof(SDL_Surface *))};
  int *numbers = allocate((size_t)file->material_count + 1, sizeof *numbers); // of skins, from 1
  int textured = 0;
  for (int i = 0; i < file->material_count; i++)
    textured += has_image(file, &file->materials[i]) && first_alike(file, i) == i;
  for (int i = 0; i < all.count; i++) {
    const gltf_primitive *primitive = &file->primitives[i];
    const gltf_material *material = &file->materials[primitive->material];
    if (!has_image(file, material) && has_vertex_colours(primitive)) {
      all.items[i] = coloured_surface(primitive, material, &all.skins[all.skin_count]);
      all.items[i].skin = all.skin_count++;
      continue;
    }
    int *number = &numbers[first_alike(file, primitive->material)];
    if (*number == 0) {
      all.skins[all.skin_count] =
          material_skin(&all, file, material, MOST_TEXELS / SDL_max(textured, 1));
      *number = ++all.skin_count;
    }
    all.items[i] = textured_surface(primitive, material);
    all.items[i].skin = *number - 1;
  }
  free(numbers);
  return all;
}

void surfaces_free(model_surfaces *self) {
  for (int i = 0; i < self->count; i++) {
    free(self->items[i].vertices);
    free(self->items[i].indices);
  }
  for (int i = 0; i < self->skin_count; i++) SDL_FreeSurface(self->skins[i]);
  free(self->items);
  free(self->skins);
  free(self->bad_image);
  *self = (model_surfaces){0};
}
