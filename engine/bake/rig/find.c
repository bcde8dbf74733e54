// The steps of rig_find.
#include "bake/rig/chains.h"
#include "bake/rig/held.h"
#include "bake/rig/limb_bones.h"
#include "bake/rig/limbs.h"
#include "bake/rig/rehang.h"
#include "bake/rig/stance.h"
#include "bake/rig/trunk.h"
#include "bake/rig/upright.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int chosen_or(const bone_roles *chosen, int role, int guess) {
  return chosen->nodes[role] == NOT_CHOSEN ? guess : chosen->nodes[role];
}

// Finds the rest of the bones, and makes each hang from the one before it.
static bool find_trunk(rig *self, const build *body, const bone_roles *chosen, recipe *choices) {
  int chest = chosen_or(chosen, ROLE_CHEST, find_chest(body, self));
  if (chest == NO_NODE) return refuse_shape(self->file, choices, "has no bone between its arms");
  int waist = chosen_or(chosen, ROLE_WAIST, find_waist(body, self, chest));
  self->spine[0] = waist;
  self->spine[1] = chest;
  self->spine_count = 2;
  self->hips = chosen_or(chosen, ROLE_HIPS, find_hips(body, self, waist));
  self->head = chosen_or(chosen, ROLE_HEAD, find_head(body, self, chest));
  self->neck = chosen_or(chosen, ROLE_NECK, find_neck(body, chest, self->head));

  bone_roles roles = roles_of_rig(self);
  if (!roles_check_distinct(&roles, chosen, self->file, choices)) return false;
  roles_write(&roles, self->file, choices);
  join_chains(self->file, body, &roles);
  roles_give_rig(&roles, self);
  return true;
}

static bool choose_stance(const rig *self, recipe *choices) {
  const char *stance = recipe_choice(choices, "stance");
  if (stance && strcmp(stance, "rest") == 0) return true;
  if (stance && strcmp(stance, "clips") != 0)
    return recipe_refuse(choices, "stance", "stance takes rest or clips, not \"%s\"", stance);
  recipe_guess(choices, "stance",
               "What gives the floor, the facing and the size: the rest pose, or the clips, if "
               "most of them stand somewhere else.",
               "%s", follow_clips(self) ? "clips" : "rest");
  return true;
}

static vec3s in_last_bone(const gltf *file, const gltf_pose *rest, const rig_limb *limb,
                          vec3s point) {
  mat4s placed = node_matrix(file, rest, limb_last(limb));
  if (!isnormal(glms_mat4_det(placed))) return glms_vec3_zero();
  return glms_mat4_mulv3(glms_mat4_inv(placed), point, 1);
}

// Wings and a raised tail are no part of the height. A bare skeleton may stop at the skull's base.
static float crown_of(const rig *self, const build *body, float floor) {
  if (self->head == NO_NODE || body->nodes[self->head].all.area == 0) return body->whole.high.z;
  const build_node *head = &body->nodes[self->head];
  if (body->has_mesh) return head->all.high.z;
  return fmaxf(head->all.high.z, glm_lerp(floor, head->origin.z, 1.15F));
}

static void find_tips(rig *self) {
  build body = build_measure(self->file, self->is_prop);
  gltf_pose rest = gltf_pose_create(self->file);
  for (int side = 0; side < 2; side++) {
    rig_limb *arm = &self->arms[side], *leg = &self->legs[side];
    leg->tip = in_last_bone(self->file, &rest, leg, find_sole(&body, leg));
    arm->tip = in_last_bone(self->file, &rest, arm, find_grip(&body, arm));
  }
  gltf_pose_free(&rest);
  build_free(&body);
}

static bool stand_on_floor(const rig *self, const recipe *choices) {
  gltf *file = self->file;
  build body = build_measure(file, self->is_prop);
  gltf_pose rest = gltf_pose_create(file);
  vec3s base = limbs_middle(file, &rest, self->legs);
  for (int side = 0; side < 2; side++)
    base.z = fminf(base.z, limb_tip(file, &rest, &self->legs[side]).z);
  float scale = self->height / (crown_of(self, &body, base.z) - base.z);
  gltf_pose_free(&rest);
  build_free(&body);
  if (!(scale > 0) || !isfinite(scale)) return refuse_shape(file, choices, "has no height");

  mat4s stood = glms_scale_uni(glms_translate_make((vec3s){{0, 0, RIG_FLOOR}}), scale);
  file->placement = glms_mat4_mul(glms_translate(stood, glms_vec3_negate(base)), file->placement);
  return true;
}

bool rig_find(rig *self, gltf *file, float height, recipe *choices) {
  *self = (rig){.file = file};
  file->placement = glms_mat4_identity();
  apply_uneven_scales(file);
  bone_roles chosen;
  bool *trappings = find_trappings(file);
  bool found = roles_read(&chosen, file, choices) && find_limbs(self, trappings, &chosen, choices);
  if (found) {
    build body = build_measure(file, trappings);
    found = find_trunk(self, &body, &chosen, choices);
    build_free(&body);
  }
  free(trappings);
  self->height = height;
  if (!found || !find_props(self, choices)) return false;
  find_tips(self);
  return choose_stance(self, choices) && stand_on_floor(self, choices);
}

void rig_free(rig *self) {
  free(self->is_prop);
  *self = (rig){0};
}
