#include "split/bend/waist_fit.h"

#include "base/memory.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

static const float hip_length = 0.2F; // along the surface, as a share of the height

// How much a point follows the waist's ring: from 1 on it to 0 at the end of the hips or belly.
static float pull_on(const anatomy *biped, int point) {
  float reach = biped->in_part[BODY_LEGS][point] ? hip_length * biped->height : biped->belly;
  return 1 - glm_smoothstep(0, reach, biped->from_waist[point]);
}

// The ring's corrections, interpolated at a point by inverse squared distance.
static vec3s correction_near(const anatomy *biped, const vec3s *corrections, int point) {
  const vec3s *rest = welded_pose(biped->body, CLASSIC_STAND);
  const point_set *ring = &biped->waist.ring;
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  float total = 0;
  for (int i = 0; i < ring->count; i++) {
    if (ring->points[i] == point) return corrections[i];
    float weight = 1 / (glms_vec3_distance2(rest[point], rest[ring->points[i]]) + 1e-6F);
    sum = glms_vec3_muladds(corrections[i], weight, sum);
    total += weight;
  }
  return glms_vec3_divs(sum, total);
}

// Turning first keeps the volume of the hips, which moving each point straight there would not.
void waist_fit(const anatomy *biped, bent_pose *body) {
  const vec3s *rest = welded_pose(biped->body, CLASSIC_STAND);
  const point_set *ring = &biped->waist.ring;
  vec3s centre = point_set_centre(ring, body->points);
  vec3s shift = glms_vec3_sub(centre, point_set_centre(ring, rest));
  versors turn = point_set_fit(ring, body->points, rest);
  for (int i = 0; i < body->count; i++) {
    bent_pose_turn(body, i, centre, glms_quat_nlerp(glms_quat_identity(), turn, pull_on(biped, i)));
  }

  vec3s *corrections = allocate((size_t)ring->count, sizeof *corrections);
  for (int i = 0; i < ring->count; i++) {
    int point = ring->points[i];
    corrections[i] = glms_vec3_sub(glms_vec3_add(rest[point], shift), body->points[point]);
  }
  for (int i = 0; i < body->count; i++) {
    float pull = pull_on(biped, i);
    if (pull == 0) continue;
    body->points[i] =
        glms_vec3_muladds(correction_near(biped, corrections, i), pull, body->points[i]);
  }
  free(corrections);
}
