#include "pose/layers.h"

#include "pose/fade.h"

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
}
