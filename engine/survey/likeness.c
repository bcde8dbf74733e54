#include "survey/likeness.h"

#include "base/memory.h"
#include "base/text.h"
#include "mesh/triangle.h"

#include <stdlib.h>
#include <string.h>

#define TOLERANCE 0.01F // of the size: above an MD2's rounding

enum { MOST_PAIRS = 12 };

// Of a Quake 2 player: its attacks, and the stances that they are made from.
static const int shot_poses[] = {0, 43, 46, 47, 48, 49, 50, 135, 160, 161, 162, 163};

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

// The root mean square of the distances from a point to a vertex of the original. It gives up once
// that must be over `limit`.
static float error_of(const pose_pairs *pairs, int point, int vertex, float limit) {
  float sum = 0, most = limit * limit * (float)pairs->count;
  for (int i = 0; i < pairs->count && sum <= most; i++)
    sum += glms_vec3_distance2(pairs->originals[i].points[vertex], pairs->splits[i].points[point]);
  return sum > most ? INFINITY : sqrtf(sum / (float)pairs->count);
}

static int find_origin(const pose_pairs *pairs, int point, float tolerance) {
  int best = -1;
  for (int vertex = 0; vertex < pairs->originals->point_count; vertex++) {
    float error = error_of(pairs, point, vertex, tolerance);
    if (error < tolerance) best = vertex, tolerance = error;
  }
  return best;
}

static vec3s facing_of(const figure *body, int triangle) {
  const int *corners = body->triangles[triangle];
  const vec3s *at = body->points;
  return glms_vec3_normalize(triangle_normal(at[corners[0]], at[corners[1]], at[corners[2]]));
}

// A cap can lie back to back with a triangle that closes the other half.
static bool lies_on(const figure *original, const figure *shape, int triangle, float tolerance) {
  vec3s centre = triangle_centre(shape, triangle), facing = facing_of(shape, triangle);
  for (int i = 0; i < original->triangle_count; i++) {
    figure one = {original->points, &original->triangles[i], original->point_count, 1};
    if (figure_distance_to(&one, centre, tolerance) < INFINITY &&
        glms_vec3_dot(facing_of(original, i), facing) > -0.5F)
      return true;
  }
  return false;
}

// A triangle whose corners or middle are off the original's surface was added.
static void keep_original_triangles(likeness *self, const figure *original) {
  figure *shape = &self->shape;
  int kept = 0;
  for (int i = 0; i < shape->triangle_count; i++) {
    bool is_original = lies_on(original, shape, i, TOLERANCE * self->size);
    for (int corner = 0; corner < 3; corner++)
      is_original &= self->origins[shape->triangles[i][corner]] >= 0;
    if (is_original) memmove(shape->triangles[kept++], shape->triangles[i], sizeof(int[3]));
  }
  shape->triangle_count = kept;
}

// Whether another vertex of the original fits a point as well, and yet is elsewhere in a shot.
static bool is_in_doubt(const likeness *self, const pose_pairs *pairs, const figure *shots,
                        int point) {
  float tolerance = TOLERANCE * self->size;
  for (int rival = 0; rival < pairs->originals->point_count; rival++) {
    if (error_of(pairs, point, rival, tolerance / 2) > tolerance / 2) continue;
    // A rival that is not even slightly worse need only be far enough off to look like a crack.
    float own_error = error_of(pairs, point, self->origins[point], tolerance);
    bool is_tie = error_of(pairs, point, rival, tolerance) <= own_error;
    for (const figure *shot = shots; shot < shots + COUNT_OF(shot_poses); shot++) {
      if (glms_vec3_distance(shot->points[rival], shot->points[self->origins[point]]) >
          (is_tie ? tolerance / 2 : 2 * tolerance))
        return true;
    }
  }
  return false;
}

// A muzzle's flash is often shrunk to a point in every whole-body scene, which leaves nothing to
// tell its corners apart by.
static void forget_doubtful_origins(likeness *self, const pose_pairs *pairs) {
  figure shots[COUNT_OF(shot_poses)];
  for (int i = 0; i < COUNT_OF(shots); i++)
    shots[i] = figure_of_stored_pose(self->api, self->original,
                                     SDL_min(shot_poses[i], self->original->pose_count - 1));
  for (int i = 0; i < self->shape.point_count; i++) {
    if (self->origins[i] >= 0 && is_in_doubt(self, pairs, shots, i)) self->origins[i] = -1;
  }
  for (int i = 0; i < COUNT_OF(shots); i++) figure_free(&shots[i]);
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
  keep_original_triangles(&self, &pairs.originals[pairs.plainest]);
  self.kept_area = kept_area(&pairs.originals[pairs.plainest], &self.shape, TOLERANCE * self.size);
  forget_doubtful_origins(&self, &pairs);
  keep_original_triangles(&self, &pairs.originals[pairs.plainest]);
  for (int i = 0; i < pairs.count; i++) {
    figure_free(&pairs.originals[i]);
    if (i != pairs.plainest) figure_free(&pairs.splits[i]);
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
    if (self->origins[i] >= 0) bent.points[i] = original.points[self->origins[i]];
  }
  figure_free(&original);
  return bent;
}
