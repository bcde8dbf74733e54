#include "bake/rig/fingers.h"

#include "bake/rig/limbs.h"
#include "mesh/box.h"

#include <math.h>

static const float loose_fist = 0.8F;

// From a bone to its first child, or else from its parent to it.
static vec3s bone_direction(const gltf *file, const gltf_pose *pose, int node) {
  for (int i = node + 1; i < file->node_count; i++) {
    if (file->nodes[i].parent != node) continue;
    node = i;
    break;
  }
  return glms_vec3_normalize(glms_vec3_sub(node_position(file, pose, node),
                                           node_position(file, pose, file->nodes[node].parent)));
}

static bool is_thumb(const gltf *file, const gltf_pose *pose, int hand, int node) {
  while (file->nodes[node].parent != hand) node = file->nodes[node].parent;
  return fabsf(bone_direction(file, pose, node).x) > 0.45F;
}

fingers fingers_find(const rig *body, const gltf_pose *t_pose, body_side side) {
  const gltf *file = body->file;
  const rig_limb *arm = &body->arms[side];
  float out = side == SIDE_LEFT ? 1 : -1;
  float palm = 0.1F * limb_length(file, t_pose, arm); // the bones that start nearer lie inside it
  vec3s wrist = limb_end(file, t_pose, arm);
  box bounds = box_empty();
  fingers found = {0};
  for (int i = 0; i < file->node_count && found.count < MOST_KNUCKLES; i++) {
    if (i == arm->end || !file->nodes[i].is_bone || !node_hangs_from(file, i, arm->end)) continue;
    vec3s at = node_position(file, t_pose, i);
    if ((at.y - wrist.y) * out < palm || is_thumb(file, t_pose, arm->end, i)) continue;
    versors parent = node_rotation(file, t_pose, file->nodes[i].parent);
    vec3s axis = glms_quat_rotatev(glms_quat_conjugate(parent), (vec3s){{-out, 0, 0}});
    found.knuckles[found.count++] = (knuckle){i, t_pose->joints[i].rotation, axis};
    box_add(&bounds, at);
  }
  // Open fingers lie side by side, from front to back, if the palm faces down.
  if (found.count < 4 || box_size(bounds).x < box_size(bounds).z) found.count = 0;
  return found;
}

float fingers_curl(const fingers *self, const gltf_pose *pose) {
  if (self->count == 0) return loose_fist;
  float sum = 0;
  for (int i = 0; i < self->count; i++) {
    const knuckle *next = &self->knuckles[i];
    versors turn =
        glms_quat_mul(pose->joints[next->node].rotation, glms_quat_conjugate(next->open));
    float sine = glms_vec3_dot((vec3s){{turn.x, turn.y, turn.z}}, next->axis);
    sum += 2 * atan2f(turn.w < 0 ? -sine : sine, fabsf(turn.w));
  }
  return sum / (float)self->count;
}

void fingers_set_curl(const fingers *self, gltf_pose *pose, float curl) {
  for (int i = 0; i < self->count; i++) {
    const knuckle *next = &self->knuckles[i];
    pose->joints[next->node].rotation = glms_quat_mul(glms_quatv(curl, next->axis), next->open);
  }
}
