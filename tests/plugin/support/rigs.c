#include "rigs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POSES = 8, STEPS_A_UNIT = 256 };

typedef struct rig_bone {
  char name[24];
  int parent;
  float offset[3], place[3];
} rig_bone;

typedef struct rig {
  rig_bone bones[64];
  int count;
  float thigh;
  rig_options options;
} rig;

// ---- Bones -------------------------------------------------------------------------------------

static int add(rig *r, const char *side, const char *name, int parent, float x, float y, float z) {
  rig_bone *b = &r->bones[r->count];
  *b = (rig_bone){.parent = parent, .offset = {x, y, z}};
  snprintf(b->name, sizeof b->name, "%s%s", side, name);
  for (int i = 0; i < 3; i++)
    b->place[i] = b->offset[i] + (parent < 0 ? 0 : r->bones[parent].place[i]);
  return r->count++;
}

static const char *numeral(int number) {
  static char text[12];
  snprintf(text, sizeof text, "%d", number);
  return text;
}

static void add_legs(rig *r) {
  for (int left = 0; left < 2; left++) {
    const char *side = left ? "l " : "r ";
    float y = left ? 3 : -3;
    int thigh = r->options.legs_hang == LEGS_ON_HIPS ? add(r, side, "thigh", 0, 0, y, 0)
                                                     : add(r, side, "thigh", 1, 0, y, -3);
    int calf = add(r, side, "calf", thigh, 0, 0, -r->thigh);
    int foot = r->options.legs_hang == FEET_ON_HIPS ? add(r, side, "foot", 0, 0, y, -2 * r->thigh)
                                                    : add(r, side, "foot", calf, 0, 0, -r->thigh);
    add(r, side, "toe", foot, 2, 0, 0);
  }
}

static void add_arms(rig *r, int chest) {
  static const char *const names[] = {"clavicle", "upperarm", "forearm", "hand", "f0",
                                      "f1",       "f2",       "f3",      "f4",   "f5"};
  for (int left = 0; left < 2; left++) {
    for (int i = 0, parent = chest; i < COUNT(names); i++) {
      int added = add(r, left ? "l " : "r ", names[i], parent, 0, i < 2 ? (left ? 2.0F : -2.0F) : 0,
                      i == 2 || i == 3 ? -5 : 0);
      if (i < 4) parent = added;
    }
  }
}

static void build(rig *r, rig_options options) {
  r->thigh = 10 * (options.legs > 0 ? options.legs : 1);
  int top = add(r, "", options.hips ? options.hips : "pelvis", -1, 0, 0, 2 * r->thigh);
  if (options.large) add_legs(r);
  for (int i = 0; i < 3 + options.large; i++)
    top = add(r, "spine", i > 0 ? numeral(i) : "", top, 0, 0, 3);
  int head = add(r, "", "head", add(r, "", "neck", top, 0, 0, 3), 0, 0, options.big_head ? 24 : 2);
  for (int i = 0; i < (options.large ? 17 : 3); i++)
    add(r, options.large ? "gear" : "ponytail", numeral(i), head, -1, 0, 0);
  add_arms(r, top);
  if (!options.large) add_legs(r);
}

static float pitch_in(const char *name, int pose) {
  if (pose == 1) return strstr(name, "thigh") ? -90.0F : strstr(name, "calf") ? 90.0F : 0;
  if (pose < 6) return pose > 2 && strcmp(name, "l thigh") == 0 ? -20.0F * (float)(pose - 2) : 0;
  return strcmp(name, "spine1") == 0 ? 30.0F : strcmp(name, "l upperarm") == 0 ? -90.0F : 0;
}

// ---- The file ----------------------------------------------------------------------------------

static blob file;

static void put(const void *bytes, size_t size) {
  memcpy(file.bytes + file.size, bytes, size);
  file.size += size;
}

#define PUT(type, ...) put((const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}))

// Sets a count and an offset in the header, for what comes next.
static void begin(int count_at, int count) {
  set_int(file, count_at, count);
  set_int(file, count_at + 4, (int)file.size);
}

