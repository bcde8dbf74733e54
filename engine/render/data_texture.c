#include "render/data_texture.h"

#include <SDL.h>

enum { SIDE = 1024, LAYER = SIDE * SIDE }; // texels; fetch() in part.vert assumes the same

static GLenum layout_of(const data_texture *self) {
  return self->words == 2 ? GL_RG_INTEGER : GL_RGBA_INTEGER;
}

bool data_texture_reserve(data_texture *self, int words, int count) {
  if (!self->name) glGenTextures(1, &self->name);
  glBindTexture(GL_TEXTURE_2D_ARRAY, self->name);
  if (count <= self->capacity) return true;

  int rows = SDL_min((count - 1) / SIDE + 1, SIDE), layers = (count - 1) / LAYER + 1;
  self->words = words;
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
  glGetError(); // forgets any earlier one
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, words == 2 ? GL_RG32UI : GL_RGBA32UI, SIDE, rows, layers, 0,
               layout_of(self), GL_UNSIGNED_INT, NULL);
  self->capacity = glGetError() == GL_NO_ERROR ? SIDE * rows * layers : 0;
  return self->capacity > 0;
}

void data_texture_free(data_texture *self) {
  if (self->name) glDeleteTextures(1, &self->name);
  *self = (data_texture){0};
}

// Each pass writes a part of one row, or whole rows of one layer.
void data_texture_write(const data_texture *self, int first, int count, const uint32_t *texels) {
  for (int at = first, end = first + count; at < end;) {
    int x = at % SIDE, y = at % LAYER / SIDE, width = SDL_min(SIDE - x, end - at);
    int rows = width == SIDE ? SDL_min(SIDE - y, (end - at) / SIDE) : 1;
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, x, y, at / LAYER, width, rows, 1, layout_of(self),
                    GL_UNSIGNED_INT, texels + (size_t)(at - first) * (size_t)self->words);
    at += width * rows;
  }
}
