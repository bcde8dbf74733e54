#include "wobble/patches.h"

#include <math.h>
#include <stdlib.h>

enum {
  SAMPLES = 24,         // poses in which points are compared
  WANTED_PATCHES = 3,   // a point that is in fewer starts one of its own
  LARGEST_REGION = 1024 // points that are all compared with one another
};

typedef struct candidate {
  point *point;
  float (*samples)[SAMPLES]; // its position in some of the poses, by axis
  float key;                 // what its region is being sorted by
  int patch_count;
} candidate;

// Low for points that stay the same distance apart, and among those for near ones.
static float unsteadiness(const candidate *a, const candidate *b) {
  float distances[SAMPLES], sum = 0, squares = 0;
  for (int i = 0; i < SAMPLES; i++) {
    float x = a->samples[0][i] - b->samples[0][i], y = a->samples[1][i] - b->samples[1][i],
          z = a->samples[2][i] - b->samples[2][i];
    distances[i] = sqrtf(x * x + y * y + z * z);
  }
  for (int i = 0; i < SAMPLES; i++) sum += distances[i];
  float mean = sum / SAMPLES;
  for (int i = 0; i < SAMPLES; i++) squares += (distances[i] - mean) * (distances[i] - mean);
  return 8 * sqrtf(squares / SAMPLES) + 0.1F * mean;
}

static patch gather_patch(candidate *seed, candidate *region, int count) {
  struct {
    candidate *member;
    float cost;
  } best[PATCH_SIZE + 1] = {{seed, 0}};
  patch found = {.count = 1};
  for (candidate *other = region; other < region + count; other++) {
    if (other == seed) continue;
    float cost = unsteadiness(seed, other);
    int at = found.count;
    for (; at > 1 && cost < best[at - 1].cost; at--) best[at] = best[at - 1];
    best[at].member = other;
    best[at].cost = cost;
    if (found.count < PATCH_SIZE) found.count++;
  }
  for (int i = 0; i < found.count; i++) {
    found.points[i] = best[i].member->point;
    best[i].member->patch_count++;
  }
  return found;
}

static int compare_keys(const void *first, const void *second) {
  const candidate *a = first, *b = second;
  return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->point->vertex - b->point->vertex;
}

// Sorts a region along the axis, in the pose, on which it is longest.
static void sort_lengthwise(candidate *region, int count) {
  float longest = -1;
  for (int k = 0; k < 3 * SAMPLES; k++) {
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++) {
      float value = region[i].samples[k % 3][k / 3];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low <= longest) continue;
    longest = high - low;
    for (int i = 0; i < count; i++) region[i].key = region[i].samples[k % 3][k / 3];
  }
  qsort(region, (size_t)count, sizeof *region, compare_keys);
}

// A large region is halved, so that the time grows with the count and not with its square.
static void cover(candidate *region, int count, patch_list *patches) {
  if (count > LARGEST_REGION) {
    sort_lengthwise(region, count);
    cover(region, count / 2, patches);
    cover(region + count / 2, count - count / 2, patches);
    return;
  }
  for (candidate *seed = region; seed < region + count; seed++) {
    if (seed->patch_count < WANTED_PATCHES)
      patches->items[patches->count++] = gather_patch(seed, region, count);
  }
}

patch_list mdi_find_patches(loader *load, const model *m, const point_list *points) {
  candidate *all = mdi_scratch(load, points->count, sizeof *all);
  float(*samples)[SAMPLES] = mdi_scratch(load, 3 * points->count, sizeof *samples);
  for (int i = 0; i < points->count; i++, samples += 3) {
    all[i] = (candidate){.point = &points->items[i], .samples = samples};
    for (int k = 0; k < SAMPLES; k++) {
      const md25_stored_pose *pose = &m->mesh.poses[k * m->mesh.pose_count / SAMPLES];
      vec3 at = mdi_vertex_position(pose, points->items[i].vertex);
      samples[0][k] = at.x;
      samples[1][k] = at.y;
      samples[2][k] = at.z;
    }
  }
  patch_list patches = {.items = mdi_scratch(load, points->count, sizeof(patch))};
  cover(all, points->count, &patches);
  return patches;
}
