#include "bake/rig/limb_bones.h"

#include "bake/limbs.h"
#include "bake/rig/hints.h"

#include <math.h>

enum { MOST_LINKS = 24 };

// The joints from a branch's top to its far end. `points` has their origins, and then the far end.
typedef struct chain {
  const build *body;
  const limb_search *search;
  int joints[MOST_LINKS];
  vec3s points[MOST_LINKS + 1];
  int count;
} chain;

static float squared(float value) {
  return value * value;
}

// The child that leads farthest from a joint, or NO_NODE.
static int next_joint(const build *body, int joint) {
  int next = NO_NODE;
  float farthest = -1;
  for (int i = joint + 1; i < body->file->node_count; i++) {
    const build_node *child = &body->nodes[i];
    if (body->file->nodes[i].parent != joint || !child->is_joint) continue;
    float far = glms_vec3_distance(body->nodes[joint].origin, child->origin) + child->reach;
    if (child->all.area == 0) far *= 0.5F;
    if (child->hints & HINT_EXTRA) far *= 0.5F;
    if (far <= farthest) continue;
    next = i;
    farthest = far;
  }
  return next;
}

// The speck under a joint that is farthest from a point.
static vec3s far_end(const build *body, int joint, vec3s from) {
  vec3s end = body->nodes[joint].origin;
  for (int i = 0; i < body->speck_count; i++) {
    const speck *next = &body->specks[i];
    if (glms_vec3_distance2(from, next->at) > glms_vec3_distance2(from, end) &&
        node_hangs_from(body->file, next->joint, joint))
      end = next->at;
  }
  return end;
}

// A foot that is an animator's IK target hangs from the root, and lies under the end of its shin.
static int loose_foot(const build *body, int top, int shin) {
  const bulk *leg = &body->nodes[top].all;
  vec3s ankle = body->nodes[shin].all.centre;
  ankle.z = leg->low.z;
  int foot = NO_NODE;
  float nearest = 0.5F * body->nodes[top].reach;
  for (int i = 0; i < body->file->node_count; i++) {
    const build_node *node = &body->nodes[i];
    // With no mesh, only its name tells a foot from a control.
    if (!body->has_mesh && (node->hints & (HINT_END | HINT_EXTRA)) != HINT_END) continue;
    if (!node->is_joint || node->own.area == 0 || node_hangs_from(body->file, i, top)) continue;
    if (node->all.low.z >= leg->low.z || node->all.high.z > leg->centre.z) continue;
    if (foot != NO_NODE && node_hangs_from(body->file, i, foot)) continue;
    float far = glms_vec3_distance(node->origin, ankle);
    if (far >= nearest) continue;
    foot = i;
    nearest = far;
  }
  return foot;
}

static void add_links(chain *self, int joint) {
  const build *body = self->body;
  for (; joint != NO_NODE && self->count < MOST_LINKS; joint = next_joint(body, joint)) {
    if (self->count > 0 && body->nodes[joint].all.area == 0) break;
    self->joints[self->count] = joint;
    self->points[self->count++] = body->nodes[joint].origin;
  }
}

static chain follow_branch(const build *body, const limb_search *search) {
  chain self = {.body = body, .search = search};
  add_links(&self, search->top);
  int foot = search->is_leg ? loose_foot(body, search->top, self.joints[self.count - 1]) : NO_NODE;
  // An exporter may mark the shin's end with a node, which the foot stands in for.
  if (foot != NO_NODE && self.count > 1 && body->nodes[self.joints[self.count - 1]].reach == 0)
    self.count--;
  add_links(&self, foot);
  int last = self.joints[self.count - 1];
  self.points[self.count] = far_end(body, last, self.points[self.count > 1 ? self.count - 2 : 0]);
  return self;
}

// The cost of taking several links for one bone: little if they lie in line, as twist bones do.
static float cost_of_joining(const chain *self, int from, int to) {
  float along = 0;
  for (int i = from; i < to; i++) along += glms_vec3_distance(self->points[i], self->points[i + 1]);
  float straight = glms_vec3_distance(self->points[from], self->points[to]);
  if (straight < 0.02F * self->body->height) return INFINITY;
  return 0.4F * (float)(to - from - 1) + 40 * (along / straight - 1) * (float)(to < self->count);
}

static float cost_of_name(const chain *self, int link, unsigned wanted) {
  unsigned hints = self->body->nodes[self->joints[link]].hints;
  if (hints & HINT_EXTRA) return 2;
  if (hints & wanted) return -2;
  return hints & (HINT_UPPER | HINT_LOWER | HINT_END) ? 2 : 0;
}

// What comes before a limb is short, and a shoulder is about as far out as a hip, or farther.
static float cost_of_start(const chain *self, int upper, float length) {
  const limb_search *search = self->search;
  float before = glms_vec3_distance(self->points[0], self->points[upper]) / length;
  float cost = cost_of_name(self, upper, HINT_UPPER);
  if (search->is_leg) return cost + squared(before / 0.25F);
  vec3s half = glms_vec3_scale(glms_vec3_sub(search->hips[0], search->hips[1]), 0.5F);
  vec3s out = glms_vec3_sub(self->points[upper], glms_vec3_add(search->hips[1], half));
  float width = fabsf(glms_vec3_dot(out, half)) / fmaxf(glms_vec3_norm2(half), 1e-12F);
  return cost + squared(before / 0.4F) + squared(fmaxf(0, 0.9F - width) / 0.3F);
}

