// An anti-aliased surface to draw on, which then goes to the window or to memory.
#ifndef ENGINE_CANVAS_H
#define ENGINE_CANVAS_H

#include <SDL.h>
#include <epoxy/gl.h>
#include <stdbool.h>

typedef struct canvas_buffer {
  GLuint framebuffer, colour, depth;
  int width, height;
} canvas_buffer;

// Zero all but `fine`; it then has no size yet.
typedef struct canvas {
  bool fine; // draw all but the largest pictures at twice the size, which smooths skins as well as
             // edges
  int width, height;
  canvas_buffer samples, enlarged, resolved; // `enlarged` only when drawing at twice the size
} canvas;

// Returns false after reporting an error.
bool canvas_resize(canvas *self, int width, int height);
void canvas_free(canvas *self);

// Directs drawing here.
void canvas_bind(const canvas *self);

// Blends the samples into pixels and directs drawing there, for what needs no anti-aliasing.
void canvas_resolve(const canvas *self);

// These copy the resolved pixels to a place that they fit: in the window, or in an RGB24 image.
void canvas_show(const canvas *self, int left, int bottom);
void canvas_read(const canvas *self, SDL_Surface *image, int left, int top);

#endif
