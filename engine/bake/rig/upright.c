#include "bake/rig/upright.h"

#include "bake/rig/limb_bones.h"
#include "bake/rig/limbs.h"
#include "bake/rig/pairs.h"
#include "bake/rig/stance.h"
#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"

#include <math.h>

// A glTF's axes, as its maker knows them. The customary up comes first.
static const struct {
  const char *name;
  vec3s direction;
} axes[] = {{"+y", {{0, 0, 1}}}, {"+z", {{1, 0, 0}}},  {"-z", {{-1, 0, 0}}},
            {"+x", {{0, 1, 0}}}, {"-x", {{0, -1, 0}}}, {"-y", {{0, 0, -1}}}};

enum { NO_AXIS = -1 };

static const vec3s up = {{0, 0, 1}};
static const char about_axes[] =
    "Which way is up in the file's rest pose, and which way it faces: +x, -x, +y, -y, +z or -z.";

// What is found with one axis taken as up. The pairs' sides are not yet known.
typedef struct attempt {
  int axis;
  rig limbs;
  float score, leg_score;
  const char *problem; // NULL if there is a humanoid
  bool is_beast;       // it has too many legs
} attempt;

bool refuse_shape(const gltf *file, const recipe *choices, const char *why) {
  if (!choices) return FAIL(file->path, 0, "only a humanoid can lend its clips, and this %s", why);
  return FAIL(
      file->path, 0,
      "a player is baked from a humanoid, and this %s. Bake it as one model, with `md25 "
      "bake FILE -o FILE.md2`; or, if it is a humanoid, name its bones in the recipe: chest, "
      "left_upper_arm, right_upper_arm, left_thigh and right_thigh",
      why);
}

static bool read_axis(recipe *choices, const char *key, int *axis) {
  const char *name = recipe_choice(choices, key);
  *axis = NO_AXIS;
  for (int i = 0; name && i < COUNT_OF(axes); i++) {
    if (text_compare(name, axes[i].name) == 0) *axis = i;
  }
  return !name || *axis != NO_AXIS ||
         recipe_refuse(choices, key, "%s takes +x, -x, +y, -y, +z or -z, not \"%s\"", key, name);
}

static build measure_upright(gltf *file, const bool *left_out, int axis) {
  file->placement = glms_quat_mat4(turn_between(axes[axis].direction, up));
  return build_measure(file, left_out);
}

static bool pair_is_chosen(const bone_roles *chosen, int first, branch_pair *pair) {
  for (int i = 0; i < 2; i++) pair->tops[i] = chosen->nodes[limb_role(first + i, LIMB_UPPER)];
  pair->score = 1;
  return pair->tops[0] != NOT_CHOSEN && pair->tops[1] != NOT_CHOSEN;
}

static rig_limb search_limb(const build *body, const rig *self, int limb, int top, bool is_upper) {
  limb_search search = {.top = top, .top_is_upper = is_upper, .is_leg = limb >= FIRST_LEG};
  for (int i = 0; i < 2 && !search.is_leg; i++)
    search.hips[i] = body->nodes[self->legs[i].upper].origin;
  return find_limb_bones(body, &search);
}

static void swap_sides(rig_limb limbs[2]) {
  rig_limb first = limbs[0];
  limbs[0] = limbs[1];
  limbs[1] = first;
}

static vec3s span_between(const build *body, const rig_limb limbs[2]) {
  const build_node *first = &body->nodes[limbs[0].upper];
  const build_node *second = &body->nodes[limbs[1].upper];
  if (first->all.area == 0 || second->all.area == 0)
    return glms_vec3_sub(first->origin, second->origin);
  return glms_vec3_sub(first->all.centre, second->all.centre);
}

static bool rises(vec3s from, vec3s to, float least) {
  vec3s line = glms_vec3_sub(to, from);
  return line.z > least && line.z > 0.6F * glms_vec3_norm(line);
}

static bool is_level(const build *body, const rig_limb limbs[2]) {
  vec3s line =
      glms_vec3_sub(body->nodes[limbs[0].upper].origin, body->nodes[limbs[1].upper].origin);
  return fabsf(line.z) <= 0.3F * glms_vec3_norm(line);
}

// Whether the shoulders are level and over the hips, and each hip is over its leg.
static bool is_upright(const build *body, const rig *self) {
  const build_node *nodes = body->nodes;
  if (!is_level(body, self->arms) || !is_level(body, self->legs)) return false;
  for (int side = 0; side < 2; side++) {
    const build_node *leg = &nodes[self->legs[side].upper];
    if (!rises(leg->all.centre, leg->origin, 0)) return false;
  }
  return rises(
      glms_vec3_center(nodes[self->legs[0].upper].origin, nodes[self->legs[1].upper].origin),
      glms_vec3_center(nodes[self->arms[0].upper].origin, nodes[self->arms[1].upper].origin),
      0.04F * body->height);
}

