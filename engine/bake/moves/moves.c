#include "bake/moves/moves.h"

#include "base/memory.h"

#include <stdlib.h>

void move_free(move *self) {
  for (int pose = 0; pose < self->count * self->rows; pose++) gltf_pose_free(&self->poses[pose]);
  free(self->poses);
  *self = (move){0};
}

void move_list_add(move_list *self, move added) {
  self->moves = grow_array(self->moves, self->count, sizeof *self->moves);
  self->moves[self->count++] = added;
}

void move_list_free(move_list *self) {
  for (int i = 0; i < self->count; i++) move_free(&self->moves[i]);
  free(self->moves);
  *self = (move_list){0};
}
