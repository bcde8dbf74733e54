#include "render/display.h"

#include "base/number.h"
#include "base/report.h"
#include "base/system.h"

#include <string.h>

static bool create(display *self, const char *title, int width, int height, Uint32 flags) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  self->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                  height, flags | SDL_WINDOW_OPENGL);
  self->context = self->window ? SDL_GL_CreateContext(self->window) : NULL;
  return self->context != NULL;
}

static bool no_opengl(const char *reason) {
  return FAIL(NULL, 0, "cannot start OpenGL 3.3 (%s); install a graphics driver, such as Mesa",
              reason);
}

// SDL falls back on drivers that show nothing, where a window would only seem to hang.
static bool start_on_screen(void) {
  if (!SDL_GetCurrentVideoDriver()) SDL_VideoInit(NULL);
  const char *driver = SDL_GetCurrentVideoDriver();
  return driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

bool display_is_available(void) {
  int muted = system_mute(stderr); // drivers complain as they are tried
  bool available = start_on_screen();
  if (!available) SDL_VideoQuit();
  system_unmute(stderr, muted);
  return available;
}

bool display_open_window(display *self, const char *title, int width, int height) {
  *self = (display){0};
  if (!start_on_screen()) {
    return FAIL(NULL, 0,
                "there is no display for a window; \"md25 render -o FILE.png\" needs none");
  }
  if (!create(self, title, width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)) {
    return no_opengl(SDL_GetError());
  }
  SDL_GL_SetSwapInterval(1);
  return true;
}

bool display_open_hidden(display *self) {
  *self = (display){0};
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // no event loop would be there to see Ctrl+C
  if (SDL_VideoInit("offscreen") == 0 && create(self, "md25", 16, 16, SDL_WINDOW_HIDDEN))
    return true;

  // Where there is no EGL, the desktop may still offer OpenGL.
  char reason[256];
  SDL_strlcpy(reason, SDL_GetError(), sizeof reason);
  display_close(self);
  if (SDL_VideoInit(NULL) == 0 && create(self, "md25", 16, 16, SDL_WINDOW_HIDDEN)) return true;
  return no_opengl(reason);
}

float display_pixels_per_unit(const display *self) {
  int pixels = 0, units = 0;
  SDL_GL_GetDrawableSize(self->window, &pixels, NULL);
  SDL_GetWindowSize(self->window, &units, NULL);
  return pixels > 0 && units > 0 ? (float)pixels / (float)units : 1;
}

// Wayland and macOS measure a window in units of several pixels. X11 only tells the screen's DPI.
float display_density(const display *self) {
  const float ordinary_dpi = 96;
  const char *chosen = SDL_getenv("MD25_SCALE");
  double wanted = 0;
  if (chosen && number_parse(chosen, &wanted)) return (float)SDL_clamp(wanted, 1, 4);

  float scale = display_pixels_per_unit(self), dpi = 0;
  int screen = SDL_GetWindowDisplayIndex(self->window);
  if (scale > 1 || SDL_GetDisplayDPI(screen, NULL, &dpi, NULL) != 0) return scale;
  float halves = SDL_floorf(2 * dpi / ordinary_dpi + 0.1F);
  return SDL_clamp(halves, 2, 8) / 2;
}

void display_suit_screen(const display *self) {
  SDL_Rect room;
  if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(self->window), &room) != 0) return;
  float scale = display_density(self) / display_pixels_per_unit(self);
  SDL_Point size;
  SDL_GetWindowSize(self->window, &size.x, &size.y);
  int width = SDL_min((int)((float)size.x * scale), room.w);
  int height = SDL_min((int)((float)size.y * scale), room.h);
  if (width == size.x && height == size.y) return;
  SDL_SetWindowSize(self->window, width, height);
  SDL_SetWindowPosition(self->window, room.x + (room.w - width) / 2,
                        room.y + (room.h - height) / 2);
}

void display_bind(int width, int height) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, width, height);
}

int display_limit(GLenum name) {
  GLint limit = 0;
  glGetIntegerv(name, &limit);
  return limit;
}

void display_close(display *self) {
  if (self->context) SDL_GL_DeleteContext(self->context);
  if (self->window) SDL_DestroyWindow(self->window);
  SDL_VideoQuit();
  *self = (display){0};
}
