#include "bake/rig/pairs.h"

#include "bake/rig/hints.h"
#include "bake/rig/limbs.h"

#include <math.h>

// Rates one of a pair of branches, given the legs if they are known.
typedef float branch_rating(const build *body, const branch_pair *legs, int top, int twin);

static float ratio(float a, float b) {
  return a > 0 && b > 0 ? fminf(a, b) / fmaxf(a, b) : 0;
}

// 1 for no difference, and a half for one of `half`.
static float closeness(float difference, float half) {
  return 1 / (1 + difference * difference / (half * half));
}

static float likeness(const build *body, const build_node *a, const build_node *b) {
  return sqrtf(ratio(a->all.area, b->all.area)) * ratio(a->reach, b->reach) *
         closeness(a->origin.z - b->origin.z, 0.1F * body->height);
}

static float name_factor(const build_node *top, unsigned wanted, unsigned unwanted) {
  if (top->hints & HINT_EXTRA) return 0.1F;
  if (top->all_hints & wanted) return 3;
  return top->all_hints & unwanted ? 0.3F : 1;
}

static bool is_branch(const build *body, int node) {
  return body->nodes[node].is_joint && body->nodes[node].reach > 0.04F * body->height;
}

static branch_pair best_pair(const build *body, const branch_pair *legs, branch_rating *rate) {
  const gltf *file = body->file;
  branch_pair best = {{NO_NODE, NO_NODE}, 0};
  for (int a = 0; a < file->node_count; a++) {
    if (!is_branch(body, a)) continue;
    for (int b = a + 1; b < file->node_count; b++) {
      if (file->nodes[a].parent != file->nodes[b].parent || !is_branch(body, b)) continue;
      float alike = likeness(body, &body->nodes[a], &body->nodes[b]);
      if (alike < 0.25F) continue;
      float score = alike * sqrtf(rate(body, legs, a, b) * rate(body, legs, b, a));
      if (score > best.score) best = (branch_pair){{a, b}, score};
    }
  }
  return best;
}

// How far above the floor a branch ends, as a share of the height.
static float clearance(const build *body, int top) {
  return (body->nodes[top].all.low.z - body->whole.low.z) / body->height;
}

// The level vector from one branch's middle to another's.
static vec3s level_gap(const build *body, int from, int to) {
  vec3s gap = glms_vec3_sub(body->nodes[to].all.centre, body->nodes[from].all.centre);
  gap.z = 0;
  return gap;
}

// A leg is tall and stout, and ends near the floor. Its foot may be a branch of its own.
static float rate_leg(const build *body, const branch_pair *legs, int top, int twin) {
  (void)legs;
  const build_node *node = &body->nodes[top];
  float tall = (fmaxf(node->all.high.z, node->origin.z) - node->all.low.z) / body->height;
  float apart = glms_vec3_norm(level_gap(body, top, twin)) / body->height;
  if (clearance(body, top) > 0.25F || tall < 0.05F || apart < 0.02F) return 0;
  return tall * powf(node->all.area / body->whole.area, 0.25F) *
         closeness(clearance(body, top), 0.1F) * name_factor(node, HINT_LEG, HINT_ARM);
}

branch_pair find_legs(const build *body) {
  return best_pair(body, NULL, rate_leg);
}

// Where a point is from the middle of the legs: x before or behind, and y toward the first leg.
static vec2s from_legs(const build *body, const branch_pair *legs, vec3s point) {
  vec3s gap = level_gap(body, legs->tops[1], legs->tops[0]);
  vec3s side = glms_vec3_normalize(gap);
  vec3s middle =
      glms_vec3_center(body->nodes[legs->tops[0]].origin, body->nodes[legs->tops[1]].origin);
  point = glms_vec3_divs(glms_vec3_sub(point, middle), body->height);
  return (vec2s){{glms_vec3_cross(side, point).z, glms_vec3_dot(side, point)}};
}

static bool shares_bones(const build *body, const branch_pair *legs, int top) {
  for (int i = 0; i < 2; i++) {
    if (node_hangs_from(body->file, top, legs->tops[i])) return true;
    if (node_hangs_from(body->file, legs->tops[i], top)) return true;
  }
  return false;
}

// An arm starts between the hips and the crown, where a skirt and ears do not, and in the body's
// plane, where wings do not. It lies out to one side, and is about 0.4 of the height long.
static float rate_arm(const build *body, const branch_pair *legs, int top, int twin) {
  const build_node *node = &body->nodes[top];
  vec2s middle = from_legs(body, legs, node->all.centre);
  float other = from_legs(body, legs, body->nodes[twin].all.centre).y;
  // A body that rests turned, with a gun in both hands, may have them to one side.
  bool is_apart = node->all_hints & HINT_ARM ? fabsf(middle.y - other) > 0.06F
                                             : fabsf(middle.y) > 0.03F && middle.y * other < 0;
  if (shares_bones(body, legs, top) || !is_apart) return 0;

  float hips = body->nodes[legs->tops[0]].origin.z;
  float rise = (node->origin.z - hips) / fmaxf(body->whole.high.z - hips, 0.1F * body->height);
  float length = node->reach / body->height;
  float place = glm_smoothstep(0, 0.15F, rise) * closeness(fmaxf(0, rise - 0.7F), 0.15F) *
                closeness(from_legs(body, legs, node->origin).x, 0.07F) * closeness(middle.x, 0.2F);
  return place * fminf(length, 0.35F) * closeness(fmaxf(0, length - 0.55F), 0.15F) *
         name_factor(node, HINT_ARM, HINT_LEG);
}

branch_pair find_arms(const build *body, const branch_pair *legs) {
  return best_pair(body, legs, rate_arm);
}

static float rate_other_leg(const build *body, const branch_pair *legs, int top, int twin) {
  const build_node *node = &body->nodes[top];
  const build_node *leg = &body->nodes[legs->tops[0]];
  float away = fabsf(from_legs(body, legs, node->origin).x) * body->height;
  if (shares_bones(body, legs, top) || clearance(body, top) > 0.06F) return 0;
  if (away < 0.6F * leg->reach || ratio(node->reach, leg->reach) < 0.6F) return 0;
  return node->hints & HINT_EXTRA ? 0 : rate_leg(body, legs, top, twin);
}

// How many branches are of a leg's size, wherever they point.
static int count_copies(const build *body, int top) {
  const build_node *leg = &body->nodes[top];
  int count = 0;
  for (int i = 0; body->has_mesh && i < body->file->node_count; i++) {
    const build_node *node = &body->nodes[i];
    count += body->file->nodes[i].parent == body->file->nodes[top].parent &&
             ratio(node->reach, leg->reach) > 0.8F && ratio(node->all.area, leg->all.area) > 0.8F;
  }
  return count;
}

bool has_more_legs(const build *body, const branch_pair *legs) {
  if (count_copies(body, legs->tops[0]) >= 6) return true;
  // One that lies down has its arms on the floor too, but it does not stand on them.
  const build_node *leg = &body->nodes[legs->tops[0]];
  return leg->origin.z - leg->all.centre.z > 0.2F * leg->reach &&
         best_pair(body, legs, rate_other_leg).score > 0;
}
