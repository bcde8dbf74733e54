#include "split/cut/waist_cost.h"

#include "base/memory.h"
#include "split/bend/waist_fit.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// What costs 1. A length is a share of the height, and an area is a share of the surface.
static const float long_stretch = 0.15F, wide_stretch = 0.06F, stray_limb = 0.02F;
static const float gun_on_legs = 3;
static const float wide_offset = 0.07F; // twice this costs 1
static const float least_top = 0.33F, missing_top = 0.05F;

// An edge is stretched if it has grown by this factor and this share of the height.
static const float stretch_factor = 1.5F, least_gain = 0.02F;

static float surface_area(const welded_mesh *body) {
  float area = FLT_MIN;
  for (int t = 0; t < body->triangle_count; t++) area += welded_area(body, t);
  return area;
}

// What a stretched edge has gained on the longest that the artist made it, or 0.
static float gain_of(const anatomy *biped, const bent_pose *fitted, int a, int b) {
  float length = glms_vec3_distance(fitted->points[a], fitted->points[b]);
  float longest = welded_span(biped->body, a, b, length / stretch_factor);
  float gain = (length - longest) / biped->height;
  return longest < length / stretch_factor && gain > least_gain ? gain : 0;
}

// Of the legs or the top, once the waist has its standing shape.
static float stretch_cost(const anatomy *biped, int pose, bool of_legs) {
  const welded_mesh *body = biped->body;
  bent_pose fitted = bent_pose_of(body, pose);
  waist_fit(biped, &fitted);
  float longest = 0, area = 0;
  for (int t = 0; t < body->triangle_count; t++) {
    float gain = 0;
    for (int k = 0; k < 3 && biped->waist.below[t] == of_legs; k++) {
      gain = fmaxf(
          gain, gain_of(biped, &fitted, welded_corner(body, t, k), welded_corner(body, t, k + 1)));
    }
    if (gain > 0) area += welded_area(body, t);
    longest = fmaxf(longest, gain);
  }
  bent_pose_free(&fitted);
  return fmaxf(longest / long_stretch, area / surface_area(body) / wide_stretch);
}

static float worst_stretch_cost(const anatomy *biped) {
  static const int leg_poses[] = {CLASSIC_RUN,    CLASSIC_RUN + 2,     CLASSIC_RUN + 4,
                                  CLASSIC_CROUCH, CLASSIC_CROUCH_WALK, CLASSIC_CROUCH_WALK + 3};
  static const int top_poses[] = {CLASSIC_ATTACK, CLASSIC_ATTACK + 2, CLASSIC_CROUCH_ATTACK,
                                  CLASSIC_CROUCH_ATTACK + 2};
  float worst = 0;
  for (int i = 0; i < COUNT_OF(leg_poses); i++)
    worst = fmaxf(worst, stretch_cost(biped, leg_poses[i], true));
  for (int i = 0; i < COUNT_OF(top_poses); i++)
    worst = fmaxf(worst, stretch_cost(biped, top_poses[i], false));
  return worst;
}

// For each point: whether a way leads from it to the crown without touching the legs.
static bool *find_with_head(const anatomy *biped) {
  bool *in_top = allocate((size_t)biped->body->point_count, sizeof *in_top);
  for (int i = 0; i < biped->body->point_count; i++) in_top[i] = !biped->in_part[BODY_LEGS][i];
  bool *with_head = surface_flood(&biped->graph, biped->crown, in_top);
  free(in_top);
  return with_head;
}

// An arm that is cut off at the shoulder counts as partly astray, since the chest is on the legs.
static float limb_cost(const anatomy *biped, const bool *with_head) {
  const welded_mesh *body = biped->body;
  float whole = surface_area(body), top = 0, stray = 0;
  for (int i = 0; i < 3 * body->triangle_count; i++) {
    int point = welded_corner(body, i / 3, i);
    point_role role = biped->roles[point];
    bool is_below = biped->waist.below[i / 3];
    float area = welded_area(body, i / 3) / 3 / whole;
    if (!is_below) top += area;
    if (role == (is_below ? ROLE_HAND : ROLE_FOOT)) stray += area;
    if (role >= ROLE_HAND && !is_below && !with_head[point]) stray += area / 4;
  }
  return sqrtf(stray / stray_limb) + fmaxf(least_top - top, 0) / missing_top;
}

// One point of the grip is enough to carry the gun.
static float gun_cost(const anatomy *biped, const bool *with_head) {
  float least = INFINITY;
  for (int i = 0; i < biped->body->point_count; i++) {
    if (biped->roles[i] != ROLE_GRIP) continue;
    if (with_head[i]) return 0;
    least = fminf(least, biped->in_part[BODY_LEGS][i] ? gun_on_legs : gun_on_legs / 2);
  }
  return isfinite(least) ? least : 0;
}

// Legs that are to one side of the rest have left one of their number on the top. A player may
// stand sideways, but it runs straight.
static float lopsided_cost(const anatomy *biped) {
  const welded_mesh *body = biped->body;
  float moments[2] = {0}, areas[2] = {FLT_MIN, FLT_MIN}; // of the top and the legs
  for (int i = 0; i < 3 * body->triangle_count; i++) {
    float area = welded_area(body, i / 3);
    bool is_below = biped->waist.below[i / 3];
    int point = welded_corner(body, i / 3, i);
    moments[is_below] +=
        area *
        (welded_pose(body, CLASSIC_RUN)[point].y + welded_pose(body, CLASSIC_RUN + 3)[point].y) / 2;
    areas[is_below] += area;
  }
  float offset = fabsf(moments[0] / areas[0] - moments[1] / areas[1]) / biped->height;
  return fmaxf(offset / wide_offset - 1, 0);
}

static float misplacement_cost(const anatomy *biped) {
  bool *with_head = find_with_head(biped);
  float cost = limb_cost(biped, with_head) + gun_cost(biped, with_head);
  free(with_head);
  return cost + lopsided_cost(biped);
}

float waist_cost(const anatomy *biped) {
  return worst_stretch_cost(biped) + misplacement_cost(biped);
}
