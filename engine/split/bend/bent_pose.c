#include "split/bend/bent_pose.h"

#include "base/memory.h"

#include <stdlib.h>

bent_pose bent_pose_of(const welded_mesh *shape, int pose) {
  bent_pose self = {.source = pose,
                    .count = shape->point_count,
                    .points = allocate((size_t)shape->point_count, sizeof(vec3s)),
                    .turns = allocate((size_t)shape->point_count, sizeof(versors))};
  for (int i = 0; i < self.count; i++) {
    self.points[i] = welded_pose(shape, pose)[i];
    self.turns[i] = glms_quat_identity();
  }
  return self;
}

void bent_pose_free(bent_pose *self) {
  free(self->points);
  free(self->turns);
}

void bent_pose_turn(bent_pose *self, int point, vec3s pivot, versors turn) {
  vec3s lever = glms_vec3_sub(self->points[point], pivot);
  self->points[point] = glms_vec3_add(pivot, glms_quat_rotatev(turn, lever));
  self->turns[point] = glms_quat_mul(turn, self->turns[point]);
}

void bent_pose_centre_on(bent_pose *self, vec3s origin) {
  for (int i = 0; i < self->count; i++) self->points[i] = glms_vec3_sub(self->points[i], origin);
}
