// A skeletal model in which every bone moves and turns about all three axes, in every pose.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { POSES = 30, CHANNELS = 7, NAME_SIZE = 16, HEADER_SIZE = 124, LIMB = 6 };

// Where an IQM's header has its numbers.
enum {
  VERSION = 16,
  FILE_SIZE = 20,
  TEXT = 28,
  MESHES = 36,
  ARRAY_COUNT = 44,
  VERTICES = 48,
  TRIANGLES = 56,
  JOINTS = 68,
  JOINT_CHANNELS = 76,
  SCENES = 84,
  POSE_COUNT = 92,
  POSE_CHANNELS = 96
};

static const char *const scenes[] = {"idle", "run"};
static uint8_t file[1 << 16];
static int32_t size;

static void put(const void *bytes, size_t count) {
  memcpy(file + size, bytes, count);
  size += (int32_t)count;
}

#define PUT(type, ...) put((const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}))

static void set(int at, int32_t value) {
  memcpy(file + at, &value, sizeof value);
}

// Sets a count and an offset in the header, for what comes next.
static void begin(int at, int count) {
  set(at, count);
  set(at + 4, size);
}

// A spine, and limbs of the same length that hang from it.
static int parent_of(int bone) {
  return bone > 0 && bone % LIMB == 0 ? bone / LIMB - 1 : bone - 1;
}

static void put_names(void) {
  begin(TEXT, NAME_SIZE * (1 + RIG_BONES + COUNT_OF(scenes)));
  size += NAME_SIZE;
  for (int i = 0; i < RIG_BONES; i++, size += NAME_SIZE)
    snprintf((char *)file + size, NAME_SIZE, "bone%d", i);
  for (int i = 0; i < COUNT_OF(scenes); i++, size += NAME_SIZE)
    snprintf((char *)file + size, NAME_SIZE, "%s", scenes[i]);
}

// Each bone has a triangle.
static void put_mesh(void) {
  int count = 3 * RIG_BONES, data = size + 60;
  set(ARRAY_COUNT, 3);
  begin(VERTICES, count);
  PUT(int32_t, 0, 0, 7, 3, data, 4, 0, 1, 4, data + 12 * count, 5, 0, 1, 4, data + 16 * count);
  for (int i = 0; i < count; i++) PUT(float, i % 3 == 1, i % 3 == 2, (float)i / 3);
  for (int i = 0; i < count; i++) PUT(uint8_t, (uint8_t)(i / 3), 0, 0, 0);
  for (int i = 0; i < count; i++) PUT(uint8_t, 255, 0, 0, 0);
  begin(TRIANGLES, RIG_BONES);
  for (int i = 0; i < count; i++) PUT(int32_t, i);
  begin(MESHES, 1);
  PUT(int32_t, 0, 0, 0, count, 0, RIG_BONES);
}

static void put_bones(void) {
  begin(JOINTS, RIG_BONES);
  for (int i = 0; i < RIG_BONES; i++) {
    PUT(int32_t, NAME_SIZE * (1 + i), parent_of(i));
    PUT(float, 0, 0, 4, 0, 0, 0, 1, 1, 1, 1);
  }
  const float step = 1.0F / 32767;
  begin(JOINT_CHANNELS, RIG_BONES);
  for (int i = 0; i < RIG_BONES; i++) {
    PUT(int32_t, parent_of(i), (1 << CHANNELS) - 1);
    PUT(float, -1, -1, 3, -1, -1, -1, -1, 1, 1, 1);
    PUT(float, step, step, step, step, step, step, step, 0, 0, 0);
  }
}

// Neighbouring poses are up to about 12 degrees apart.
static void put_poses(void) {
  begin(SCENES, COUNT_OF(scenes));
  for (int i = 0; i < COUNT_OF(scenes); i++) {
    PUT(int32_t, NAME_SIZE * (1 + RIG_BONES + i), 0, POSES);
    PUT(float, 24);
    PUT(int32_t, 1);
  }
  set(POSE_COUNT, POSES);
  begin(POSE_CHANNELS, CHANNELS * RIG_BONES);
  for (int i = 0; i < POSES * RIG_BONES; i++) {
    int pose = i / RIG_BONES, bone = i % RIG_BONES;
    double phase = 2 * acos(-1) * pose / POSES + bone, v[CHANNELS];
    for (int k = 0; k < 6; k++) v[k] = 0.35 * sin(phase + k);
    v[6] = sqrt(1 - v[3] * v[3] - v[4] * v[4] - v[5] * v[5]);
    for (int k = 0; k < CHANNELS; k++) PUT(uint16_t, (uint16_t)lround((v[k] + 1) * 32767));
  }
}

md25_file make_rig(void) {
  memcpy(file, "INTERQUAKEMODEL", 16);
  set(VERSION, 2);
  size = HEADER_SIZE;
  put_names();
  put_mesh();
  put_bones();
  put_poses();
  set(FILE_SIZE, size);
  return (md25_file){file, (size_t)size};
}
