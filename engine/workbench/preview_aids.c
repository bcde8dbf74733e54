#include "workbench/preview_aids.h"

static const md25_part *find_part(const md25_pose *pose, int index) {
  for (const md25_part *part = pose->parts; part < pose->parts + pose->part_count; part++) {
    if (part->index == index) return part;
  }
  return NULL;
}

void preview_move_floor(posed_actor *shown, int part, vec2s way, double distance) {
  const md25_part *walker = find_part(&shown->pose, part);
  if (!walker) return;
  if (way.x == 0 && way.y == 0) way.x = -1;
  for (int axis = 0; axis < 2; axis++) {
    float along = walker->matrix[axis] * way.x + walker->matrix[4 + axis] * way.y;
    shown->position[axis] -= distance * along;
  }
}

void preview_ghost(md25_pose *ghost, const md25_pose *shown, int part, int stored_pose) {
  const md25_part *solid = find_part(shown, part);
  ghost->size = sizeof *ghost;
  ghost->part_count = solid && stored_pose >= 0 && stored_pose < solid->mesh->pose_count;
  if (ghost->part_count == 0) return;
  ghost->parts[0] = *solid;
  ghost->parts[0].weights[0] = (md25_weight){stored_pose, 1};
  ghost->parts[0].weight_count = 1;
  ghost->parts[0].bones = NULL; // so that they come from the weights
}
