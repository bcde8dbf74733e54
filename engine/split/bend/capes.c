#include "split/bend/capes.h"

#include "base/memory.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// Shares of the way from the sole to the waist.
static const float knee_level = 0.55F, hip_level = 0.7F;

// How far below its root a point must be to hang, as a share of the height. Above that, a cape may
// join the arms.
static const float least_drop = 0.05F;

static const float longest_lead = 0.15F; // of a hem ahead of the waist, as a share of the height

// A long arm, or a gun that is part of the body, is held out at some time in the attack.
static bool is_hem(const anatomy *biped, int point, float knees) {
  float ahead = longest_lead * biped->height;
  for (int pose = CLASSIC_ATTACK; pose < CLASSIC_ATTACK + CLASSIC_ATTACK_POSES; pose++) {
    vec3s at = welded_pose(biped->body, pose)[point];
    if (at.z > knees && at.x > anatomy_waist(biped, pose).x + ahead) return false;
  }
  return welded_pose(biped->body, CLASSIC_STAND)[point].z < knees &&
         welded_pose(biped->body, CLASSIC_ATTACK + 1)[point].z < knees;
}

float *capes_find(const anatomy *biped) {
  int count = biped->body->point_count, hand = biped->hands[0];
  const vec3s *rest = welded_pose(biped->body, CLASSIC_STAND);
  float waist = anatomy_waist(biped, CLASSIC_STAND).z, drop = least_drop * biped->height;
  float knees = glm_lerp(biped->sole, waist, knee_level);
  float hips = glm_lerp(biped->sole, waist, hip_level);
  bool *hanging = allocate((size_t)count, sizeof *hanging);
  for (int i = 0; i < count; i++) {
    hanging[i] =
        !biped->in_part[BODY_LEGS][i] && biped->attached_at[i] - drop > fmaxf(rest[i].z, hips);
  }
  float *freedom = allocate((size_t)count, sizeof *freedom);
  for (int hem = 0; hem < count; hem++) {
    if (!hanging[hem] || !is_hem(biped, hem, knees)) continue;
    bool *piece = surface_flood(&biped->graph, hem, hanging);
    for (int i = 0; i < count; i++) {
      if (!piece[i]) continue;
      hanging[i] = false;
      if (hand >= 0 && piece[hand]) continue;
      float root = biped->attached_at[i];
      freedom[i] = glm_clamp_zo((root - rest[i].z) / (root - hips));
    }
    free(piece);
  }
  free(hanging);
  return freedom;
}
