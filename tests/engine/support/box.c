#include "support/box.h"

#include "support/test.h"

enum { POSES = 4, CORNERS = 8, FACES = 6, SKIN_SIDE = 64 };

// The file itself, on a little-endian machine. No member needs padding.
typedef struct box_file {
  int32_t header[17];
  char skin[64];
  int16_t texcoords[4][2];
  struct {
    uint16_t corners[3], texcoords[3];
  } triangles[2 * FACES];
  struct {
    float scale[3], translate[3];
    char name[16];
    uint8_t corners[CORNERS][4];
  } poses[POSES];
} box_file;

#define AT(member) (int32_t) offsetof(box_file, member)

static void add_triangles(box_file *box) {
  // Clockwise from outside, as Quake winds them. A corner's bits are its x, y and z.
  static const uint16_t faces[FACES][4] = {{5, 7, 3, 1}, {6, 4, 0, 2}, {7, 6, 2, 3},
                                           {4, 5, 1, 0}, {4, 6, 7, 5}, {1, 3, 2, 0}};
  static const uint16_t halves[2][3] = {{0, 1, 2}, {0, 2, 3}};
  for (int i = 0; i < 2 * FACES; i++) {
    for (int k = 0; k < 3; k++) {
      box->triangles[i].texcoords[k] = halves[i % 2][k];
      box->triangles[i].corners[k] = faces[i / 2][halves[i % 2][k]];
    }
  }
}

void write_box(const char *path, const char *skin) {
  box_file box = {.header = {0x32504449, 8, SKIN_SIDE, SKIN_SIDE, sizeof box.poses[0], 1, CORNERS,
                             4, 2 * FACES, 0, POSES, AT(skin), AT(texcoords), AT(triangles),
                             AT(poses), sizeof box, sizeof box},
                  .texcoords = {{0, 0}, {SKIN_SIDE, 0}, {SKIN_SIDE, SKIN_SIDE}, {0, SKIN_SIDE}}};
  SDL_strlcpy(box.skin, skin, sizeof box.skin);
  add_triangles(&box);
  for (int i = 0; i < POSES; i++) {
    snprintf(box.poses[i].name, sizeof box.poses[i].name, "box%d", i + 1);
    box.poses[i].translate[0] = 10.0F * (float)i;
    for (int axis = 0; axis < 3; axis++) {
      box.poses[i].scale[axis] = 0.0625F;
      for (int k = 0; k < CORNERS; k++) box.poses[i].corners[k][axis] = k >> axis & 1 ? 160 : 0;
    }
  }
  write_bytes(path, &box, sizeof box);
}

void write_sliding_box(void) {
  write_box("box.md2", "box.tga");
  write_tga("box.tga", 1, 1, (unsigned[]){0xFFFFFF});
  write_text("box.md2.framegroups", "0 4 10 0 slide\n0 1 10 1 rest\n");
}

void write_rules(const char *inputs, const char *update) {
  write_text("rules.lua",
             FORMAT("local md25 = require 'md25'\n"
                    "return md25.rules { input = { %s }, update = function(rig, input)\n"
                    "%s\nend }\n",
                    inputs, update));
}

void write_tga(const char *path, int width, int height, const unsigned *pixels) {
  enum { HEADER = 18, TRUE_COLOUR = 2, FROM_TOP = 0x20 };
  size_t count = (size_t)width * (size_t)height, size = HEADER + 3 * count;
  uint8_t *bytes = keep(allocate(size, 1));
  const int shape[] = {width, width >> 8, height, height >> 8, 24, FROM_TOP};
  bytes[2] = TRUE_COLOUR;
  for (int i = 0; i < COUNT_OF(shape); i++) bytes[12 + i] = (uint8_t)shape[i];
  for (size_t i = 0; i < 3 * count; i++) bytes[HEADER + i] = (uint8_t)(pixels[i / 3] >> i % 3 * 8);
  write_bytes(path, bytes, size);
}
