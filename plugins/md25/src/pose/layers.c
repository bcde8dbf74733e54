#include "pose/layers.h"

#include "pose/fade.h"

#include <math.h>

typedef struct joint_sum {
  joint total;
  float weight;
} joint_sum;

// A quaternion and its negative are one rotation, so each is added on the side of those before it.
static void add_joint(joint_sum *sum, const joint *j, float weight) {
  quaternion *to = &sum->total.rotation, q = j->rotation;
  float turn = to->x * q.x + to->y * q.y + to->z * q.z + to->w * q.w < 0 ? -weight : weight;
  *to =
      (quaternion){to->x + q.x * turn, to->y + q.y * turn, to->z + q.z * turn, to->w + q.w * turn};
  sum->total.translation = add_scaled(sum->total.translation, j->translation, weight);
  sum->total.scale = add_scaled(sum->total.scale, j->scale, weight);
  sum->weight += weight;
}

static void add_poses(joint_sum *sum, const model *m, int bone, const md25_weight *blend, int count,
                      float weight) {
  for (int i = 0; i < count; i++) {
    add_joint(sum, &m->skeleton.poses[blend[i].pose * m->mesh.bone_count + bone],
              blend[i].weight * weight);
  }
}

static joint mean_of(const joint_sum *sum, const joint *otherwise) {
  if (!(sum->weight > 1e-12F)) return *otherwise;
  return (joint){scaled(sum->total.translation, 1 / sum->weight),
                 mdi_unit_rotation(sum->total.rotation), scaled(sum->total.scale, 1 / sum->weight)};
}

joint mdi_blend_joint(const model *m, int bone, const md25_weight *blend, int count) {
  joint_sum sum = {.weight = 0};
  add_poses(&sum, m, bone, blend, count, 1);
  return mean_of(&sum, &m->skeleton.rest[bone]);
}

typedef struct posed_slot {
  md25_weight blend[4];
  int count;
  float weight;
  const bone_set *mask; // NULL if it moves every bone
} posed_slot;

static joint layered_joint(const layer *l, const posed_slot *slots, int bone,
                           const joint *beneath) {
  joint_sum sum = {.weight = 0};
  for (const posed_slot *s = slots; s < slots + MD25_SLOTS; s++) {
    if (s->weight <= 0) continue;
    if (!s->mask || has_bone(s->mask, bone)) {
      add_poses(&sum, l->source, bone, s->blend, s->count, s->weight);
    } else if (l->bones) {
      add_joint(&sum, beneath, s->weight);
    }
  }
  // If no slot with weight moves the bone, it follows the stance, although that has faded out.
  for (const posed_slot *s = slots; s < slots + MD25_SLOTS && sum.weight <= 0; s++) {
    if (!s->mask) add_poses(&sum, l->source, bone, s->blend, s->count, 1);
  }
  return mean_of(&sum, beneath);
}

// ---- A set that keeps facing -------------------------------------------------------------------

// A bone's rotation in the model's space. Bone -1 has none.
static quaternion rotation_in_model(const md25_mesh *mesh, const joint *joints, int bone) {
  quaternion turn = NO_ROTATION;
  for (; bone >= 0; bone = mesh->bones[bone].parent)
    turn = mdi_multiply_rotations(joints[bone].rotation, turn);
  return turn;
}

// The turn, in the model's space, from the hips as they are to the hips as the layer's scenes have
// them. A masked scene is made to be laid over others, and so asks for none.
static quaternion turn_to_own_hips(const layer *l, const posed_slot *slots, const joint *joints,
                                   int hips) {
  const md25_mesh *mesh = &l->source->mesh;
  quaternion back = inverse_rotation(rotation_in_model(mesh, joints, hips));
  joint_sum sum = {.weight = 0};
  for (const posed_slot *s = slots; s < slots + MD25_SLOTS; s++) {
    for (int i = 0; i < s->count && s->weight > 0; i++) {
      const joint *pose = &l->source->skeleton.poses[s->blend[i].pose * mesh->bone_count];
      joint turn = {
          .rotation = s->mask ? NO_ROTATION
                              : mdi_multiply_rotations(rotation_in_model(mesh, pose, hips), back)};
      add_joint(&sum, &turn, s->blend[i].weight * s->weight);
    }
  }
  return mdi_unit_rotation(sum.total.rotation);
}

// The rotation that gives `whole`, by the shorter way round, when it is repeated so many times.
static quaternion divide_rotation(quaternion whole, int times) {
  vec3 axis = scaled((vec3){whole.x, whole.y, whole.z}, whole.w < 0 ? -1.0F : 1.0F);
  float half_angle = atan2f(sqrtf(dot(axis, axis)), fabsf(whole.w)) / (float)times;
  axis = scaled(mdi_normalize(axis, (vec3){0, 0, 1}), sinf(half_angle));
  return (quaternion){axis.x, axis.y, axis.z, cosf(half_angle)};
}

// Shares the turn along the spine, so that no one joint is wrung.
static void restore_facing(const layer *l, const posed_slot *slots, joint *joints) {
  const md25_mesh *mesh = &l->source->mesh;
  int first = 0;
  while (!has_bone(l->bones, first)) first++;
  quaternion step = divide_rotation(turn_to_own_hips(l, slots, joints, mesh->bones[first].parent),
                                    l->facing_count);
  for (int i = 0; i < l->facing_count; i++) {
    const int *bone = &l->facing_spine[i];
    quaternion parent = rotation_in_model(mesh, joints, mesh->bones[*bone].parent);
    quaternion placed = mdi_multiply_rotations(parent, joints[*bone].rotation);
    joints[*bone].rotation =
        mdi_multiply_rotations(inverse_rotation(parent), mdi_multiply_rotations(step, placed));
  }
}

// ---- Layers ------------------------------------------------------------------------------------

void mdi_apply_layer(const layer *l, double time, joint *joints) {
  const md25_mesh *mesh = &l->source->mesh;
  double weights[MD25_SLOTS];
  mdi_slot_weights(l->playing->slots, time, weights);
  posed_slot slots[MD25_SLOTS];
  for (int i = 0; i < MD25_SLOTS; i++) {
    slots[i].count =
        mdi_blend_slot(l->playing, i, l->scenes, mesh->pose_count, time, slots[i].blend);
    slots[i].weight = weights[i] < 1e-9 ? 0 : (float)weights[i];
    slots[i].mask = l->masks_apply ? scene_at(l->scenes, l->playing->slots[i].scene)->bones : NULL;
  }
  for (int bone = 0; bone < mesh->bone_count; bone++) {
    if (l->bones && !has_bone(l->bones, bone)) continue;
    joints[bone] =
        layered_joint(l, slots, bone, l->bones ? &joints[bone] : &l->source->skeleton.rest[bone]);
  }
  if (l->facing_count > 0) restore_facing(l, slots, joints);
}
