#include "render/canvas.h"

#include "base/memory.h"
#include "base/report.h"
#include "render/display.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 4, LONGEST_FINE_SIDE = 2048 };

static GLuint attach(const canvas_buffer *buffer, GLenum attachment, GLenum format, int samples) {
  GLuint storage = 0;
  glGenRenderbuffers(1, &storage);
  glBindRenderbuffer(GL_RENDERBUFFER, storage);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, buffer->width, buffer->height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
  return storage;
}

static bool create_buffer(canvas_buffer *buffer, int width, int height, int samples) {
  *buffer = (canvas_buffer){.width = width, .height = height};
  glGenFramebuffers(1, &buffer->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, buffer->framebuffer);
  buffer->colour = attach(buffer, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
  if (samples) buffer->depth = attach(buffer, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void free_buffer(const canvas_buffer *buffer) {
  glDeleteFramebuffers(1, &buffer->framebuffer);
  glDeleteRenderbuffers(1, &buffer->colour);
  glDeleteRenderbuffers(1, &buffer->depth);
}

bool canvas_resize(canvas *self, int width, int height) {
  if (self->width == width && self->height == height) return true;
  canvas_free(self);
  self->width = width;
  self->height = height;
  int limit = display_limit(GL_MAX_RENDERBUFFER_SIZE), longest = SDL_max(width, height);
  int scale = self->fine && longest <= SDL_min(LONGEST_FINE_SIDE, limit / 2) ? 2 : 1;
  if (longest > limit)
    return FAIL(NULL, 0, "the graphics driver draws at most %d pixels a side; lower --size", limit);
  if (create_buffer(&self->samples, scale * width, scale * height, SAMPLES) &&
      (scale == 1 || create_buffer(&self->enlarged, scale * width, scale * height, 0)) &&
      create_buffer(&self->resolved, width, height, 0)) {
    return true;
  }
  return FAIL(NULL, 0, "the graphics driver cannot draw a picture of %dx%d", width, height);
}

bool canvas_resize_for_window(canvas *self, int width, int height) {
  int limit = display_limit(GL_MAX_RENDERBUFFER_SIZE),
      longest = SDL_max(SDL_max(width, height), limit);
  return canvas_resize(self, SDL_max(width * limit / longest, 1),
                       SDL_max(height * limit / longest, 1));
}

void canvas_free(canvas *self) {
  free_buffer(&self->samples);
  free_buffer(&self->enlarged);
  free_buffer(&self->resolved);
  *self = (canvas){.fine = self->fine};
}

static void direct_to(const canvas_buffer *buffer) {
  glBindFramebuffer(GL_FRAMEBUFFER, buffer->framebuffer);
  glViewport(0, 0, buffer->width, buffer->height);
}

void canvas_bind(const canvas *self) {
  direct_to(&self->samples);
}

static void copy(const canvas_buffer *from, const canvas_buffer *to) {
  direct_to(to);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
  glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, to->width, to->height,
                    GL_COLOR_BUFFER_BIT, from->width == to->width ? GL_NEAREST : GL_LINEAR);
}

// OpenGL cannot blend samples and shrink in one copy.
void canvas_resolve(const canvas *self) {
  if (self->enlarged.framebuffer) copy(&self->samples, &self->enlarged);
  copy(self->enlarged.framebuffer ? &self->enlarged : &self->samples, &self->resolved);
}

void canvas_show(const canvas *self, SDL_Rect area) {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, self->resolved.framebuffer);
  glBlitFramebuffer(0, 0, self->width, self->height, area.x, area.y, area.x + area.w,
                    area.y + area.h, GL_COLOR_BUFFER_BIT,
                    self->width == area.w ? GL_NEAREST : GL_LINEAR);
}

void canvas_read(const canvas *self, SDL_Surface *image, int left, int top) {
  size_t row_size = 3 * (size_t)self->width;
  Uint8 *pixels = allocate((size_t)self->height, row_size);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, self->resolved.framebuffer);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, self->width, self->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
  for (int y = 0; y < self->height; y++) { // OpenGL's rows run from the bottom up
    Uint8 *row = (Uint8 *)image->pixels + (size_t)(top + y) * (size_t)image->pitch;
    memcpy(row + 3 * left, pixels + (size_t)(self->height - 1 - y) * row_size, row_size);
  }
  free(pixels);
}
