#include "models.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void set_int(blob file, int offset, int32_t value) {
  for (int i = 0; i < 4; i++) file.bytes[offset + i] = (uint8_t)((uint32_t)value >> (8 * i));
}

int32_t get_int(blob file, int offset) {
  uint32_t value = 0;
  for (int i = 0; i < 4; i++) value |= (uint32_t)file.bytes[offset + i] << (8 * i);
  return (int32_t)value;
}

void name_pose(blob file, int pose, const char *name) {
  uint8_t *field = memset(file.bytes + AT_POSES + pose * POSE_SIZE + 24, 0, 16);
  for (int i = 0; name[i]; i++) field[i] = (uint8_t)name[i];
}

blob make_md2(int poses, const char *skin) {
  enum { UP = 5 }; // in the table of normals
  static const int16_t texcoords[] = {0, 0, 8, 0, -4, 6}, triangle[] = {0, 1, 2, 0, 1, 2};
  static const uint8_t vertices[] = {0, 0, 0, UP, 0, 10, 0, UP, 10, 0, 0, UP, 0, 0, 10, UP};
  int size = AT_POSES + poses * POSE_SIZE;
  blob file = {calloc((size_t)size + 1, 1), (size_t)size};
  const int32_t header[] = {0x32504449, 8,    8,   4,     POSE_SIZE, skin != NULL, 4,
                            3,          1,    0,   poses, AT_SKIN,   AT_TEXCOORDS, AT_TRIANGLE,
                            AT_POSES,   size, size};
  for (int i = 0; i < COUNT(header); i++) set_int(file, 4 * i, header[i]);
  for (int i = 0; skin && skin[i]; i++) file.bytes[AT_SKIN + i] = (uint8_t)skin[i];
  memcpy(file.bytes + AT_TEXCOORDS, texcoords, sizeof texcoords);
  memcpy(file.bytes + AT_TRIANGLE, triangle, sizeof triangle);
  for (int i = 0; i < poses; i++) {
    const float scale_and_translation[] = {1, 1, 1, (float)i, 0, 0};
    memcpy(file.bytes + AT_POSES + i * POSE_SIZE, scale_and_translation, 24);
    memcpy(file.bytes + AT_POSES + i * POSE_SIZE + 40, vertices, sizeof vertices);
    char name[16];
    snprintf(name, sizeof name, "%dp", i);
    name_pose(file, i, name);
  }
  return file;
}

// Returns the number of poses. It names them only if there is a file.
static int name_runs(const blob *file, const char *runs) {
  int pose = 0;
  for (char *end = NULL; *runs; runs = end + strspn(end, " ")) {
    int length = (int)strcspn(runs, " "), count = (int)strtol(runs + length, &end, 10);
    for (int i = 0; file && i < count; i++) {
      char name[16];
      snprintf(name, sizeof name, "%.*s%d", length, runs, i % 1000 + 1);
      name_pose(*file, pose + i, name);
    }
    pose += count;
  }
  return pose;
}

blob make_named_md2(const char *runs) {
  blob file = make_md2(name_runs(NULL, runs), NULL);
  name_runs(&file, runs);
  return file;
}

blob make_tag_file(const char *second_name) {
  enum { SIZE = 32 + 2 * 64 + 2 * 3 * 48 };
  blob file = {calloc(SIZE + 1, 1), SIZE};
  const int header[] = {0x3250444A, 1, 2, 3, 32, 160, SIZE, SIZE + 96};
  for (int i = 0; i < COUNT(header); i++) set_int(file, 4 * i, header[i]);
  memcpy(file.bytes + 32, "tag_head", 9);
  memcpy(file.bytes + 96, second_name, strlen(second_name) + 1);
  for (int tag = 0; tag < 2; tag++) {
    for (int pose = 0; pose < 3; pose++) {
      const float fields[] = {0, 1, 0, -1, 0, 0, 0, 0, 1, (float)pose, (float)tag, 7};
      memcpy(file.bytes + 160 + 48 * (3 * tag + pose), fields, sizeof fields);
    }
  }
  return file;
}

void put_split_character(const char *folder) {
  static const char *const uppers[] = {"u_tris.md2", "h_tris.md2", "x_weapon.md2"};
  static const char *const images[] = {"grunt_l.tga", "grunt_u.tga", "grunt_h.tga", "grunt_i.tga",
                                       "gun.tga"};
  for (int i = 0; i < COUNT(uppers); i++) {
    blob upper = make_md2(145, i == 2 ? "gun.pcx" : NULL);
    put_blob(text_of("%s/%s", folder, uppers[i]), upper);
  }
  blob legs = make_md2(76, NULL);
  put_blob(text_of("%s/l_tris.md2", folder), legs);
  for (int i = 0; i < COUNT(images); i++) put_text(text_of("%s/%s", folder, images[i]), "");
  put_text(text_of("%s/offset.dat", folder), "+1\n+0\n+8\n\n+2\n+0\n+9\n\n+1\n+0\n-8\n");
}
