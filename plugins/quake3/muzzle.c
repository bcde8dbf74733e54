#include "muzzle.h"

#include "vector.h"

#include <string.h>

enum { LOOK_AHEAD = 24 }; // units beyond the game's own flash

static bool find_attachment(const md25_pose *pose, float matrix[16]) {
  for (int i = pose->part_count - 1; i >= 0; i--) {
    if (md25_part_attachment(&pose->parts[i], "muzzle", matrix)) return true;
    if (md25_part_attachment(&pose->parts[i], "flash", matrix)) return true;
  }
  return false;
}

static void move_to_nearest_vertex(q3_model *flash, const md25_pose *pose, const float origin[3],
                                   part_vertices *scratch) {
  float ahead[3], nearest = INFINITY;
  for (int i = 0; i < 3; i++) ahead[i] = flash->origin[i] + LOOK_AHEAD * flash->axes[0][i];
  for (int part = 0; part < pose->part_count; part++) {
    if (!part_vertices_place(scratch, &pose->parts[part], origin)) return;
    for (const md25_vertex *v = scratch->placed; v < scratch->placed + scratch->count; v++) {
      float distance = distance_between(v->position, ahead);
      if (distance >= nearest) continue;
      nearest = distance;
      memcpy(flash->origin, v->position, sizeof flash->origin);
    }
  }
}

void move_to_muzzle(q3_model *flash, const md25_pose *pose, const float origin[3],
                    part_vertices *scratch) {
  float muzzle[16];
  if (!find_attachment(pose, muzzle)) {
    move_to_nearest_vertex(flash, pose, origin, scratch);
    return;
  }
  for (size_t i = 0; i < 3; i++) {
    flash->origin[i] = origin[i] + muzzle[12 + i];
    memcpy(flash->axes[i], &muzzle[4 * i], sizeof flash->axes[i]);
    normalize(flash->axes[i]);
  }
}
