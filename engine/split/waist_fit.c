#include "split/conform.h"

#include "base/memory.h"
#include "split/classic.h"

#include <stdlib.h>

static const float hip_length = 0.2F; // along the surface, as a share of the height

// From 1 on the ring to 0 at the end of the hips or the belly.
static float pull_on(const anatomy *posed_actor, int point) {
  float reach = posed_actor->in_part[BODY_LEGS][point] ? hip_length * posed_actor->height
                                                       : posed_actor->belly;
  return 1 - glm_smoothstep(0, reach, posed_actor->from_waist[point]);
}

// The misfit of the parts of the ring that are nearest to a point; on the ring, its own.
static vec3s misfit_near(const anatomy *posed_actor, const vec3s *misfits, int point) {
  const vec3s *rest = model_pose(posed_actor->body, CLASSIC_STAND);
  const group *ring = &posed_actor->waist.ring;
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  float total = 0;
  for (int i = 0; i < ring->count; i++) {
    if (ring->points[i] == point) return misfits[i];
    float weight = 1 / (glms_vec3_distance2(rest[point], rest[ring->points[i]]) + 1e-6F);
    sum = glms_vec3_muladds(misfits[i], weight, sum);
    total += weight;
  }
  return glms_vec3_divs(sum, total);
}

// Turning first keeps the volume of the hips, which moving each point straight there would not.
void conform_waist(const anatomy *posed_actor, posture *body) {
  const vec3s *rest = model_pose(posed_actor->body, CLASSIC_STAND);
  const group *ring = &posed_actor->waist.ring;
  vec3s centre = group_centre(ring, body->points);
  vec3s shift = glms_vec3_sub(centre, group_centre(ring, rest));
  versors turn = group_fit(ring, body->points, rest);
  for (int i = 0; i < body->count; i++) {
    posture_turn(body, i, centre,
                 glms_quat_nlerp(glms_quat_identity(), turn, pull_on(posed_actor, i)));
  }

  vec3s *misfits = allocate((size_t)ring->count, sizeof *misfits);
  for (int i = 0; i < ring->count; i++) {
    int point = ring->points[i];
    misfits[i] = glms_vec3_sub(glms_vec3_add(rest[point], shift), body->points[point]);
  }
  for (int i = 0; i < body->count; i++) {
    float pull = pull_on(posed_actor, i);
    if (pull == 0) continue;
    body->points[i] =
        glms_vec3_muladds(misfit_near(posed_actor, misfits, i), pull, body->points[i]);
  }
  free(misfits);
}
