#include "bake/moves.h"

#include "base/memory.h"

#include <stdlib.h>

void move_list_add(move_list *self, move added) {
  self->moves = grow_array(self->moves, self->count, sizeof *self->moves);
  self->moves[self->count++] = added;
}

void move_list_free(move_list *self) {
  for (int i = 0; i < self->count; i++) {
    move *freed = &self->moves[i];
    for (int pose = 0; pose < freed->count * freed->rows; pose++)
      gltf_pose_free(&freed->poses[pose]);
    free(freed->poses);
  }
  free(self->moves);
  *self = (move_list){0};
}
