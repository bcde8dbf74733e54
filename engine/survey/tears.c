#include "survey/tears.h"

#include "base/memory.h"
#include "split/source/quake2_poses.h"
#include "survey/pieces.h"

#include <stdlib.h>

#define COINCIDENT 0.0005F // of the size

// An edge is stretched once it is this much longer than the artist ever made it: both as a factor,
// and as a share of the size.
#define STRETCH_FACTOR 1.5F
#define STRETCH_LENGTH 0.02F

enum { SAMPLED_POSES = 12 };

// What is normal for the original.
typedef struct norms {
  const likeness *like;
  float (*longest)[3]; // each side of each triangle, in any living pose
  int *twins;          // for each point, the first that is always in the same place
  pieces loose;
} norms;

static float side_length(const figure *shape, const vec3s *points, int triangle, int side) {
  const int *corners = shape->triangles[triangle];
  return glms_vec3_distance(points[corners[side]], points[corners[(side + 1) % 3]]);
}

static void find_longest(norms *self, const figure *poses, int pose_count) {
  const figure *shape = &self->like->shape;
  self->longest = allocate((size_t)shape->triangle_count + 1, sizeof *self->longest);
  for (const figure *bent = poses; bent < poses + pose_count; bent++) {
    for (int i = 0; i < 3 * shape->triangle_count; i++) {
      float *longest = &self->longest[i / 3][i % 3];
      *longest = fmaxf(*longest, side_length(shape, bent->points, i / 3, i % 3));
    }
  }
}

static bool always_coincide(const figure *poses, int pose_count, int a, int b, float tolerance) {
  for (const figure *next = poses; next < poses + pose_count; next++) {
    if (glms_vec3_distance2(next->points[a], next->points[b]) > tolerance * tolerance) return false;
  }
  return true;
}

// A point that is in none of the original's triangles has no twin.
static void find_twins(norms *self, const figure *poses, int pose_count) {
  const figure *shape = &self->like->shape;
  bool *used = allocate((size_t)shape->point_count + 1, sizeof *used);
  for (int i = 0; i < 3 * shape->triangle_count; i++) used[shape->triangles[i / 3][i % 3]] = true;
  self->twins = allocate((size_t)shape->point_count + 1, sizeof *self->twins);
  for (int i = 0; i < shape->point_count; i++) {
    int twin = used[i] ? 0 : i;
    while (twin < i && !(used[twin] && always_coincide(poses, pose_count, twin, i,
                                                       COINCIDENT * self->like->size)))
      twin++;
    self->twins[i] = twin;
  }
  free(used);
}

// Of a Quake 2 player's poses. The samples miss these, in which a fist or a shell may fly off.
static bool is_attack(int pose) {
  return (pose >= CLASSIC_ATTACK && pose < CLASSIC_PAIN1) ||
         (pose >= CLASSIC_CROUCH_ATTACK && pose < CLASSIC_CROUCH_PAIN);
}

static norms find_norms(const likeness *like) {
  norms self = {.like = like};
  int pose_count = SDL_min(CLASSIC_LIVING_POSES, like->original->pose_count);
  figure poses[CLASSIC_LIVING_POSES], samples[SAMPLED_POSES];
  for (int i = 0; i < pose_count; i++) poses[i] = likeness_in_pose(like, i);
  for (int i = 0; i < SAMPLED_POSES; i++) samples[i] = poses[i * pose_count / SAMPLED_POSES];
  find_longest(&self, poses, pose_count);
  find_twins(&self, poses, pose_count);
  self.loose = pieces_find(samples, SAMPLED_POSES, self.twins, like->size);
  for (int i = 0; i < pose_count; i++) {
    if (is_attack(i)) pieces_allow(&self.loose, &poses[i]);
  }
  for (int i = 0; i < pose_count; i++) figure_free(&poses[i]);
  return self;
}

static float seam_gap(const norms *self, const figure *posed) {
  float widest = 0;
  for (int i = 0; i < posed->point_count; i++)
    widest = fmaxf(widest, glms_vec3_distance(posed->points[i], posed->points[self->twins[i]]));
  return 100 * widest / self->like->size;
}

static void check_stretch(const norms *self, const figure *posed, const char *where,
                          verdict *result) {
  float farthest = 0, stretched_area = 0, size = self->like->size;
  for (int i = 0; i < posed->triangle_count; i++) {
    bool is_stretched = false;
    for (int side = 0; side < 3; side++) {
      float length = side_length(posed, posed->points, i, side), longest = self->longest[i][side];
      if (length <= STRETCH_FACTOR * longest) continue;
      is_stretched |= length > longest + STRETCH_LENGTH * size;
      farthest = fmaxf(farthest, length - longest);
    }
    if (is_stretched) stretched_area += triangle_area(posed, i);
  }
  verdict_measure(result, LONGEST_STRETCH, 100 * farthest / size, where);
  verdict_measure(result, STRETCHED_AREA, 100 * stretched_area / figure_area(posed), where);
}

static void check_situation(const norms *self, performer *split, situation tried, verdict *result) {
  situation_name where = situation_describe(tried);
  figure whole = performer_figure(split, tried, BODY), posed = self->like->shape;
  posed.points = whole.points;
  if (whole.point_count != posed.point_count) {
    outcome_fail(&result->tests[TEST_AIMS], "a part of it vanishes", "%s", where.text);
  } else {
    verdict_measure(result, SEAM_GAP, seam_gap(self, &posed), where.text);
    check_stretch(self, &posed, where.text, result);
    if (!pieces_hold_together(&self->loose, &posed))
      outcome_fail(&result->tests[TEST_AIMS], "a loose piece comes away", "%s", where.text);
  }
  figure_free(&whole);
}

void judge_tears(performer *split, const likeness *like, verdict *result) {
  static const situation tried[] = {
      {0},
      {.runs = true, .fires = true, .time = 0.15},
      {.runs = true, .fires = true, .time = 0.35},
      {.crouches = true},
      {.crouches = true, .runs = true, .fires = true, .time = 0.25},
  };
  static const float pitches[] = {0, -60, 60};
  norms normal = find_norms(like);
  for (int i = 0; i < COUNT_OF(tried) * COUNT_OF(pitches); i++) {
    situation next = tried[i / COUNT_OF(pitches)];
    next.pitch = pitches[i % COUNT_OF(pitches)];
    check_situation(&normal, split, next, result);
  }
  free(normal.longest);
  free(normal.twins);
  pieces_free(&normal.loose);
}