static const char *search_body(const build *body, const bone_roles *chosen, attempt *found) {
  rig *self = &found->limbs;
  branch_pair legs, arms;
  bool legs_chosen = pair_is_chosen(chosen, FIRST_LEG, &legs);
  bool arms_chosen = pair_is_chosen(chosen, FIRST_ARM, &arms);
  if (!(body->height > 0)) return "has no shape";
  if (!legs_chosen) legs = find_legs(body);
  if (legs.score == 0) return "has no pair of legs that bones or clips move";
  found->leg_score = legs.score;
  found->is_beast = !legs_chosen && !arms_chosen && has_more_legs(body, &legs);
  if (found->is_beast) return "stands on more than two legs";
  if (!arms_chosen) arms = find_arms(body, &legs);
  if (arms.score == 0) return "has no pair of arms above its legs";

  for (int i = 0; i < 2; i++)
    self->legs[i] = search_limb(body, self, FIRST_LEG + i, legs.tops[i], legs_chosen);
  for (int i = 0; i < 2; i++)
    self->arms[i] = search_limb(body, self, FIRST_ARM + i, arms.tops[i], arms_chosen);
  if (glms_vec3_dot(span_between(body, self->arms), span_between(body, self->legs)) < 0)
    swap_sides(self->arms);
  found->score = legs.score * arms.score;
  return is_upright(body, self) ? NULL : "has no upright spine between its legs and its arms";
}

static attempt try_axis(gltf *file, const bool *left_out, const bone_roles *chosen, int axis) {
  attempt found = {.axis = axis, .limbs.file = file};
  build body = measure_upright(file, left_out, axis);
  found.problem = search_body(&body, chosen, &found);
  build_free(&body);
  return found;
}

// A beast that is stood on its tail may pass for a humanoid, so one with good legs stays a beast.
static attempt try_axes(gltf *file, const bool *left_out, const bone_roles *chosen) {
  attempt best = try_axis(file, left_out, chosen, 0);
  if (!best.problem) return best;
  float beast_score = best.is_beast ? best.leg_score : 0;
  for (int axis = 1; axis < COUNT_OF(axes); axis++) {
    attempt next = try_axis(file, left_out, chosen, axis);
    if (next.problem || next.leg_score < beast_score) continue;
    if (best.problem || next.score > best.score) best = next;
  }
  return best;
}

// Settles the facing, in the upright model's space. Returns false after reporting an error.
static bool choose_facing(const gltf *file, recipe *choices, int axis, vec3s *facing) {
  int nearest = 0;
  for (int i = 0; i < COUNT_OF(axes); i++) {
    vec3s direction = glms_mat4_mulv3(file->placement, axes[i].direction, 0);
    if (glms_vec3_dot(direction, *facing) > 0.707F) nearest = i;
  }
  recipe_guess(choices, "facing", about_axes, "%s", axes[nearest].name);
  if (axis == NO_AXIS || axis == nearest) return true;
  *facing = glms_mat4_mulv3(file->placement, axes[axis].direction, 0);
  return fabsf(facing->z) < 0.5F ||
         recipe_refuse(choices, "facing", "it cannot face along the axis that is up");
}

static void take_chosen_bones(const build *body, rig *self, const bone_roles *chosen) {
  for (int i = LIMB_COUNT - 1; i >= 0; i--) {
    const int *bones = &chosen->nodes[limb_role(i, 0)];
    rig_limb *limb = rig_limb_at(self, i);
    if (bones[LIMB_UPPER] != NOT_CHOSEN)
      *limb = search_limb(body, self, i, bones[LIMB_UPPER], true);
    if (bones[LIMB_LOWER] != NOT_CHOSEN) limb->lower = bones[LIMB_LOWER];
    if (bones[LIMB_END] != NOT_CHOSEN) limb->end = bones[LIMB_END];
  }
}

bool find_limbs(rig *self, const bool *left_out, const bone_roles *chosen, recipe *choices) {
  gltf *file = self->file;
  int up_axis, facing_axis;
  if (!read_axis(choices, "up", &up_axis) || !read_axis(choices, "facing", &facing_axis))
    return false;
  attempt found = up_axis == NO_AXIS ? try_axes(file, left_out, chosen)
                                     : try_axis(file, left_out, chosen, up_axis);
  // The user may insist on one that is not upright, by naming its limbs or the way up.
  branch_pair arms, legs;
  bool sides_are_chosen = pair_is_chosen(chosen, FIRST_LEG, &legs);
  bool insists =
      up_axis != NO_AXIS || (sides_are_chosen && pair_is_chosen(chosen, FIRST_ARM, &arms));
  if (found.problem && (!insists || found.score == 0))
    return refuse_shape(file, choices, found.problem);
  recipe_guess(choices, "up", about_axes, "%s", axes[found.axis].name);
  *self = found.limbs;

  build body = measure_upright(file, left_out, found.axis);
  vec3s facing = find_facing(&body, self);
  if (sides_are_chosen && glms_vec3_cross(facing, span_between(&body, self->legs)).z < 0)
    facing = glms_vec3_negate(facing);
  bool faces = choose_facing(file, choices, facing_axis, &facing);
  if (glms_vec3_cross(facing, span_between(&body, self->legs)).z < 0) {
    swap_sides(self->legs);
    swap_sides(self->arms);
  }
  take_chosen_bones(&body, self, chosen);
  turn_model(file, glms_quatv(-atan2f(facing.y, facing.x), up));
  build_free(&body);
  return faces;
}
