#include "split/output/waist_files.h"

#include "base/memory.h"
#include "split/output/scene_table.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

buffer waist_tag_file(const aim_rig *rig) {
  pose_plans legs = scene_table_poses(HALF_LOWER, rig);
  mat4s *places = allocate((size_t)legs.count, sizeof *places);
  for (int i = 0; i < legs.count; i++)
    places[i] = glms_translate_make(anatomy_waist(rig->biped, legs.items[i].source));
  buffer file = player_tag_file("tag_waist", places, legs.count);
  free(places);
  free(legs.items);
  return file;
}

static vec3s mean_waist(const anatomy *biped, int first, int end) {
  vec3s mean = GLMS_VEC3_ZERO_INIT;
  for (int pose = first; pose < end; pose++) {
    mean = glms_vec3_muladds(anatomy_waist(biped, pose), 1 / (float)(end - first), mean);
  }
  return mean;
}

buffer waist_offset_file(const anatomy *biped) {
  return player_offset_file(mean_waist(biped, CLASSIC_STAND, CLASSIC_RUN),
                            mean_waist(biped, CLASSIC_RUN, CLASSIC_ATTACK),
                            mean_waist(biped, CLASSIC_CROUCH, CLASSIC_CROUCH_ATTACK));
}
