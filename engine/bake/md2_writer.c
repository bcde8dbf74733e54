#include "bake/md2_writer.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
  VERSION = 8,
  HEADER_SIZE = 68,
  SKIN_SIZE = 64,
  TEXCOORD_SIZE = 4,
  TRIANGLE_SIZE = 12,
  POSE_HEADER_SIZE = 40,
  POSE_NAME_SIZE = 16,
  VERTEX_SIZE = 4,
  STRIP_WORDS = 10, // a count, then s, t and a vertex for each of three corners
  LAST_STEP = 255,
  LONGEST_SKIN_SIDE = 16384
};

static const float normals[][3] = {
#include "md2_normals.inc"
};

// ---- Poses -------------------------------------------------------------------------------------

static uint8_t nearest_normal(vec3s normal) {
  int nearest = 0;
  float best = -INFINITY;
  for (int i = 0; i < COUNT_OF(normals); i++) {
    float likeness = normal.x * normals[i][0] + normal.y * normals[i][1] + normal.z * normals[i][2];
    if (likeness <= best) continue;
    best = likeness;
    nearest = i;
  }
  return (uint8_t)nearest;
}

static md25_stored_pose fit_grid(const md2_vertex *vertices, int count) {
  vec3s low = vertices[0].position, high = low;
  for (int i = 1; i < count; i++) {
    low = glms_vec3_minv(low, vertices[i].position);
    high = glms_vec3_maxv(high, vertices[i].position);
  }
  md25_stored_pose grid = {0};
  for (int axis = 0; axis < 3; axis++) {
    grid.scale[axis] = (high.raw[axis] - low.raw[axis]) / LAST_STEP;
    grid.translate[axis] = low.raw[axis];
  }
  return grid;
}

static uint8_t nearest_step(const md25_stored_pose *grid, int axis, vec3s position) {
  if (grid->scale[axis] == 0) return 0;
  float steps = (position.raw[axis] - grid->translate[axis]) / grid->scale[axis];
  return (uint8_t)fminf(fmaxf(roundf(steps), 0), LAST_STEP);
}

void md2_add_pose(md2_writer *self, const char *name, const md2_vertex *vertices,
                  const md25_stored_pose *grid) {
  md25_stored_pose steps = grid ? *grid : fit_grid(vertices, self->vertex_count);
  for (int axis = 0; axis < 3; axis++) buffer_f32(&self->poses, steps.scale[axis]);
  for (int axis = 0; axis < 3; axis++) buffer_f32(&self->poses, steps.translate[axis]);
  buffer_name(&self->poses, name, POSE_NAME_SIZE);
  for (const md2_vertex *v = vertices; v < vertices + self->vertex_count; v++) {
    uint8_t bytes[VERTEX_SIZE] = {[3] = nearest_normal(v->normal)};
    for (int axis = 0; axis < 3; axis++) bytes[axis] = nearest_step(&steps, axis, v->position);
    buffer_bytes(&self->poses, bytes, sizeof bytes);
  }
  self->pose_count++;
}

// ---- The skin ----------------------------------------------------------------------------------

static bool falls_on_texels(const md2_writer *self, int axis, int side) {
  for (int i = 0; i < self->texcoord_count; i++) {
    float texcoord = self->texcoords[2 * i + axis];
    if (roundf(texcoord * (float)side) / (float)side != texcoord) return false;
  }
  return true;
}

// An MD2 stores texture coordinates as whole texels, and the plugin gives them from 0 to 1. This is
// the least skin size at which they are all whole again, so none is rounded.
static int find_skin_side(const md2_writer *self, int axis) {
  int side = 1;
  while (side < LONGEST_SKIN_SIDE && !falls_on_texels(self, axis, side)) side++;
  return side;
}

static void write_texcoords(buffer *file, const md2_writer *self, const int sides[2]) {
  for (int i = 0; i < 2 * self->texcoord_count; i++) {
    float texel = roundf(self->texcoords[i] * (float)sides[i % 2]);
    buffer_i16(file, (int)glm_clamp(texel, INT16_MIN, INT16_MAX));
  }
}

// ---- The file ----------------------------------------------------------------------------------

static void write_header(buffer *file, const md2_writer *self, const int sides[2]) {
  int skins = self->skin ? 1 : 0, words = STRIP_WORDS * self->triangle_count + 1;
  int texcoords_at = HEADER_SIZE + SKIN_SIZE * skins;
  int triangles_at = texcoords_at + TEXCOORD_SIZE * self->texcoord_count;
  int poses_at = triangles_at + TRIANGLE_SIZE * self->triangle_count;
  int strips_at = poses_at + (int)self->poses.size;
  int pose_size = POSE_HEADER_SIZE + VERTEX_SIZE * self->vertex_count;
  const int sizes[] = {VERSION, sides[0], sides[1], pose_size};
  const int counts[] = {skins, self->vertex_count, self->texcoord_count, self->triangle_count,
                        words, self->pose_count};
  const int offsets[] = {HEADER_SIZE, texcoords_at, triangles_at,
                         poses_at,    strips_at,    strips_at + 4 * words};
  buffer_print(file, "IDP2");
  for (int i = 0; i < COUNT_OF(sizes); i++) buffer_i32(file, sizes[i]);
  for (int i = 0; i < COUNT_OF(counts); i++) buffer_i32(file, counts[i]);
  for (int i = 0; i < COUNT_OF(offsets); i++) buffer_i32(file, offsets[i]);
}

static void write_triangles(buffer *file, const md2_writer *self) {
  for (int t = 0; t < self->triangle_count; t++) {
    for (int k = 0; k < 3; k++) buffer_i16(file, self->triangles[t].vertices[k]);
    for (int k = 0; k < 3; k++) buffer_i16(file, self->triangles[t].texcoords[k]);
  }
}

// The GL commands: Quake 2 draws from them, at the centres of texels, and DarkPlaces refuses a file
// that has none.
static void write_strips(buffer *file, const md2_writer *self, const int sides[2]) {
  for (int t = 0; t < self->triangle_count; t++) {
    buffer_i32(file, 3);
    for (int k = 0; k < 3; k++) {
      const float *texcoord = &self->texcoords[2 * self->triangles[t].texcoords[k]];
      buffer_f32(file, texcoord[0] + 0.5F / (float)sides[0]);
      buffer_f32(file, texcoord[1] + 0.5F / (float)sides[1]);
      buffer_i32(file, self->triangles[t].vertices[k]);
    }
  }
  buffer_i32(file, 0);
}

buffer md2_finish(md2_writer *self) {
  const int sides[2] = {find_skin_side(self, 0), find_skin_side(self, 1)};
  buffer file = {0};
  write_header(&file, self, sides);
  if (self->skin) buffer_name(&file, self->skin, SKIN_SIZE);
  write_texcoords(&file, self, sides);
  write_triangles(&file, self);
  buffer_bytes(&file, self->poses.bytes, self->poses.size);
  write_strips(&file, self, sides);
  free(self->poses.bytes);
  self->poses = (buffer){0};
  return file;
}
