#include "write/md2_rewrite.h"

#include "base/memory.h"
#include "plugins/md25/src/base/bytes.h"
#include "write/gl_commands.h"

#include <stdlib.h>
#include <string.h>

enum { TEXCOORD_SIZE = 4, TRIANGLE_SIZE = 12, POSE_HEADER_SIZE = 40, VERTEX_SIZE = 4 };

// The header, word by word.
enum {
  MAGIC,
  VERSION,
  SKIN_WIDTH,
  SKIN_HEIGHT,
  POSE_SIZE,
  SKINS,
  VERTICES,
  TEXCOORDS,
  TRIANGLES,
  COMMAND_WORDS,
  POSES,
  SKINS_AT,
  TEXCOORDS_AT,
  TRIANGLES_AT,
  POSES_AT,
  COMMANDS_AT,
  END_AT,
  HEADER_WORDS
};

typedef struct md2_bytes {
  const uint8_t *start;
  size_t size;
  int32_t header[HEADER_WORDS];
  int64_t used; // where the last of the tables that have been found ends
} md2_bytes;

// Takes the header's words for a table's offset and length. NULL if it is not all in the file.
static const uint8_t *find_table(md2_bytes *file, int offset, int count, int item_size) {
  int64_t at = file->header[offset], items = file->header[count];
  if (items == 0) return file->start;
  bool inside = items > 0 && at >= 0 && at + items * item_size <= (int64_t)file->size;
  if (inside) file->used = SDL_max(file->used, at + items * item_size);
  return inside ? file->start + at : NULL;
}

static bool read_skins(md2_contents *self, md2_bytes *file) {
  const uint8_t *names = find_table(file, SKINS_AT, SKINS, MD2_SKIN_NAME_SIZE);
  if (!names) return false;
  self->skin_count = file->header[SKINS];
  self->skins.count = SDL_min(self->skin_count, MD2_MAX_SKINS);
  self->skins.width = file->header[SKIN_WIDTH];
  self->skins.height = file->header[SKIN_HEIGHT];
  for (int i = 0; i < self->skins.count; i++) {
    memcpy(self->skins.names[i], names + i * MD2_SKIN_NAME_SIZE, MD2_SKIN_NAME_SIZE - 1);
  }
  return true;
}

static bool read_texcoords(md2_contents *self, md2_bytes *file) {
  const uint8_t *texels = find_table(file, TEXCOORDS_AT, TEXCOORDS, TEXCOORD_SIZE);
  if (!texels) return false;
  const int sides[2] = {self->skins.width, self->skins.height};
  int stored = sides[0] > 0 && sides[1] > 0 ? file->header[TEXCOORDS] : 0;
  if (stored == 0) self->well_formed = false;
  self->texcoord_count = SDL_max(stored, 1);
  self->texcoords = allocate((size_t)self->texcoord_count, 2 * sizeof(float));
  for (int i = 0; i < 2 * stored; i++) {
    self->texcoords[i] = (float)read_i16(texels + 2 * i) / (float)sides[i % 2];
  }
  return true;
}

static bool read_triangles(md2_contents *self, md2_bytes *file) {
  const uint8_t *at = find_table(file, TRIANGLES_AT, TRIANGLES, TRIANGLE_SIZE);
  if (!at) return false;
  self->triangle_count = file->header[TRIANGLES];
  self->triangles = allocate((size_t)self->triangle_count, sizeof *self->triangles);
  for (int t = 0; t < self->triangle_count; t++, at += TRIANGLE_SIZE) {
    if (SDL_max(read_u16(at), SDL_max(read_u16(at + 2), read_u16(at + 4))) >= self->vertex_count) {
      self->well_formed = false;
      continue; // it stays a point, as the plugin draws it
    }
    for (int k = 0; k < 3; k++) {
      int vertex = read_u16(at + 2 * k), texcoord = read_u16(at + 6 + 2 * k);
      if (texcoord >= self->texcoord_count) self->well_formed = false;
      self->triangles[t].vertices[k] = vertex;
      self->triangles[t].texcoords[k] = texcoord < self->texcoord_count ? texcoord : 0;
    }
  }
  return true;
}

static bool read_poses(md2_contents *self, md2_bytes *file) {
  self->vertex_count = file->header[VERTICES];
  self->pose_count = file->header[POSES];
  self->pose_size = file->header[POSE_SIZE];
  int64_t needed = POSE_HEADER_SIZE + VERTEX_SIZE * (int64_t)self->vertex_count;
  if (self->vertex_count < 0 || self->pose_count < 1 || self->pose_size < needed) return false;
  if (self->pose_size > needed) self->well_formed = false;
  self->poses = find_table(file, POSES_AT, POSES, self->pose_size);
  return self->poses != NULL;
}

static void read_gl_commands(md2_contents *self, md2_bytes *file) {
  const uint8_t *words = find_table(file, COMMANDS_AT, COMMAND_WORDS, 4);
  if (!words || self->triangle_count == 0) return;
  const md2_writer model = {.skins = self->skins,
                            .texcoords = self->texcoords,
                            .triangles = self->triangles,
                            .triangle_count = self->triangle_count};
  int used = gl_commands_check(&model, words, file->header[COMMAND_WORDS]);
  buffer_bytes(&self->gl_commands, words, 4 * (size_t)used);
}

bool md2_read(md2_contents *self, const void *bytes, size_t size) {
  *self = (md2_contents){0};
  md2_bytes file = {.start = bytes, .size = size};
  if (size < sizeof file.header || memcmp(bytes, "IDP2\10\0\0\0", 8) != 0) return false;
  for (int i = 0; i < HEADER_WORDS; i++) file.header[i] = read_i32(file.start + 4 * i);
  self->well_formed = file.header[END_AT] <= (int64_t)size;
  if (!read_poses(self, &file) || !read_skins(self, &file) || !read_texcoords(self, &file) ||
      !read_triangles(self, &file))
    return false;
  read_gl_commands(self, &file);
  if (file.header[END_AT] < file.used) self->well_formed = false;
  return true;
}

void md2_contents_free(md2_contents *self) {
  free(self->texcoords);
  free(self->triangles);
  free(self->gl_commands.bytes);
  *self = (md2_contents){0};
}

buffer md2_rewrite(const md2_contents *self, const md2_skins *skins) {
  static const uint8_t spare_vertex[VERTEX_SIZE];
  md2_writer writer = {.skins = *skins,
                       .texcoords = self->texcoords,
                       .triangles = self->triangles,
                       .texcoord_count = self->texcoord_count,
                       .triangle_count = self->triangle_count,
                       .vertex_count = SDL_max(self->vertex_count, 1),
                       .gl_commands = self->gl_commands,
                       .pose_count = self->pose_count};
  if (skins->width == 0) writer.skins.width = self->skins.width;
  if (skins->height == 0) writer.skins.height = self->skins.height;
  for (int i = 0; i < self->pose_count; i++) {
    buffer_bytes(&writer.poses, self->poses + (size_t)i * (size_t)self->pose_size,
                 POSE_HEADER_SIZE + VERTEX_SIZE * (size_t)self->vertex_count);
    if (self->vertex_count == 0) buffer_bytes(&writer.poses, spare_vertex, sizeof spare_vertex);
  }
  return md2_finish(&writer);
}
