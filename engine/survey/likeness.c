#include "survey/likeness.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define TOLERANCE 0.01F // of the size: above an MD2's rounding

enum { MOST_PAIRS = 12 };

// The two bodies in the same poses.
typedef struct pose_pairs {
  figure originals[MOST_PAIRS], splits[MOST_PAIRS];
  int count;
  int plainest; // the pair whose area is nearest to that of the player as it stands
} pose_pairs;

static const md25_scene *find_scene(const performer *owner, const char *name) {
  const md25_scene *scene;
  for (int i = 0; (scene = owner->api->character_scene(owner->character, 0, i)); i++) {
    if (text_compare(scene->name, name) == 0) break;
  }
  return scene;
}

static pose_pairs find_pairs(const likeness *self, performer *original, performer *split,
                             float standing_area) {
  pose_pairs pairs = {0};
  float least = INFINITY;
  const md25_scene *scene;
  for (int i = 0;
       pairs.count < MOST_PAIRS && (scene = self->api->character_scene(split->character, 0, i));
       i++) {
    const md25_scene *twin = scene->whole ? find_scene(original, scene->name) : NULL;
    if (!twin || twin->count != scene->count) continue;
    performer_hold(split, i, scene->count / 2);
    figure *before = &pairs.originals[pairs.count];
    *before = figure_of_stored_pose(self->api, self->original, twin->first + scene->count / 2);
    pairs.splits[pairs.count] = figure_of_pose(self->api, split->pose, BODY);
    float difference = fabsf(figure_area(before) - standing_area);
    if (difference < least) pairs.plainest = pairs.count;
    least = fminf(least, difference);
    pairs.count++;
  }
  return pairs;
}

// A place's error is the root mean square of its distances from the point.
static void keep_better(const pose_pairs *pairs, int point, origin place, origin *best,
                        float *best_error) {
  float sum = 0, most = *best_error * *best_error * (float)pairs->count;
  for (int i = 0; i < pairs->count && sum < most; i++) {
    vec3s there = triangle_point(&pairs->originals[i], place.triangle, place.shares);
    sum += glms_vec3_distance2(there, pairs->splits[i].points[point]);
  }
  if (sum >= most) return;
  *best = place;
  *best_error = sqrtf(sum / (float)pairs->count);
}

// Most points are the original's own corners. Those are told apart best, so they are favoured.
static origin find_origin(const pose_pairs *pairs, int point, float tolerance) {
  const figure *original = &pairs->originals[pairs->plainest];
  vec3s position = pairs->splits[pairs->plainest].points[point];
  origin corner = {.triangle = -1}, between = corner;
  float corner_error = tolerance, between_error = tolerance;
  for (int i = 0; i < original->triangle_count; i++) {
    if (!triangle_may_reach(original, i, position, tolerance)) continue;
    for (int k = 0; k < 3; k++) {
      origin place = {.triangle = i};
      place.shares.raw[k] = 1;
      keep_better(pairs, point, place, &corner, &corner_error);
    }
    origin place = {i, triangle_nearest(original, i, position)};
    keep_better(pairs, point, place, &between, &between_error);
  }
  return corner_error < tolerance / 3 || corner_error <= between_error ? corner : between;
}

// A triangle whose corners or middle are off the original's surface was added.
static void keep_original_triangles(likeness *self, const figure *original) {
  figure *shape = &self->shape;
  int kept = 0;
  for (int i = 0; i < shape->triangle_count; i++) {
    bool is_original =
        figure_distance_to(original, triangle_centre(shape, i), TOLERANCE * self->size) < INFINITY;
    for (int corner = 0; corner < 3; corner++)
      is_original &= self->origins[shape->triangles[i][corner]].triangle >= 0;
    if (is_original) memmove(shape->triangles[kept++], shape->triangles[i], sizeof(int[3]));
  }
  shape->triangle_count = kept;
}

static float kept_area(const figure *original, const figure *shape, float tolerance) {
  float kept = 0;
  for (int i = 0; i < original->triangle_count; i++) {
    if (figure_distance_to(shape, triangle_centre(original, i), tolerance) < INFINITY)
      kept += triangle_area(original, i);
  }
  return kept / fmaxf(figure_area(original), FLT_MIN);
}

likeness likeness_find(performer *original, performer *split) {
  const md25_api *api = original->api;
  likeness self = {.api = api, .original = api->character_part(original->character, 0)->mesh};
  figure standing = figure_of_stored_pose(api, self.original, 0);
  self.size = figure_size(&standing);
  pose_pairs pairs = find_pairs(&self, original, split, figure_area(&standing));
  figure_free(&standing);
  if (pairs.count == 0) return self;

  int point_count = pairs.splits[0].point_count;
  self.origins = allocate((size_t)point_count + 1, sizeof *self.origins);
  for (int i = 0; i < point_count; i++)
    self.origins[i] = find_origin(&pairs, i, TOLERANCE * self.size);
  self.shape = pairs.splits[pairs.plainest];
  pairs.splits[pairs.plainest] = (figure){0};
  keep_original_triangles(&self, &pairs.originals[pairs.plainest]);
  self.kept_area = kept_area(&pairs.originals[pairs.plainest], &self.shape, TOLERANCE * self.size);
  for (int i = 0; i < pairs.count; i++) {
    figure_free(&pairs.originals[i]);
    figure_free(&pairs.splits[i]);
  }
  return self;
}

void likeness_free(likeness *self) {
  figure_free(&self->shape);
  free(self->origins);
}

figure likeness_in_pose(const likeness *self, int pose) {
  figure original = figure_of_stored_pose(self->api, self->original, pose), bent = self->shape;
  bent.points = allocate((size_t)bent.point_count + 1, sizeof *bent.points);
  bent.triangles = allocate((size_t)bent.triangle_count + 1, sizeof *bent.triangles);
  memcpy(bent.triangles, self->shape.triangles, (size_t)bent.triangle_count * sizeof(int[3]));
  for (int i = 0; i < bent.point_count; i++) {
    const origin *place = &self->origins[i];
    if (place->triangle >= 0)
      bent.points[i] = triangle_point(&original, place->triangle, place->shares);
  }
  figure_free(&original);
  return bent;
}
