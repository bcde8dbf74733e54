#include "split/landmarks.h"

#include "base/memory.h"
#include "split/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float contact_reach = 0.05F, foot_height = 0.12F, least_stride = 0.04F;
static const float half_stance = 0.08F, least_gesture = 0.12F, grip_reach = 0.25F;

typedef struct search {
  anatomy *found;
  const vec3s *rest;
  int count;    // of points
  float *areas; // for each point: its share of the triangles round it
  vec3s *usual; // for each point: its mean place while the player is upright
  vec3s middle; // of those places, by area
} search;

static vec3s mean_place(const welded_mesh *body, int point, int first, int end) {
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  for (int pose = first; pose < end; pose++) {
    sum = glms_vec3_add(sum, welded_pose(body, pose)[point]);
  }
  return glms_vec3_divs(sum, (float)(end - first));
}

// A prop for a taunt or a death waits, shrunk to nothing, wherever the artist left it.
static bool shows(const search *s, int point) {
  return s->areas[point] > 0;
}

// Until the crown is known, the height is that of the whole model, wings and all.
static void measure(search *s) {
  const welded_mesh *body = s->found->body;
  for (int i = 0; i < 3 * body->triangle_count; i++) {
    s->areas[welded_corner(body, i / 3, i)] += welded_area(body, i / 3) / 3;
  }
  float top = -INFINITY, bottom = INFINITY, area = 0;
  for (int i = 0; i < s->count; i++) {
    s->usual[i] = glms_vec3_center(mean_place(body, i, CLASSIC_STAND, CLASSIC_RUN),
                                   mean_place(body, i, CLASSIC_RUN, CLASSIC_CROUCH));
    if (!shows(s, i)) continue;
    bottom = fminf(bottom, s->rest[i].z);
    top = fmaxf(top, s->rest[i].z);
    area += s->areas[i];
    s->middle = glms_vec3_lerp(s->middle, s->usual[i], s->areas[i] / area);
  }
  s->found->sole = bottom;
  s->found->height = top - bottom;
}

// ---- Feet --------------------------------------------------------------------------------------

// Above 0 if one point goes forward in the run as the other goes back: the square of that swing.
static float counter_swing(const welded_mesh *body, int a, int b) {
  float sum_a = 0, sum_b = 0, products = 0;
  for (int pose = CLASSIC_RUN; pose < CLASSIC_ATTACK; pose++) {
    const vec3s *points = welded_pose(body, pose);
    sum_a += points[a].x;
    sum_b += points[b].x;
    products += points[a].x * points[b].x;
  }
  return (sum_a * sum_b / CLASSIC_STRIDE_POSES - products) / CLASSIC_STRIDE_POSES;
}

// The low point that is nearest to where a foot would stand: `side` 1 is left, -1 right.
static int find_standing_foot(const search *s, float side) {
  float y = s->middle.y + side * half_stance * s->found->height, least = INFINITY;
  int foot = 0;
  for (int i = 0; i < s->count; i++) {
    vec3s at = s->usual[i];
    float cost = s->rest[i].z + at.z + hypotf(at.x - s->middle.x, at.y - y);
    if (!shows(s, i) || cost >= least) continue;
    least = cost;
    foot = i;
  }
  return foot;
}

// The two low points that swing against each other most. A hem or a staff is as low as a foot.
static void find_feet(const search *s) {
  anatomy *found = s->found;
  point_set low = {0};
  for (int i = 0; i < s->count; i++) {
    if (shows(s, i) && s->rest[i].z < found->sole + foot_height * found->height)
      point_set_add(&low, i);
  }
  found->feet[0] = find_standing_foot(s, 1);
  found->feet[1] = find_standing_foot(s, -1);
  float most = glm_pow2(least_stride * found->height);
  for (int i = 0; i < low.count; i++) {
    for (int k = 0; k < low.count; k++) {
      int left = low.points[i], right = low.points[k];
      float swing = counter_swing(found->body, left, right);
      if (swing <= most || s->usual[left].y <= s->usual[right].y) continue;
      most = swing;
      found->feet[0] = left;
      found->feet[1] = right;
      found->strides = true;
    }
  }
  free(low.points);
}

// ---- The trunk ---------------------------------------------------------------------------------

// The highest point, reckoning less for one that is to a side or behind, as a horn or a wing is.
static int find_crown(const search *s) {
  int crown = 0;
  float best = -INFINITY;
  for (int i = 0; i < s->count; i++) {
    vec3s at = glms_vec3_sub(s->usual[i], s->middle);
    float score = fminf(s->usual[i].z, s->rest[i].z) - 1.5F * fabsf(at.y) + fminf(at.x, at.x / 4);
    if (!shows(s, i) || score <= best) continue;
    best = score;
    crown = i;
  }
  return crown;
}

