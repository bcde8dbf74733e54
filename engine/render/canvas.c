#include "render/canvas.h"

#include "base/memory.h"
#include "base/report.h"

#include <stdlib.h>
#include <string.h>

static GLuint attach(const canvas *self, GLenum attachment, GLenum format, int samples) {
  GLuint storage = 0;
  glGenRenderbuffers(1, &storage);
  glBindRenderbuffer(GL_RENDERBUFFER, storage);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, self->width, self->height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
  return storage;
}

static bool create_buffer(const canvas *self, canvas_buffer *buffer, int samples) {
  glGenFramebuffers(1, &buffer->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, buffer->framebuffer);
  buffer->colour = attach(self, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
  if (samples) buffer->depth = attach(self, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void free_buffer(const canvas_buffer *buffer) {
  glDeleteFramebuffers(1, &buffer->framebuffer);
  glDeleteRenderbuffers(1, &buffer->colour);
  glDeleteRenderbuffers(1, &buffer->depth);
}

bool canvas_resize(canvas *self, int width, int height) {
  enum { SAMPLES = 4 }; // the most that OpenGL 3.3 promises
  if (self->width == width && self->height == height) return true;
  canvas_free(self);
  self->width = width;
  self->height = height;
  if (create_buffer(self, &self->samples, SAMPLES) && create_buffer(self, &self->resolved, 0)) {
    return true;
  }
  return FAIL(NULL, 0, "the graphics driver cannot draw a picture of %dx%d", width, height);
}

void canvas_free(canvas *self) {
  free_buffer(&self->samples);
  free_buffer(&self->resolved);
  *self = (canvas){0};
}

void canvas_bind(const canvas *self) {
  glBindFramebuffer(GL_FRAMEBUFFER, self->samples.framebuffer);
  glViewport(0, 0, self->width, self->height);
}

static void copy(const canvas *self, GLuint from, GLuint to) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, self->width, self->height, 0, 0, self->width, self->height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void canvas_resolve(const canvas *self) {
  copy(self, self->samples.framebuffer, self->resolved.framebuffer);
}

void canvas_show(const canvas *self) {
  copy(self, self->resolved.framebuffer, 0);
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
