// A long array of texels for a shader to index. OpenGL 3.3 promises a texture buffer only 65,536 of
// them, but an array texture 256 layers of 1024 by 1024, so they are wrapped into one of those.
#ifndef ENGINE_DATA_TEXTURE_H
#define ENGINE_DATA_TEXTURE_H

#include <epoxy/gl.h>
#include <stdbool.h>

// A zeroed one is empty.
typedef struct data_texture {
  GLuint name;
  int words;    // of 32 bits in a texel: 2 or 4
  int capacity; // texels
} data_texture;

// Makes room for `count` texels, up to 2^28, and binds the texture to the active unit. Growing
// loses the contents. Returns false if the driver is out of memory.
bool data_texture_reserve(data_texture *self, int words, int count);
void data_texture_free(data_texture *self);

// Call it after reserving, while the texture is still bound.
void data_texture_write(const data_texture *self, int first, int count, const uint32_t *texels);

#endif
