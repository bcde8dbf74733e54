// A window with a current OpenGL 3.3 core context. Everything else in render/ needs one open.
#ifndef ENGINE_DISPLAY_H
#define ENGINE_DISPLAY_H

#include <SDL.h>
#include <stdbool.h>

typedef struct display {
  SDL_Window *window;
  SDL_GLContext context;
} display;

// Each returns false after reporting an error. Close the display either way.
bool display_open_window(display *self, const char *title, int width, int height);
bool display_open_hidden(display *self); // needs no screen

// Directs drawing to the whole of the window, whose size is in pixels.
void display_bind(int width, int height);

void display_close(display *self);

#endif