// An ankle is near the floor. A hand is about a third as long as its arm, unless a sword is part of
// it.
static float cost_of_end(const chain *self, int end, float length) {
  if (end == self->count) return 4;
  float cost = cost_of_name(self, end, HINT_END);
  float above = self->points[end].z - self->body->nodes[self->joints[end]].all.low.z;
  if (self->search->is_leg) return cost + squared((above / length - 0.12F) / 0.25F);
  float beyond = glms_vec3_distance(self->points[end], self->points[self->count]);
  return cost + fminf(3.5F, squared((beyond / length - 0.3F) / 0.3F));
}

// The cost of taking three links for a limb's joints. `lower` is `upper` in a limb of one bone,
// and `end` is past the last link if there is no hand or foot.
static float cost_of_limb(const chain *self, int upper, int lower, int end) {
  float first = glms_vec3_distance(self->points[upper], self->points[lower]);
  float second = glms_vec3_distance(self->points[lower], self->points[end]);
  float cost = cost_of_joining(self, lower, end) + cost_of_start(self, upper, first + second) +
               cost_of_end(self, end, first + second);
  if (lower == upper) return cost + 8;
  return cost + cost_of_joining(self, upper, lower) + cost_of_name(self, lower, HINT_LOWER) +
         squared(logf(first / second) / 0.45F);
}

// Whether a joint is one finger of several that hang straight from the forearm.
static bool is_finger(const build *body, int joint) {
  int parent = body->file->nodes[joint].parent;
  const build_node *node = &body->nodes[joint];
  if (parent == NO_NODE || !body->has_mesh) return false;
  vec3s along = glms_vec3_sub(node->origin, body->nodes[parent].origin);
  float others = 0;
  for (int i = parent + 1; i < body->file->node_count; i++) {
    const bulk *other = &body->nodes[i].all;
    if (i != joint && body->file->nodes[i].parent == parent &&
        glms_vec3_dot(glms_vec3_sub(other->centre, node->origin), along) > 0)
      others += other->area;
  }
  return others > 0.7F * node->all.area && !(node->hints & HINT_END);
}

rig_limb find_limb_bones(const build *body, const limb_search *search) {
  chain links = follow_branch(body, search);
  rig_limb limb = {.upper = search->top, .lower = NO_NODE, .end = NO_NODE};
  float least = INFINITY;
  for (int upper = 0; upper < (search->top_is_upper ? 1 : links.count); upper++) {
    for (int lower = upper; lower < links.count; lower++) {
      for (int end = lower + 1; end <= links.count; end++) {
        float cost = cost_of_limb(&links, upper, lower, end);
        if (!(cost < least)) continue;
        least = cost;
        limb.upper = links.joints[upper];
        limb.lower = lower == upper ? NO_NODE : links.joints[lower];
        limb.end = end == links.count ? NO_NODE : links.joints[end];
      }
    }
  }
  if (!search->is_leg && limb.end != NO_NODE && is_finger(body, limb.end)) limb.end = NO_NODE;
  return limb;
}

// The part of a limb's last bone that lies within `depth` of its farthest along a direction.
static bulk last_slice(const build *body, int last, vec3s direction, float depth) {
  bulk slice = {0};
  float farthest = -INFINITY;
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < body->speck_count; i++) {
      const speck *next = &body->specks[i];
      if (!node_hangs_from(body->file, next->joint, last)) continue;
      float far = glms_vec3_dot(next->at, direction);
      farthest = fmaxf(farthest, far);
      if (pass == 1 && far >= farthest - depth) bulk_add(&slice, next->at, next->area);
    }
  }
  return slice;
}

vec3s find_grip(const build *body, const rig_limb *arm) {
  const build_node *last = &body->nodes[limb_last(arm)];
  if (last->reach == 0) {
    vec3s before = body->nodes[arm->lower == NO_NODE ? arm->upper : arm->lower].origin;
    return glms_vec3_lerp(before, last->origin, 1.3F);
  }
  if (arm->end != NO_NODE) return last->all.centre;
  vec3s along = glms_vec3_normalize(glms_vec3_sub(last->all.centre, last->origin));
  bulk fist = last_slice(body, limb_last(arm), along, 0.35F * last->reach);
  return glms_vec3_center(fist.low, fist.high);
}

vec3s find_sole(const build *body, const rig_limb *leg) {
  const build_node *last = &body->nodes[limb_last(leg)];
  if (last->all.area == 0) return last->origin;
  bulk sole = last_slice(body, limb_last(leg), (vec3s){{0, 0, -1}}, 0.03F * body->height);
  vec3s middle = glms_vec3_center(sole.low, sole.high);
  middle.z = sole.low.z;
  // With no mesh, the floor is the file's own if the foot's joints are just above that.
  float floor = body->file->placement.m32;
  if (!body->has_mesh && middle.z > floor && middle.z < floor + 0.1F * body->height)
    middle.z = floor;
  return middle;
}
