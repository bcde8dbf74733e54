#include "render/overlay.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/home.h"
#include "render/display.h"
#include "render/shader.h"
#include "shader_sources.h"

#include <stdlib.h>
#include <string.h>

static TTF_Font *open_font(int size) {
  char *chosen = system_variable("MD25_FONT"), *path = chosen ? chosen : home_font();
  TTF_Font *font = path ? TTF_OpenFont(path, size) : NULL;
  for (int i = 0; !font && !chosen && system_fonts[i]; i++)
    font = TTF_OpenFont(system_fonts[i], size);
  free(path);
  return font;
}

bool overlay_init(overlay *self) {
  enum { ANY_SIZE = 12 }; // until overlay_begin
  *self = (overlay){0};
  if (TTF_Init() == 0) self->font = open_font(ANY_SIZE);
  if (!self->font) {
    report(MD25_WARNING, NULL, 0,
           "there is no font, so no text is drawn; install DejaVu Sans or set MD25_FONT to a .ttf");
  }
  glGenVertexArrays(1, &self->no_vertices);
  self->program = shader_build(overlay_vert, "", overlay_frag);
  return self->program != 0;
}

static void drop_labels(overlay *self, bool keep_used) {
  int kept = 0;
  for (int i = 0; i < self->count; i++) {
    overlay_label label = self->labels[i];
    if (keep_used && label.used) {
      label.used = false;
      self->labels[kept++] = label;
    } else {
      glDeleteTextures(1, &label.texture);
      free(label.text);
    }
  }
  self->count = kept;
}

void overlay_free(overlay *self) {
  drop_labels(self, false);
  free(self->labels);
  if (self->font) TTF_CloseFont(self->font);
  if (TTF_WasInit()) TTF_Quit();
  glDeleteProgram(self->program);
  glDeleteVertexArrays(1, &self->no_vertices);
}

void overlay_begin(overlay *self, int width, int height, int font_size) {
  if (font_size != self->font_size) {
    drop_labels(self, false);
    if (self->font) TTF_SetFontSize(self->font, font_size);
    self->font_size = font_size;
    self->line_height = font_size * 10 / 7;
  }
  self->screen = (SDL_Point){width, height};
  glUseProgram(self->program);
  self->corner = shader_uniform("corner");
  self->sides = shader_uniform("sides");
  self->tint = shader_uniform("tint");
  self->solid = shader_uniform("solid");
  glBindVertexArray(self->no_vertices);
  glActiveTexture(GL_TEXTURE0);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void overlay_pause(void) {
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
}

void overlay_end(overlay *self) {
  overlay_pause();
  drop_labels(self, true);
}

static void draw_parallelogram(const overlay *self, SDL_FPoint corner, SDL_FPoint top,
                               SDL_FPoint left, SDL_Color colour, GLuint texture) {
  float width = (float)self->screen.x, height = (float)self->screen.y;
  glUniform2f(self->corner, corner.x / width, corner.y / height);
  glUniform4f(self->sides, top.x / width, top.y / height, left.x / width, left.y / height);
  glUniform4f(self->tint, (float)colour.r / 255, (float)colour.g / 255, (float)colour.b / 255,
              (float)colour.a / 255);
  glUniform1i(self->solid, texture == 0);
  if (texture) glBindTexture(GL_TEXTURE_2D, texture);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw(const overlay *self, SDL_Rect area, SDL_Color colour, GLuint texture) {
  draw_parallelogram(self, (SDL_FPoint){(float)area.x, (float)area.y},
                     (SDL_FPoint){(float)area.w, 0}, (SDL_FPoint){0, (float)area.h}, colour,
                     texture);
}

void overlay_panel(const overlay *self, SDL_Rect area, SDL_Color colour) {
  draw(self, area, colour, 0);
}

void overlay_line(const overlay *self, SDL_FPoint from, SDL_FPoint to, float width,
                  SDL_Color colour) {
  SDL_FPoint along = {to.x - from.x, to.y - from.y};
  float length = SDL_sqrtf(along.x * along.x + along.y * along.y);
  if (length == 0) return;
  SDL_FPoint across = {-along.y * width / length, along.x * width / length};
  SDL_FPoint corner = {from.x - across.x / 2, from.y - across.y / 2};
  draw_parallelogram(self, corner, along, across, colour, 0);
}

void overlay_clip(const overlay *self, SDL_Rect area) {
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.x, self->screen.y - area.y - area.h, SDL_max(area.w, 0), SDL_max(area.h, 0));
}

static void typeset(TTF_Font *font, overlay_label *label) {
  char safe[1024];
  SDL_utf8strlcpy(safe, label->text, sizeof safe);
  text_sanitize(safe);
  const SDL_Color white = {255, 255, 255, 255};
  int limit = display_limit(GL_MAX_TEXTURE_SIZE), wrap = SDL_min(label->wrap, limit);
  SDL_Surface *image = wrap ? TTF_RenderUTF8_Blended_Wrapped(font, safe, white, (Uint32)wrap)
                            : TTF_RenderUTF8_Blended(font, safe, white);
  if (!image) return; // as for an empty string
  label->size = (SDL_Point){SDL_min(image->w, limit), SDL_min(image->h, limit)};
  glGenTextures(1, &label->texture);
  glBindTexture(GL_TEXTURE_2D, label->texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, image->pitch / 4);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, label->size.x, label->size.y, 0, GL_BGRA,
               GL_UNSIGNED_INT_8_8_8_8_REV, image->pixels);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  SDL_FreeSurface(image);
}

// Valid until the next call.
static const overlay_label *find_label(overlay *self, const char *text, int wrap) {
  for (int i = 0; i < self->count; i++) {
    overlay_label *label = &self->labels[i];
    if (label->wrap != wrap || strcmp(label->text, text) != 0) continue;
    label->used = true;
    return label;
  }
  self->labels = grow_array(self->labels, self->count, sizeof *self->labels);
  overlay_label *label = &self->labels[self->count++];
  *label = (overlay_label){.text = text_copy(text), .wrap = wrap, .used = true};
  if (self->font) typeset(self->font, label);
  return label;
}

SDL_Point overlay_measure(overlay *self, const char *text, int wrap) {
  return find_label(self, text, wrap)->size;
}

void overlay_text(overlay *self, SDL_Point at, SDL_Color colour, const char *text, int wrap) {
  const overlay_label *label = find_label(self, text, wrap);
  if (!label->texture) return;
  draw(self, (SDL_Rect){at.x, at.y, label->size.x, label->size.y}, colour, label->texture);
}
