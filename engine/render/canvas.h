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
  bool fine; // supersample: draw at twice the size where that fits, which smooths skins too
  int width, height;
  canvas_buffer samples, enlarged, resolved; // `enlarged` only when drawing at twice the size
} canvas;

// Returns false after reporting an error.
bool canvas_resize(canvas *self, int width, int height);

// The same for a picture in a window, which is drawn smaller if the driver cannot draw it whole.
bool canvas_resize_for_window(canvas *self, int width, int height);
void canvas_free(canvas *self);

// Directs drawing here.
void canvas_bind(const canvas *self);

// Blends the samples into pixels and directs drawing there, for what needs no anti-aliasing.
void canvas_resolve(const canvas *self);

// Stretches the resolved pixels over an area of the window, whose `y` counts from the bottom.
void canvas_show(const canvas *self, SDL_Rect area);

// Copies the resolved pixels into an RGB24 image that has room for them.
void canvas_read(const canvas *self, SDL_Surface *image, int left, int top);

#endif