// The trunk and the legs are the points with a way down to a foot that never climbs above them, and
// a way up to the crown that never dips below them. All else grows from those.
static void find_attachments(const search *s) {
  anatomy *found = s->found;
  float *from_feet = surface_flood_levels(&found->graph, &(point_set){found->feet, 2}, 1);
  float *from_crown = surface_flood_levels(&found->graph, &(point_set){&found->crown, 1}, -1);
  bool *pinned = allocate((size_t)s->count, sizeof *pinned);
  found->attached_at = allocate((size_t)s->count, sizeof *found->attached_at);
  for (int i = 0; i < s->count; i++) {
    pinned[i] = (from_feet[i] == s->rest[i].z && from_crown[i] == s->rest[i].z) ||
                i == found->crown || i == found->feet[0] || i == found->feet[1];
    found->attached_at[i] = from_feet[i] + from_crown[i] - s->rest[i].z;
    if (pinned[i]) found->attached_at[i] = s->rest[i].z;
  }
  surface_diffuse(&found->graph, pinned, found->attached_at);
  free(pinned);
  free(from_crown);
  free(from_feet);
}

// The least height at which the feet are connected.
static float find_crotch(const search *s) {
  float *levels = surface_flood_levels(&s->found->graph, &(point_set){s->found->feet, 1}, 1);
  float crotch = levels[s->found->feet[1]];
  free(levels);
  return crotch;
}

// ---- Hands -------------------------------------------------------------------------------------

static bool grows_from_top(const search *s, int point) {
  const anatomy *found = s->found;
  float lowest = fmaxf(found->crotch + 0.05F * found->height, found->sole + 0.25F * found->height);
  return shows(s, point) && found->attached_at[point] > lowest;
}

// The point that stays nearest to the weapon, or -1 if none stays near it.
static int find_gun_hand(const search *s, const welded_mesh *weapon) {
  enum { STEP = 6, SAMPLES = (CLASSIC_FLIP - CLASSIC_RUN) / STEP + 2 };
  float least = SAMPLES * grip_reach * s->found->height;
  int hand = -1;
  for (int i = 0; i < s->count; i++) {
    float sum = 0;
    for (int sample = 0; sample < SAMPLES && sum < least; sample++) {
      int pose = CLASSIC_RUN + (sample - 1) * STEP;
      vec3s at = welded_pose(s->found->body, pose)[i];
      const vec3s *held = welded_pose(weapon, pose);
      float gap2 = INFINITY;
      for (int k = 0; k < weapon->point_count; k++) {
        gap2 = glm_min(gap2, glms_vec3_distance2(at, held[k]));
      }
      sum += sqrtf(gap2);
    }
    if (sum >= least || !grows_from_top(s, i)) continue;
    least = sum;
    hand = i;
  }
  return hand;
}

// The point on one side that gets furthest ahead of the crown, among those that move against it.
static int find_free_hand(const search *s, float side) {
  const anatomy *found = s->found;
  int hand = -1;
  float furthest = 0;
  for (int i = 0; i < s->count; i++) {
    if (!grows_from_top(s, i) || side * (s->usual[i].y - s->middle.y) <= 0) continue;
    float ahead = 0, nearest = INFINITY, farthest = 0;
    for (int pose = CLASSIC_STAND; pose < CLASSIC_CROUCH; pose++) {
      const vec3s *points = welded_pose(found->body, pose);
      float distance = glms_vec3_distance(points[i], points[found->crown]);
      nearest = glm_min(nearest, distance);
      farthest = glm_max(farthest, distance);
      ahead = glm_max(ahead, points[i].x - points[found->crown].x);
    }
    float reach = ahead + farthest - nearest;
    if (farthest - nearest < least_gesture * found->height || reach <= furthest) continue;
    furthest = reach;
    hand = i;
  }
  return hand;
}

static void find_hands(const search *s, const welded_mesh *weapon) {
  anatomy *found = s->found;
  int holder = weapon ? find_gun_hand(s, weapon) : -1;
  float side = holder >= 0 && s->usual[holder].y > s->middle.y ? 1 : -1;
  found->hands[0] = holder >= 0 ? holder : find_free_hand(s, side);
  found->hands[1] = find_free_hand(s, -side);
  found->shoulder = glm_lerp(found->crotch, found->sole + found->height, 0.7F);
  for (int i = 0; i < 2; i++) {
    if (found->hands[i] >= 0)
      found->shoulder = fminf(found->shoulder, found->attached_at[found->hands[i]]);
  }
}

static bool find_all(search *s, const welded_mesh *weapon) {
  anatomy *found = s->found;
  measure(s);
  if (!(found->height > 0)) return false;
  found->graph = surface_build(found->body, contact_reach * found->height);
  find_feet(s);
  found->crown = find_crown(s);
  found->height = s->rest[found->crown].z - found->sole;
  if (!(found->height > 0)) return false;
  found->crotch = fminf(find_crotch(s), found->sole + 0.75F * found->height);
  find_attachments(s);
  find_hands(s, weapon);
  return true;
}

bool landmarks_find(anatomy *self, const welded_mesh *weapon) {
  size_t count = (size_t)self->body->point_count;
  search s = {.found = self,
              .rest = welded_pose(self->body, CLASSIC_STAND),
              .count = self->body->point_count,
              .areas = allocate(count, sizeof(float)),
              .usual = allocate(count, sizeof(vec3s))};
  bool found = find_all(&s, weapon);
  free(s.areas);
  free(s.usual);
  return found;
}
