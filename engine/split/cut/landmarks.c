#include "split/cut/landmarks.h"

#include "base/memory.h"
#include "split/cut/roles.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float contact_reach = 0.05F, foot_height = 0.1F, least_stride = 0.04F;
static const float usual_crotch = 0.45F, highest_crotch = 0.6F, least_gap = 0.2F,
                   crotch_depth = 0.12F;
static const float trunk_radius = 0.15F, least_gesture = 0.08F, grip_reach = 0.25F;
static const float most_lift = 0.15F, hand_length = 0.2F, armpit_depth = 0.05F;
static const float lowest_arm = 0.25F, lowest_raised_arm = 0.2F;

static const float leg_per_swing = 1.7F; // for a leg that swings 55 degrees each way

typedef struct search {
  anatomy *found;
  const vec3s *rest;
  int count;    // of points
  float *areas; // for each point: its share of the triangles round it
  vec3s *usual; // for each point: its mean place while the player is upright
  bool *grips;  // for each point: whether it carries the weapon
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

// A short player's hand may hang as low as its feet. The fingers move against the gun.
static bool is_by_grip(const search *s, int point) {
  float reach = hand_length * s->found->height;
  for (int i = 0; i < s->count; i++) {
    if (s->grips[i] && welded_span(s->found->body, point, i, reach) < reach) return true;
  }
  return false;
}

// The points that are near the ground, and rise by less than a limit as the player fires or waves.
// With no limit on firing, they may be by the grip.
static point_set find_low_points(const search *s, float firing_lift, float waving_lift) {
  const anatomy *found = s->found;
  point_set low = {0};
  for (int i = 0; i < s->count; i++) {
    if (!shows(s, i) || s->rest[i].z > found->sole + foot_height * found->height) continue;
    float firing = mean_place(found->body, i, CLASSIC_ATTACK, CLASSIC_PAIN1).z;
    float waving = mean_place(found->body, i, CLASSIC_WAVE, CLASSIC_CROUCH).z;
    float z = s->rest[i].z;
    if (isfinite(firing_lift) && is_by_grip(s, i)) continue;
    if (firing - z < firing_lift && waving - z < waving_lift) point_set_add(&low, i);
  }
  return low;
}

// With no stride to go by, one foot is the low point that is most nearly under the body. The other
// is parted from it furthest up, short of where an arm or a cape would join.
static void find_standing_feet(const search *s, const point_set *low) {
  anatomy *found = s->found;
  float least = INFINITY;
  for (int i = 0; i < low->count; i++) {
    vec3s at = glms_vec3_sub(s->rest[low->points[i]], s->middle);
    float cost = at.z + hypotf(at.x, at.y) / 2;
    if (cost < least) found->feet[0] = found->feet[1] = low->points[i];
    least = fminf(least, cost);
  }
  float *joins_at = surface_flood_levels(&found->graph, &(point_set){found->feet, 1}, 1);
  float most = -INFINITY;
  for (int i = 0; i < low->count; i++) {
    int point = low->points[i];
    float score = joins_at[point] - s->rest[point].z;
    if (joins_at[point] > found->sole + highest_crotch * found->height || score <= most) continue;
    most = score;
    found->feet[1] = point;
  }
  free(joins_at);
}

// The two low points that swing against each other most. A hem or a staff is as low as a foot.
// Frees `low`.
static void find_feet_among(const search *s, point_set low) {
  anatomy *found = s->found;
  if (low.count == 0) low = find_low_points(s, INFINITY, INFINITY);
  find_standing_feet(s, &low);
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

// A staff is lifted to wave, but a player with no arms waves a foot.
static void find_feet(const search *s) {
  float lift = most_lift * s->found->height;
  find_feet_among(s, find_low_points(s, lift, lift));
  if (!s->found->strides) find_feet_among(s, find_low_points(s, lift, INFINITY));
}

// ---- The trunk ---------------------------------------------------------------------------------

// The highest point, reckoning less for one that is to a side or behind, as a horn or a pack is.
static int find_crown(const search *s) {
  int crown = 0;
  float best = -INFINITY;
  for (int i = 0; i < s->count; i++) {
    vec3s at = glms_vec3_sub(s->usual[i], s->middle);
    float aside = 2 * fabsf(at.y), ahead = fminf(2 * at.x, at.x / 4);
    float score = fminf(s->usual[i].z, s->rest[i].z) - aside + ahead;
    if (!shows(s, i) || score <= best) continue;
    best = score;
    crown = i;
  }
  return crown;
}

// The least height at which a triangle lies across the middle of the legs.
static float find_top_of_gap(const search *s) {
  const anatomy *found = s->found;
  float middle = (s->rest[found->feet[0]].y + s->rest[found->feet[1]].y) / 2, top = INFINITY;
  for (int i = 0; i < 3 * found->body->triangle_count; i++) {
    vec3s a = s->rest[welded_corner(found->body, i / 3, i)];
    vec3s b = s->rest[welded_corner(found->body, i / 3, i + 1)];
    if ((a.y > middle) != (b.y > middle)) top = fminf(top, fmaxf(a.z, b.z));
  }
  return top;
}

// The least height at which the feet are connected. Loose legs may be bridged far too high, so the
// gap between the legs has to agree, unless they stand too close to leave one.
static float find_crotch(const search *s) {
  anatomy *found = s->found;
  float *joins_at = surface_flood_levels(&found->graph, &(point_set){found->feet, 1}, 1);
  float joint = (joins_at[found->feet[1]] - found->sole) / found->height;
  free(joins_at);
  float gap = (find_top_of_gap(s) - found->sole) / found->height;
  float share = joint;
  if (joint > highest_crotch)
    share = gap > least_gap ? fminf(gap, 0.75F) : usual_crotch;
  else if (gap > least_gap)
    share = fminf(joint, gap + crotch_depth);
  return found->sole + share * found->height;
}

// The crotch is only sure if the legs are one piece. Loose ones are at least long enough to stride.
static float find_fork(const search *s) {
  const anatomy *found = s->found;
  const int *piece_of = found->graph.piece_of;
  if (found->strides && piece_of[found->feet[0]] == piece_of[found->feet[1]]) return found->crotch;
  float swing =
      found->strides ? sqrtf(counter_swing(found->body, found->feet[0], found->feet[1])) : 0;
  return fminf(found->crotch, fmaxf(find_top_of_gap(s), found->sole + leg_per_swing * swing));
}

// Whether a point is over the legs, and not out behind them like a raised tail.
static bool is_over_legs(const search *s, int point) {
  vec3s at = glms_vec3_sub(s->usual[point], s->middle);
  float radius = trunk_radius * s->found->height;
  return fabsf(at.y) < radius && at.x > -radius;
}

// The trunk and the legs are the points with a way down to a foot that never climbs above them, and
// either a way up to the crown that never dips below them, or a place over the legs. All else grows
// from those.
static void find_attachments(const search *s) {
  anatomy *found = s->found;
  float *from_feet = surface_flood_levels(&found->graph, &(point_set){found->feet, 2}, 1);
  float *from_crown = surface_flood_levels(&found->graph, &(point_set){&found->crown, 1}, -1);
  bool *pinned = allocate((size_t)s->count, sizeof *pinned);
  found->attached_at = allocate((size_t)s->count, sizeof *found->attached_at);
  for (int i = 0; i < s->count; i++) {
    float z = s->rest[i].z;
    pinned[i] = from_feet[i] == z && (from_crown[i] == z || is_over_legs(s, i));
    found->attached_at[i] = pinned[i] ? z : from_feet[i] + from_crown[i] - z;
  }
  pinned[found->crown] = pinned[found->feet[0]] = pinned[found->feet[1]] = true;
  surface_diffuse(&found->graph, pinned, found->attached_at);
  free(pinned);
  free(from_crown);
  free(from_feet);
}

// ---- Hands -------------------------------------------------------------------------------------

static int find_hips(const search *s) {
  const anatomy *found = s->found;
  int hips = 0;
  float least = INFINITY;
  for (int i = 0; i < s->count; i++) {
    float cost = fabsf(s->rest[i].z - found->crotch) +
                 fabsf(found->attached_at[i] - found->crotch) +
                 hypotf(s->usual[i].x - s->middle.x, s->usual[i].y - s->middle.y);
    if (cost < least) hips = i;
    least = fminf(least, cost);
  }
  return hips;
}

// By how much the distance between two points changes while the player is upright.
static float play_between(const welded_mesh *body, int a, int b) {
  float nearest = INFINITY, farthest = 0;
  for (int pose = CLASSIC_STAND; pose < CLASSIC_CROUCH; pose++) {
    float distance = glms_vec3_distance(welded_pose(body, pose)[a], welded_pose(body, pose)[b]);
    nearest = glm_min(nearest, distance);
    farthest = glm_max(farthest, distance);
  }
  return farthest - nearest;
}

// For each point that is not on a leg: how freely it moves against the crown and the hips both, as
// neither a belly nor a hat does. It is 0 for the rest. One that is known by its role to be a hand
// gets more, and may grow from lower down.
static float *measure_freedom(const search *s) {
  const anatomy *found = s->found;
  float lowest =
      fmaxf(found->crotch + armpit_depth * found->height, found->sole + lowest_arm * found->height);
  float lowest_sure = fmaxf(found->fork + armpit_depth * found->height,
                            found->sole + lowest_raised_arm * found->height);
  float *freedom = allocate((size_t)s->count, sizeof *freedom);
  int hips = find_hips(s);
  for (int i = 0; i < s->count; i++) {
    bool is_hand = found->roles[i] >= ROLE_HAND;
    if (!shows(s, i) || found->attached_at[i] <= (is_hand ? lowest_sure : lowest)) continue;
    freedom[i] =
        fminf(play_between(found->body, i, found->crown), play_between(found->body, i, hips));
    if (is_hand) freedom[i] += least_gesture * found->height;
  }
  return freedom;
}

static float mean_gap(const welded_mesh *body, int point, const welded_mesh *weapon) {
  static const int poses[] = {CLASSIC_STAND,        CLASSIC_RUN,        CLASSIC_RUN + 3,
                              CLASSIC_ATTACK,       CLASSIC_ATTACK + 2, CLASSIC_LAND,
                              CLASSIC_CROUCH_ATTACK};
  float sum = 0;
  for (int i = 0; i < COUNT_OF(poses); i++) {
    const vec3s *held = welded_pose(weapon, poses[i]);
    vec3s at = welded_pose(body, poses[i])[point];
    float gap2 = INFINITY;
    for (int k = 0; k < weapon->point_count; k++) {
      gap2 = glm_min(gap2, glms_vec3_distance2(at, held[k]));
    }
    sum += sqrtf(gap2);
  }
  return sum / COUNT_OF(poses);
}

// The free point that stays nearest to the weapon, or -1 if none stays near it.
static int find_gun_hand(const search *s, const float *freedom, const welded_mesh *weapon) {
  float least = grip_reach * s->found->height;
  int hand = -1;
  for (int i = 0; i < s->count; i++) {
    if (freedom[i] < least_gesture * s->found->height) continue;
    float gap = mean_gap(s->found->body, i, weapon);
    if (s->grips[i]) gap /= 4; // a wing may brush a staff more closely than the hand does
    if (gap < least) hand = i;
    least = fminf(least, gap);
  }
  return hand;
}

// The freest point on one side, or -1. One that is usually behind, like a cape's, counts for less.
static int find_free_hand(const search *s, const float *freedom, float side) {
  int hand = -1;
  float most = least_gesture * s->found->height;
  for (int i = 0; i < s->count; i++) {
    vec3s at = glms_vec3_sub(s->usual[i], s->middle);
    float score = freedom[i] + fminf(2 * at.x, 0);
    if (side * at.y <= 0 || score <= most) continue;
    most = score;
    hand = i;
  }
  return hand;
}

static void find_hands(const search *s, const welded_mesh *weapon) {
  anatomy *found = s->found;
  float *freedom = measure_freedom(s);
  int holder = weapon ? find_gun_hand(s, freedom, weapon) : -1;
  float side = holder >= 0 && s->usual[holder].y > s->middle.y ? 1 : -1;
  found->hands[0] = holder >= 0 ? holder : find_free_hand(s, freedom, side);
  found->hands[1] = find_free_hand(s, freedom, -side);
  free(freedom);
  found->shoulder = glm_lerp(found->crotch, found->sole + found->height, 0.7F);
  for (int i = 0; i < 2; i++) {
    if (found->hands[i] >= 0)
      found->shoulder = fminf(found->shoulder, found->attached_at[found->hands[i]]);
  }
  if (found->crotch > found->shoulder - armpit_depth * found->height) found->crotch = found->fork;
}

static bool find_all(search *s, const welded_mesh *weapon) {
  anatomy *found = s->found;
  measure(s);
  if (!(found->height > 0)) return false;
  found->graph = surface_build(found->body, contact_reach * found->height);
  s->grips = roles_find_grip(found, weapon);
  find_feet(s);
  found->crown = find_crown(s);
  found->height = s->rest[found->crown].z - found->sole;
  if (!(found->height > 0)) return false;
  found->crotch = find_crotch(s);
  found->fork = find_fork(s);
  roles_find(found, s->grips);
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
  free(s.grips);
  return found;
}
