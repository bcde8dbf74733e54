#include "bake/rig/limb_bones.h"

#include "bake/rig/hints.h"
#include "bake/rig/limbs.h"

#include <math.h>

enum { MOST_LINKS = 24 };

// The joints from a branch's top to its far end. `points` has their origins, and then the far end.
typedef struct chain {
  const build *body;
  const limb_search *search;
  int joints[MOST_LINKS];
  vec3s points[MOST_LINKS + 1];
  bool fans_out[MOST_LINKS]; // into three branches or more
  int count;
} chain;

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

// Whether a branch lies past a limb's end: below a leg, or out from an arm.
static bool lies_beyond(const chain *self, const build_node *node) {
  const build_node *top = &self->body->nodes[self->search->top];
  if (self->search->is_leg)
    return node->all.low.z < top->all.low.z && node->all.high.z < top->all.centre.z;
  return glms_vec3_distance(top->origin, node->all.centre) > 0.8F * top->reach &&
         node->reach < top->reach;
}

// A hand or a foot that is an animator's IK target hangs from elsewhere, and starts near `end`.
static int loose_end(const chain *self, vec3s end) {
  const build *body = self->body;
  int top = self->search->top, found = NO_NODE;
  float nearest = (self->search->is_leg ? 0.5F : 0.25F) * body->nodes[top].reach;
  for (int i = 0; i < body->file->node_count; i++) {
    const build_node *node = &body->nodes[i];
    // With no mesh, only its name tells it from a control.
    if (!body->has_mesh && (node->hints & (HINT_END | HINT_EXTRA)) != HINT_END) continue;
    if (!node->is_joint || node->own.area == 0 || node_hangs_from(body->file, i, top)) continue;
    if (!lies_beyond(self, node) || node_hangs_from(body->file, i, found)) continue;
    float far = glms_vec3_distance(node->origin, end);
    if (far >= nearest) continue;
    found = i;
    nearest = far;
  }
  // What was nearest may be a finger of it.
  while (found != NO_NODE && !self->search->is_leg) {
    int parent = body->file->nodes[found].parent;
    if (parent == NO_NODE || body->nodes[parent].own.area == 0 ||
        !lies_beyond(self, &body->nodes[parent]) || node_hangs_from(body->file, top, parent))
      break;
    found = parent;
  }
  return found;
}

static int count_children(const build *body, int joint) {
  int count = 0;
  for (int i = joint + 1; i < body->file->node_count; i++)
    count += body->file->nodes[i].parent == joint && body->nodes[i].all.area > 0;
  return count;
}

static void add_links(chain *self, int joint) {
  const build *body = self->body;
  for (; joint != NO_NODE && self->count < MOST_LINKS; joint = next_joint(body, joint)) {
    if (self->count > 0 && body->nodes[joint].all.area == 0) break;
    self->joints[self->count] = joint;
    self->fans_out[self->count] = count_children(body, joint) >= 3;
    self->points[self->count++] = body->nodes[joint].origin;
  }
}

static vec3s end_of(const chain *self) {
  vec3s from = self->points[self->count > 1 ? self->count - 2 : 0];
  return far_end(self->body, self->joints[self->count - 1], from);
}

static chain follow_branch(const build *body, const limb_search *search) {
  chain self = {.body = body, .search = search};
  add_links(&self, search->top);
  const build_node *last = &body->nodes[self.joints[self.count - 1]];
  vec3s under = {{last->all.centre.x, last->all.centre.y, last->all.low.z}};
  int loose = loose_end(&self, search->is_leg ? under : end_of(&self));
  // An exporter may mark a bone's end with a node, which the loose one stands in for.
  if (loose != NO_NODE && self.count > 1 && last->reach == 0) self.count--;
  add_links(&self, loose);
  self.points[self.count] = end_of(&self);
  return self;
}

// The cost of taking several links for one bone: little if they lie in line, as twist bones do, and
// much if one has fingers.
static float cost_of_joining(const chain *self, int from, int to) {
  float along = 0;
  for (int i = from; i < to; i++) along += glms_vec3_distance(self->points[i], self->points[i + 1]);
  float straight = glms_vec3_distance(self->points[from], self->points[to]);
  if (straight < 0.02F * self->body->height) return INFINITY;
  float cost = to < self->count ? 40 * (along / straight - 1) : 0;
  for (int i = from + 1; i < to; i++) cost += self->fans_out[i] ? 4 : 0.4F;
  return cost;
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
  if (search->is_leg) return cost + glm_pow2(before / 0.25F);
  vec3s half = glms_vec3_scale(glms_vec3_sub(search->hips[0], search->hips[1]), 0.5F);
  vec3s out = glms_vec3_sub(self->points[upper], glms_vec3_add(search->hips[1], half));
  float width = fabsf(glms_vec3_dot(out, half)) / fmaxf(glms_vec3_norm2(half), 1e-12F);
  return cost + glm_pow2(before / 0.4F) + glm_pow2(fmaxf(0, 0.9F - width) / 0.3F);
}

// An ankle is near the floor. A hand is about a third as long as its arm, unless a sword is part of
// it.
static float cost_of_end(const chain *self, int end, float length) {
  if (end == self->count) return 4;
  float cost = cost_of_name(self, end, HINT_END);
  float above = self->points[end].z - self->body->nodes[self->joints[end]].all.low.z;
  if (self->search->is_leg) return cost + glm_pow2((above / length - 0.12F) / 0.25F);
  float beyond = glms_vec3_distance(self->points[end], self->points[self->count]);
  return cost + fminf(3.5F, glm_pow2((beyond / length - 0.3F) / 0.3F));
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
         glm_pow2(logf(first / second) / 0.45F);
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
  if (!search->is_leg && node_hangs_from(body->file, limb.end, limb.upper) &&
      is_finger(body, limb.end))
    limb.end = NO_NODE;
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
