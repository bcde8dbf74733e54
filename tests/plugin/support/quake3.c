#include "quake3.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int md3_coordinate(int pose, int vertex, int axis) {
  int wide = (pose * 7919 + vertex * 15013) % 65536 - 32768;
  return axis == 1 ? wide : axis == 0 ? wide % 700 : 3 * vertex;
}

static void set_float(blob file, int offset, float value) {
  memcpy(file.bytes + offset, &value, sizeof value);
}

static int count_words(const char *text) {
  int count = *text != '\0';
  for (; *text; text++) count += *text == ' ';
  return count;
}

// Copies up to any of `ends`, and returns what follows that.
static const char *put_word(uint8_t *field, const char *text, const char *ends) {
  size_t length = strcspn(text, ends);
  memcpy(field, text, length);
  return text + length + (text[length] != '\0');
}

static int put_tags(blob file, int at, int pose, const char *tags) {
  for (int tag = 0; *tags; tag++, at += 112) {
    bool turned = strncmp(tags, "turned", 6) == 0;
    tags = put_word(file.bytes + at, tags, " ");
    const float plain[] = {3, 0, 0, 0, 3, 0, 0, 0, 3}, left[] = {0, 3, 0, -3, 0, 0, 0, 0, 3};
    const float origin[] = {(float)pose, (float)tag, 10};
    for (int i = 0; i < 3; i++) set_float(file, at + 64 + 4 * i, origin[i]);
    for (int i = 0; i < 9; i++) set_float(file, at + 76 + 4 * i, turned ? left[i] : plain[i]);
  }
  return at;
}

// A surface's shader comes ahead of its triangle, as in some real files.
static int put_surface(blob file, int at, int poses, int first_vertex) {
  enum {
    SHADER = 108,
    TRIANGLE = SHADER + 68,
    TEXCOORDS = TRIANGLE + 12,
    POSES = TEXCOORDS + 8 * MD3_VERTICES
  };
  int end = POSES + 8 * MD3_VERTICES * poses;
  const int fields[] = {0, poses, 1, MD3_VERTICES, 1, TRIANGLE, SHADER, TEXCOORDS, POSES, end};
  for (int i = 0; i < COUNT(fields); i++) set_int(file, at + 68 + 4 * i, fields[i]);
  for (int i = 0; i < 3; i++) set_int(file, at + TRIANGLE + 4 * i, 2 * i);
  for (int i = 0; i < 2 * MD3_VERTICES; i++) set_float(file, at + TEXCOORDS + 4 * i, (float)i / 8);
  for (int i = 0; i < MD3_VERTICES * poses; i++) {
    uint8_t *vertex = file.bytes + at + POSES + 8 * i;
    for (int axis = 0; axis < 3; axis++) {
      int16_t value =
          (int16_t)md3_coordinate(i / MD3_VERTICES, first_vertex + i % MD3_VERTICES, axis);
      memcpy(vertex + 2 * axis, &value, sizeof value);
    }
    vertex[6] = 64;
    vertex[7] = (uint8_t)(32 * (first_vertex + i % MD3_VERTICES));
  }
  return at + end;
}

blob make_md3(int poses, const char *surfaces, const char *tags) {
  blob file = {calloc(1 << 20, 1), 0};
  int at = 108 + 56 * poses, tags_at = at;
  for (int pose = 0; pose < poses; pose++) at = put_tags(file, at, pose, tags);
  const int header[] = {poses, count_words(tags), count_words(surfaces), 0, 108, tags_at, at};
  set_int(file, 0, 0x33504449);
  set_int(file, 4, 15);
  for (int i = 0; i < COUNT(header); i++) set_int(file, 76 + 4 * i, header[i]);
  for (int first = 0; *surfaces; first += MD3_VERTICES) {
    surfaces = put_word(file.bytes + at + 108, put_word(file.bytes + at + 4, surfaces, "="), " ");
    at = put_surface(file, at, poses, first);
  }
  set_int(file, 104, at);
  file.size = (size_t)at;
  return file;
}

const char *plain_animation_cfg(void) {
  static char text[1024];
  int used = sprintf(text, "sex f\r\nheadoffset -3 0 0\r\n");
  for (int row = 0; row < 25; row++) {
    bool loops = (row >= 11 && row <= 17) || row >= 22;
    used += sprintf(text + used, "%d\t4\t%d\t10\t// row\r\n", 4 * row, loops ? 4 : 0);
  }
  return text;
}

void put_quake3_player(const char *folder) {
  static const char *const parts[][2] = {
      {"lower", "tag_torso"}, {"upper", "tag_weapon tag_head"}, {"head", ""}};
  for (int i = 0; i < COUNT(parts); i++) {
    put_blob(text_of("%s/%s.md3", folder, parts[i][0]),
             make_md3(i == 0 ? 72 : 52, "s=", parts[i][1]));
    put_text(text_of("%s/%s_default.skin", folder, parts[i][0]), text_of("s,%s/plain.tga", folder));
    put_text(text_of("%s/%s_red.skin", folder, parts[i][0]), text_of("s,%s/red.tga", folder));
  }
  put_text(text_of("%s/animation.cfg", folder), plain_animation_cfg());
  put_text(text_of("%s/plain.tga", folder), "");
  put_text(text_of("%s/red.tga", folder), "");
  put_text("gun/skin.tga", "");
  put_blob("models/weapons2/machinegun/machinegun.md3",
           make_md3(1, "s=gun/skin", "tag_barrel tag_flash"));
  put_blob("models/weapons2/machinegun/machinegun_barrel.md3", make_md3(1, "s=gun/skin", ""));
  put_blob("models/weapons2/plasma/plasma.md3", make_md3(1, "s=gun/skin", "tag_flash"));
}
