#include "render/first_person.h"

static const float player_size = 30; // Quake's
static const float eye_field_of_view = 70;
// The distance to the camera's target, which puts the near plane at 1.
static const float looked_at = 100;

void first_person_view(render_view *picture, const md25_api *api, md25_pose *pose,
                       float eye_height) {
  camera *view = &picture->camera;
  for (int i = pose->part_count - 1; i >= 0;
       i--) { // backwards, so that the first part's angles win
    md25_part *part = &pose->parts[i];
    if (!part->at_eye) continue;
    part->matrix[14] += eye_height;
    float level = hypotf(part->matrix[0], part->matrix[1]);
    view->yaw = glm_deg(atan2f(part->matrix[1], part->matrix[0])) + 180;
    view->pitch =
        glm_clamp(-glm_deg(atan2f(part->matrix[2], level)), -CAMERA_STEEPEST, CAMERA_STEEPEST);
  }
  view->distance = looked_at;
  view->field_of_view = eye_field_of_view;
  view->target = glms_vec3_scale(direction_from_angles(view->yaw, view->pitch), -looked_at);
  view->target.z += eye_height;
  picture->pose = pose;
  picture->bounds = geometry_pose_bounds(api, pose);
  picture->size = player_size;
  picture->ghost = NULL;
}