static void put_mesh(const rig *r) {
  int vertices = 3 * r->count, arrays = (int)file.size + 60;
  set_int(file, 44, 3);
  begin(48, vertices);
  PUT(int32_t, 0, 0, 7, 3, arrays, 4, 0, 1, 4, arrays + 12 * vertices, 5, 0, 1, 4,
      arrays + 16 * vertices);
  for (int i = 0; i < vertices; i++) {
    const float *at = r->bones[i / 3].place;
    PUT(float, at[0] + (i % 3 == 2 ? 0.5F : 0), at[1] + (i % 3 == 1 ? 0.5F : 0), at[2]);
  }
  for (int i = 0; i < vertices; i++) PUT(uint8_t, (uint8_t)(i / 3), 0, 0, 0);
  for (int i = 0; i < vertices; i++) PUT(uint8_t, 255, 0, 0, 0);
  begin(56, r->count);
  for (int i = 0; i < vertices; i++) PUT(int32_t, i);
  begin(36, 1);
  PUT(int32_t, 0, 0, 0, vertices, 0, r->count);
  begin(68, r->count);
  for (int i = 0; i < r->count; i++) {
    PUT(int32_t, 32 * (5 + i), r->bones[i].parent);
    put(r->bones[i].offset, 12);
    PUT(float, 0, 0, 0, 1, 1, 1, 1);
  }
}

// The channels that move are X, Z, and the Y and W of the quaternion.
static void put_scenes(const rig *r) {
  begin(76, r->count);
  for (int i = 0; i < r->count; i++) {
    const float *at = r->bones[i].offset;
    PUT(int32_t, r->bones[i].parent, 1 | 4 | 16 | 64);
    PUT(float, at[0] - 128, at[1], at[2] - 128, 0, -1, 0, -1, 1, 1, 1);
    PUT(float, 1.0F / STEPS_A_UNIT, 0, 1.0F / STEPS_A_UNIT, 0, 1.0F / 32767, 0, 1.0F / 32767, 0, 0,
        0);
  }
  begin(84, 4);
  static const int ranges[][3] = {{0, 1, 1}, {1, 1, 1}, {2, 4, 1}, {6, 2, 0}};
  for (int i = 0; i < COUNT(ranges); i++) {
    PUT(int32_t, 32 * (1 + i), ranges[i][0], ranges[i][1]);
    PUT(float, 10);
    PUT(int32_t, ranges[i][2]);
  }
  set_int(file, 92, POSES);
  begin(96, 4 * r->count);
  for (int i = 0; i < POSES * r->count; i++) {
    int pose = i / r->count;
    bool root = i % r->count == 0;
    bool leans = root && r->options.leans && pose >= 2 && pose < 6;
    double half = (leans ? 40 : pitch_in(r->bones[i % r->count].name, pose)) * acos(-1) / 360;
    double x = root && pose > 2 && pose < 6 ? 3 * (pose - 2) : 0,
           z = root && pose == 1 ? -r->thigh : 0;
    PUT(uint16_t, (uint16_t)lround((x + 128) * STEPS_A_UNIT),
        (uint16_t)lround((z + 128) * STEPS_A_UNIT), (uint16_t)lround((sin(half) + 1) * 32767),
        (uint16_t)lround((cos(half) + 1) * 32767));
  }
}

blob make_rig(rig_options options) {
  static const char *const scenes[] = {"", "idle", "crouch", "run", "flinch"};
  rig r = {.options = options};
  build(&r, options);
  file = (blob){calloc(1 << 16, 1), 124};
  memcpy(file.bytes, "INTERQUAKEMODEL", 16);
  set_int(file, 16, 2);
  begin(28, 32 * (5 + r.count));
  for (int i = 0; i < 5 + r.count; i++, file.size += 32) {
    const char *name = i < 5 ? scenes[i] : options.anonymous ? "Bone" : r.bones[i - 5].name;
    snprintf((char *)file.bytes + file.size, 32, "%s", name);
  }
  if (!options.poses_alone) put_mesh(&r);
  if (!options.still) put_scenes(&r);
  set_int(file, 20, (int)file.size);
  return file;
}
