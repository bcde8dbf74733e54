#include "write/md2_writer.h"

#include "base/memory.h"
#include "mesh/box.h"

#include <stdlib.h>
#include <string.h>

enum {
  VERSION = 8,
  HEADER_SIZE = 68,
  TEXCOORD_SIZE = 4,
  TRIANGLE_SIZE = 12,
  POSE_HEADER_SIZE = 40,
  POSE_NAME_SIZE = 16,
  VERTEX_SIZE = 4,
  LONGEST_SKIN_SIDE = 16384
};

static const float normals[][3] = {
#include "md2_normals.inc"
};

// ---- Poses -------------------------------------------------------------------------------------

// The table is its own mirror image along each axis, so the nearest normal to a direction has no
// sign against that direction's. An octant lists those, which are a fifth of all.
typedef struct octant {
  uint8_t normals[COUNT_OF(normals)];
  int count;
} octant;

static void list_octants(octant octants[8]) {
  for (int signs = 0; signs < 8; signs++) {
    octant *list = &octants[signs];
    list->count = 0;
    for (int i = 0; i < COUNT_OF(normals); i++) {
      bool inside = true;
      for (int axis = 0; axis < 3; axis++)
        inside &= signs >> axis & 1 ? normals[i][axis] <= 0 : normals[i][axis] >= 0;
      if (inside) list->normals[list->count++] = (uint8_t)i;
    }
  }
}

static uint8_t nearest_normal(const octant octants[8], vec3s normal) {
  const octant *list = &octants[(normal.x < 0) | (normal.y < 0) << 1 | (normal.z < 0) << 2];
  uint8_t nearest = 0;
  float best = 0;
  for (int i = 0; i < list->count; i++) {
    const float *tried = normals[list->normals[i]];
    float likeness = normal.x * tried[0] + normal.y * tried[1] + normal.z * tried[2];
    nearest = likeness > best ? list->normals[i] : nearest;
    best = likeness > best ? likeness : best;
  }
  return nearest;
}

md25_stored_pose md2_fit_grid(const md2_vertex *vertices, int count) {
  box bounds = box_empty();
  for (int i = 0; i < count; i++) box_add(&bounds, vertices[i].position);
  md25_stored_pose grid = {0};
  for (int axis = 0; axis < 3; axis++) {
    grid.scale[axis] = box_size(bounds).raw[axis] / MD2_LAST_STEP;
    grid.translate[axis] = bounds.low.raw[axis];
  }
  return grid;
}

static uint8_t nearest_step(const md25_stored_pose *grid, int axis, vec3s position) {
  if (grid->scale[axis] == 0) return 0;
  float steps = (position.raw[axis] - grid->translate[axis]) / grid->scale[axis];
  return (uint8_t)fminf(fmaxf(roundf(steps), 0), MD2_LAST_STEP);
}

void md2_add_pose(md2_writer *self, const char *name, const md2_vertex *vertices,
                  const md25_stored_pose *grid) {
  md25_stored_pose steps = grid ? *grid : md2_fit_grid(vertices, self->vertex_count);
  for (int axis = 0; axis < 3; axis++) buffer_f32(&self->poses, steps.scale[axis]);
  for (int axis = 0; axis < 3; axis++) buffer_f32(&self->poses, steps.translate[axis]);
  buffer_name(&self->poses, name, POSE_NAME_SIZE);
  octant octants[8];
  list_octants(octants);
  for (const md2_vertex *v = vertices; v < vertices + self->vertex_count; v++) {
    uint8_t bytes[VERTEX_SIZE] = {[3] = nearest_normal(octants, v->normal)};
    for (int axis = 0; axis < 3; axis++) bytes[axis] = nearest_step(&steps, axis, v->position);
    buffer_bytes(&self->poses, bytes, sizeof bytes);
  }
  self->pose_count++;
}

// ---- The skin ----------------------------------------------------------------------------------

bool md2_skins_add(md2_skins *skins, const char *path) {
  if (skins->count == MD2_MAX_SKINS || strlen(path) >= MD2_SKIN_NAME_SIZE) return false;
  SDL_strlcpy(skins->names[skins->count++], path, MD2_SKIN_NAME_SIZE);
  return true;
}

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

static void write_header(buffer *file, const md2_writer *self, const int sides[2], int words) {
  int skins = self->skins.count;
  int texcoords_at = HEADER_SIZE + MD2_SKIN_NAME_SIZE * skins;
  int triangles_at = texcoords_at + TEXCOORD_SIZE * self->texcoord_count;
  int poses_at = triangles_at + TRIANGLE_SIZE * self->triangle_count;
  int commands_at = poses_at + (int)self->poses.size;
  int pose_size = POSE_HEADER_SIZE + VERTEX_SIZE * self->vertex_count;
  const int sizes[] = {VERSION, sides[0], sides[1], pose_size};
  const int counts[] = {skins, self->vertex_count, self->texcoord_count, self->triangle_count,
                        words, self->pose_count};
  const int offsets[] = {HEADER_SIZE, texcoords_at, triangles_at,
                         poses_at,    commands_at,  commands_at + 4 * words};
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

// A strip for each triangle. Quake 2 draws from these, and DarkPlaces refuses a file that has none.
static void write_gl_commands(buffer *file, const md2_writer *self, const int sides[2]) {
  float shift = self->texel_centres ? 0.5F : 0;
  for (int t = 0; t < self->triangle_count; t++) {
    buffer_i32(file, 3);
    for (int k = 0; k < 3; k++) {
      const float *texcoord = &self->texcoords[2 * self->triangles[t].texcoords[k]];
      buffer_f32(file, texcoord[0] + shift / (float)sides[0]);
      buffer_f32(file, texcoord[1] + shift / (float)sides[1]);
      buffer_i32(file, self->triangles[t].vertices[k]);
    }
  }
  buffer_i32(file, 0);
}

static void add_unseen_triangle(md2_writer *self) {
  static const md2_triangle point = {{0, 0, 0}, {0, 0, 0}};
  static const float corner[2] = {0, 0};
  self->triangles = &point;
  self->texcoords = corner;
  self->triangle_count = self->texcoord_count = 1;
}

buffer md2_finish(md2_writer *self) {
  if (self->triangle_count == 0) add_unseen_triangle(self);
  const md2_skins *skins = &self->skins;
  const int sides[2] = {skins->width > 0 ? skins->width : find_skin_side(self, 0),
                        skins->height > 0 ? skins->height : find_skin_side(self, 1)};
  buffer commands = {0}, file = {0};
  buffer_bytes(&commands, self->gl_commands.bytes, self->gl_commands.size);
  if (commands.size == 0) write_gl_commands(&commands, self, sides);
  write_header(&file, self, sides, (int)commands.size / 4);
  for (int i = 0; i < skins->count; i++) buffer_name(&file, skins->names[i], MD2_SKIN_NAME_SIZE);
  write_texcoords(&file, self, sides);
  write_triangles(&file, self);
  buffer_bytes(&file, self->poses.bytes, self->poses.size);
  buffer_bytes(&file, commands.bytes, commands.size);
  free(commands.bytes);
  free(self->poses.bytes);
  self->poses = (buffer){0};
  return file;
}
