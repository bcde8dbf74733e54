#include "split/posture.h"

#include "base/memory.h"

#include <stdlib.h>

posture posture_of(const model *shape, int pose) {
  posture self = {.source = pose,
                  .count = shape->point_count,
                  .points = allocate((size_t)shape->point_count, sizeof(vec3s)),
                  .turns = allocate((size_t)shape->point_count, sizeof(versors))};
  for (int i = 0; i < self.count; i++) {
    self.points[i] = model_pose(shape, pose)[i];
    self.turns[i] = glms_quat_identity();
  }
  return self;
}

void posture_free(posture *self) {
  free(self->points);
  free(self->turns);
}

void posture_turn(posture *self, int point, vec3s pivot, versors turn) {
  vec3s lever = glms_vec3_sub(self->points[point], pivot);
  self->points[point] = glms_vec3_add(pivot, glms_quat_rotatev(turn, lever));
  self->turns[point] = glms_quat_mul(turn, self->turns[point]);
}

void posture_centre_on(posture *self, vec3s origin) {
  for (int i = 0; i < self->count; i++) self->points[i] = glms_vec3_sub(self->points[i], origin);
}
