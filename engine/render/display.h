// A window with a current OpenGL 3.3 core context. Everything else in render/ needs one open.
#ifndef ENGINE_DISPLAY_H
#define ENGINE_DISPLAY_H

#include <SDL.h>
#include <epoxy/gl.h>
#include <stdbool.h>

typedef struct display {
  SDL_Window *window;
  SDL_GLContext context;
} display;

// Whether there is a screen to open a window on. If so, it stays connected for that window.
bool display_is_available(void);

// Each returns false after reporting an error. Close the display either way.
bool display_open_window(display *self, const char *title, int width, int height);
bool display_open_hidden(display *self); // needs no screen

// How many pixels stand for one of an ordinary screen's: 2 on a typical high-DPI one. The
// environment's MD25_SCALE overrules the screen.
float display_density(const display *self);

// Scales a window that was sized for an ordinary screen to suit its own, and to fit on it.
void display_suit_screen(const display *self);

// Pixels in one of the units that the window's size and the mouse are measured in.
float display_pixels_per_unit(const display *self);

// Directs drawing to the whole of the window, whose size is in pixels.
void display_bind(int width, int height);

// One of the driver's limits, such as GL_MAX_TEXTURE_SIZE.
int display_limit(GLenum name);

void display_close(display *self);

#endif
