#include "bake/rig/footing.h"

#include "bake/rig/limbs.h"

#include <math.h>

enum { TILT_STEPS = 4 };

static const float most_tilt = 0.7F; // radians

typedef struct footing {
  const underside *lender, *borrower;
  const gltf_pose *lent;
  gltf_pose *pose;
  float scale;
} footing;

// What sinks into the lender's floor is taken as on it.
static float wanted_clearance(const footing *self, unsigned parts) {
  return self->scale * fmaxf(0, underside_clearance(self->lender, self->lent, parts));
}

static float clearance(const footing *self, unsigned parts) {
  return underside_clearance(self->borrower, self->pose, parts);
}

// 1 if the lender lies on the floor, fading to 0 as it gets up.
static float lying_share(const footing *self) {
  const rig *body = self->lender->body;
  vec3s spine = glms_vec3_sub(limbs_middle(body->file, self->lent, body->arms),
                              limbs_middle(body->file, self->lent, body->legs));
  float lifted = fmaxf(underside_clearance(self->lender, self->lent, PART_TOP),
                       underside_clearance(self->lender, self->lent, PART_SEAT));
  return (1 - glm_smoothstep(0.4F, 0.8F, fabsf(glms_vec3_normalize(spine).z))) *
         (1 - glm_smoothstep(0.08F, 0.2F, lifted / body->height));
}

// Turns a node up or down until a part, which `arm` leads to from the node, is as far above the
// seat as the lender's is.
static void tilt(const footing *self, int node, vec3s arm, unsigned part, float share) {
  const gltf *file = self->borrower->body->file;
  vec3s axis = glms_vec3_cross(arm, (vec3s){{0, 0, 1}});
  float lever = fmaxf(glms_vec3_norm(axis), 0.7F * glms_vec3_norm(arm));
  if (lever < 1e-3F || glms_vec3_norm(axis) < 1e-3F) return;
  float wanted = wanted_clearance(self, part) - wanted_clearance(self, PART_SEAT);
  wanted = glm_lerp(clearance(self, part) - clearance(self, PART_SEAT), wanted, share);
  float angle = 0;
  for (int step = 0; step < TILT_STEPS; step++) {
    float short_by = wanted - (clearance(self, part) - clearance(self, PART_SEAT));
    float next = glm_clamp(angle + 0.8F * short_by / lever, -most_tilt * share, most_tilt * share);
    node_turn(file, self->pose, node, glms_quatv(next - angle, axis));
    angle = next;
  }
}

// A large head would hold a body off the floor, and so would long legs that lie bent.
static void lay_down(const footing *self, float share) {
  const rig *body = self->borrower->body;
  const gltf *file = body->file;
  vec3s hips = limbs_middle(file, self->pose, body->legs);
  vec3s spine = glms_vec3_sub(limbs_middle(file, self->pose, body->arms), hips);
  tilt(self, body->hips, glms_vec3_scale_as(spine, 0.45F * body->height), PART_TOP, share);
  for (int side = 0; side < 2; side++) {
    const rig_limb *leg = &body->legs[side];
    vec3s arm =
        glms_vec3_sub(limb_tip(file, self->pose, leg), node_position(file, self->pose, leg->upper));
    if (leg->lower != NO_NODE) tilt(self, leg->upper, arm, foot_part(side), share);
  }
}

// Legs of other proportions leave one foot in the air when the lender has both down.
static void plant_foot(const footing *self, int side, float share) {
  const rig *body = self->borrower->body;
  const rig_limb *leg = &body->legs[side];
  if (leg->lower == NO_NODE || leg->end == NO_NODE) return;
  float wanted = wanted_clearance(self, foot_part(side));
  share *= 1 - glm_smoothstep(0, 0.15F * limb_length(body->file, self->pose, leg), wanted);
  if (!(share > 0)) return;
  vec3s ankle = limb_end(body->file, self->pose, leg);
  ankle.z += share * (wanted - clearance(self, foot_part(side)));
  limb_reach(body->file, self->pose, leg, ankle, glms_vec3_zero());
}

// Long arms would reach through the floor.
static void lift_hand(const footing *self, int side) {
  const rig *body = self->borrower->body;
  const rig_limb *arm = &body->arms[side];
  float sunk = RIG_FLOOR + 0.02F * body->height - limb_tip(body->file, self->pose, arm).z;
  if (!(sunk > 0)) return;
  vec3s wrist = limb_end(body->file, self->pose, arm);
  wrist.z += sunk;
  limb_reach(body->file, self->pose, arm, wrist, glms_vec3_zero());
}

void match_footing(const underside *lender, const gltf_pose *lent, const underside *borrower,
                   gltf_pose *borrowed, float scale) {
  footing self = {lender, borrower, lent, borrowed, scale};
  float lying = lying_share(&self);
  // The gaps under a lying body come of its bulk, and have nothing to do with its legs' length.
  self.scale = glm_lerp(scale, fminf(scale, 0.5F), lying);
  if (lying > 0) lay_down(&self, lying);
  vec3s lift = {{0, 0, wanted_clearance(&self, PART_ALL) - clearance(&self, PART_ALL)}};
  node_move(borrower->body->file, borrowed, borrower->body->hips, lift);
  for (int side = 0; side < 2; side++) {
    plant_foot(&self, side, 1 - lying);
    lift_hand(&self, side);
  }
}
