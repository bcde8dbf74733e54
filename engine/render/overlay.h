// Text and panels over a picture, drawn as they are asked for. Positions are in pixels from the
// top left.
#ifndef ENGINE_OVERLAY_H
#define ENGINE_OVERLAY_H

#include <SDL_ttf.h>
#include <epoxy/gl.h>
#include <stdbool.h>

typedef struct overlay_label {
  char *text;
  int wrap;
  GLuint texture;
  SDL_Point size;
  bool used; // since overlay_begin
} overlay_label;

typedef struct overlay {
  TTF_Font *font; // NULL if none was found; text is then left out
  int font_size, line_height;
  SDL_Point screen;
  GLuint program, no_vertices;
  GLint corner, sides, tint, solid; // the program's uniforms
  overlay_label *labels;            // the text of the last frame, ready to draw again
  int count;
} overlay;

// Warns if there is no font. Returns false after reporting an error; free it either way.
bool overlay_init(overlay *self);
void overlay_free(overlay *self);

// Everything below goes between these two.
void overlay_begin(overlay *self, int width, int height, int font_size);
void overlay_end(overlay *self);

// Makes way for other drawing in the middle of a frame. Begin again afterwards.
void overlay_pause(void);

void overlay_panel(const overlay *self, SDL_Rect area, SDL_Color colour);
void overlay_line(const overlay *self, SDL_FPoint from, SDL_FPoint to, float width,
                  SDL_Color colour);

// Nothing is drawn outside this area, until the next call or the end.
void overlay_clip(const overlay *self, SDL_Rect area);

// Lines break at `wrap` pixels, or never if that is 0. Control characters are replaced, so the text
// need not be trusted.
SDL_Point overlay_measure(overlay *self, const char *text, int wrap);
void overlay_text(overlay *self, SDL_Point at, SDL_Color colour, const char *text, int wrap);

#endif
