// A pose that is being reshaped.
#ifndef ENGINE_SPLIT_POSTURE_H
#define ENGINE_SPLIT_POSTURE_H

#include "split/model.h"

typedef struct posture {
  int source; // the model's pose that it began as
  int count;
  vec3s *points;
  versors *turns; // how far each point has turned since, which its normals must follow
} posture;

posture posture_of(const model *shape, int pose);
void posture_free(posture *self);

void posture_turn(posture *self, int point, vec3s pivot, versors turn);

// Moves every point so that `origin` comes to (0, 0, 0).
void posture_centre_on(posture *self, vec3s origin);

#endif
