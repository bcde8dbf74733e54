#include "mdl.h"

#include <stdlib.h>
#include <string.h>

enum { CAPACITY = 1 << 16 };

static void add(blob *file, const void *bytes, size_t size) {
  assert_true(file->size + size < CAPACITY);
  memcpy(file->bytes + file->size, bytes, size);
  file->size += size;
}

#define ADD(file, type, ...) add(file, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

// The first member lasts a quarter of a second, and the rest far longer. Returns how many follow.
static int add_group(blob *file, char digit, size_t bounds_size) {
  int count = digit - '0';
  ADD(file, int32_t, count > 0);
  if (count == 0) return 1;
  ADD(file, int32_t, count);
  file->size += bounds_size;
  for (int i = 0; i < count; i++) ADD(file, float, 0.25F + (float)i);
  return count;
}

// Image N, counting through all the skins, has the indices 16 N to 16 N + 15.
static void add_skins(blob *file, const char *skins) {
  for (int index = 0; *skins; skins++) {
    int end = index + add_group(file, *skins, 0) * WIDTH * HEIGHT;
    for (; index < end; index++) ADD(file, uint8_t, (uint8_t)index);
  }
}

// Pose N is called runN, and has point P at the bytes (P + 10 N, 20 P, 255 - P). Normal 5 is +Z.
static void add_frames(blob *file, const char *frames) {
  for (int pose = 0; *frames; frames++) {
    for (int end = pose + add_group(file, *frames, 8); pose < end; pose++) {
      file->size += 8;
      add(file, (char[16]){'r', 'u', 'n', (char)('0' + pose)}, 16);
      for (int p = 0; p < POINTS; p++) {
        ADD(file, uint8_t, (uint8_t)(p + 10 * pose), (uint8_t)(20 * p), (uint8_t)(255 - p), 5);
      }
    }
  }
}

blob make_mdl(const char *skins, const char *frames) {
  blob file = {calloc(CAPACITY, 1), 0};
  add(&file, "IDPO\6\0\0", 8);
  ADD(&file, float, 0.5F, 2, 0.25F, -1, 3, 100, 0, 0, 0, 0);
  ADD(&file, int32_t, (int)strlen(skins), WIDTH, HEIGHT, POINTS, 2, (int)strlen(frames), 0, 0, 0);
  add_skins(&file, skins);
  ADD(&file, int32_t, 0, 0, 0, 32, 2, 1, 0, 1, 2, 0, 10, -1, 0, 0, 0);
  ADD(&file, int32_t, 1, 0, 1, 2, 0, 2, 1, 3);
  add_frames(&file, frames);
  return file;
}

blob make_named_mdl(const char *runs) {
  blob named = make_named_md2(runs), file = make_mdl("", "");
  int count = get_int(named, AT_POSE_COUNT);
  set_int(file, MDL_FRAMES, count);
  for (int pose = 0; pose < count; pose++) {
    file.size += 12;
    add(&file, named.bytes + get_int(named, AT_POSES_OFFSET) + (size_t)pose * POSE_SIZE + 24, 16);
    for (int p = 0; p < POINTS; p++) ADD(&file, uint8_t, (uint8_t)pose, (uint8_t)(20 * p), 0, 5);
  }
  free(named.bytes);
  return file;
}

void put_palette(uint8_t blue) {
  blob file = {calloc(CAPACITY, 1), 0};
  for (int i = 0; i < 256; i++) ADD(&file, uint8_t, (uint8_t)i, (uint8_t)(255 - i), blue);
  put_blob("gfx/palette.lmp", file);
}
