#include "pose/layers.h"

#include "pose/fade.h"

#include <math.h>
#include <string.h>

typedef struct posed_slot {
  float weight;
  int count; // of `blend`. It is 0 if the slot has no weight, and `mask` is then not set
  md25_weight blend[4];
  const bone_set *mask;
} posed_slot;

// The bones that a slot moves, or NULL for all.
static const bone_set *mask_of(const layer *l, int index) {
  return l->masks_apply ? scene_at(l->scenes, l->playing->slots[index].scene)->bones : NULL;
}

// ---- What is blended ---------------------------------------------------------------------------

// Each slot gives its poses, and perhaps what is beneath it.
typedef struct term_list {
  joint_term items[MD25_SLOTS * (4 + 1)];
  int count;
  bone_set sets[2 * MD25_SLOTS]; // those that terms point to, if no scene or part has them
  int set_count;
} term_list;

static void add_poses(term_list *to, const model *m, const md25_weight *blend, int count,
                      float weight, const bone_set *bones) {
  for (const md25_weight *w = blend; w < blend + count; w++)
    to->items[to->count++] = (joint_term){grouped_pose(m, w->pose), w->weight * weight, bones};
}

static bool moves_any(const bone_set *mask, const bone_set *bones) {
  uint64_t both = 0;
  for (int i = 0; mask && i < COUNT_OF(mask->bits); i++) both |= mask->bits[i] & bones->bits[i];
  return !mask || both != 0;
}

// In an upper layer, a masked slot gives its weight to what is beneath for the rest of the set.
static void add_masked_slot(term_list *to, const layer *l, const posed_slot *s,
                            const joint_group *beneath) {
  bone_set *moved = &to->sets[to->set_count++], *left = &to->sets[to->set_count++];
  for (int i = 0; i < COUNT_OF(moved->bits); i++) {
    moved->bits[i] = l->bones->bits[i] & s->mask->bits[i];
    left->bits[i] = l->bones->bits[i] & ~s->mask->bits[i];
  }
  add_poses(to, l->source, s->blend, s->count, s->weight, moved);
  to->items[to->count++] = (joint_term){beneath, s->weight, left};
}

// A bone that no slot with weight moves follows the stance, although that has faded out.
static void add_faded_stance(term_list *to, const layer *l, const posed_slot *slots, double time) {
  bone_set *left = &to->sets[to->set_count++];
  memset(left, 0xFF, sizeof *left);
  for (const posed_slot *s = slots; s < slots + MD25_SLOTS; s++) {
    if (s->count == 0) continue;
    if (!s->mask) return;
    for (int i = 0; i < COUNT_OF(left->bits); i++) left->bits[i] &= ~s->mask->bits[i];
  }
  int stance = 0;
  while (stance < MD25_SLOTS && mask_of(l, stance)) stance++;
  if (stance == MD25_SLOTS) return;
  md25_weight blend[4];
  int count =
      mdi_blend_slot(l->playing, stance, l->scenes, l->source->mesh.pose_count, time, blend);
  add_poses(to, l->source, blend, count, 1, left);
}

// ---- A set that keeps facing -------------------------------------------------------------------

// A bone's rotation in the model's space. Bone -1 has none.
static quaternion rotation_in_model(const md25_mesh *mesh, const joint_group *joints, int bone) {
  quaternion turn = NO_ROTATION;
  for (; bone >= 0; bone = mesh->bones[bone].parent)
    turn = mdi_multiply_rotations(joint_at(joints, bone).rotation, turn);
  return turn;
}

// The turn, in the model's space, from the hips as they are to the hips as the layer's scenes have
// them. A masked scene is made to be laid over others, and so asks for none.
static quaternion turn_to_own_hips(const layer *l, const posed_slot *slots,
                                   const joint_group *joints, int hips) {
  const md25_mesh *mesh = &l->source->mesh;
  quaternion back = inverse_rotation(rotation_in_model(mesh, joints, hips));
  quaternion sum = {0, 0, 0, 0};
  for (const posed_slot *s = slots; s < slots + MD25_SLOTS; s++) {
    for (int i = 0; i < s->count; i++) {
      const joint_group *pose = grouped_pose(l->source, s->blend[i].pose);
      quaternion turn =
          s->mask ? NO_ROTATION : mdi_multiply_rotations(rotation_in_model(mesh, pose, hips), back);
      sum = add_rotation(sum, turn, s->blend[i].weight * s->weight);
    }
  }
  return mdi_unit_rotation(sum);
}

// The rotation that gives `whole`, by the shorter way round, when it is repeated so many times.
static quaternion divide_rotation(quaternion whole, int times) {
  vec3 axis = scaled((vec3){whole.x, whole.y, whole.z}, whole.w < 0 ? -1.0F : 1.0F);
  return mdi_turn_about(axis, 2 * atan2(sqrt((double)dot(axis, axis)), fabsf(whole.w)) / times);
}

// Shares the turn along the spine, so that no one joint is wrung.
static void restore_facing(const layer *l, const posed_slot *slots, joint_group *joints) {
  const md25_mesh *mesh = &l->source->mesh;
  int first = 0;
  while (!has_bone(l->bones, first)) first++;
  quaternion step = divide_rotation(turn_to_own_hips(l, slots, joints, mesh->bones[first].parent),
                                    l->facing_count);
  for (int i = 0; i < l->facing_count; i++) {
    int bone = l->facing_spine[i];
    joint j = joint_at(joints, bone);
    quaternion parent = rotation_in_model(mesh, joints, mesh->bones[bone].parent);
    quaternion placed = mdi_multiply_rotations(parent, j.rotation);
    j.rotation =
        mdi_multiply_rotations(inverse_rotation(parent), mdi_multiply_rotations(step, placed));
    set_joint(joints, bone, &j);
  }
}

// ---- Layers ------------------------------------------------------------------------------------

// Returns false if the layer leaves every bone as it is, as a set does while it plays `inherit`.
static bool weigh_slots(const layer *l, double time, posed_slot slots[MD25_SLOTS]) {
  double weights[MD25_SLOTS];
  mdi_slot_weights(l->playing->slots, time, weights);
  bool moves = !l->bones;
  for (int i = 0; i < MD25_SLOTS; i++) {
    posed_slot *s = &slots[i];
    s->count = 0;
    s->weight = weights[i] < 1e-9 ? 0 : (float)weights[i];
    if (s->weight == 0) continue;
    s->mask = mask_of(l, i);
    moves = moves || moves_any(s->mask, l->bones);
  }
  return moves;
}

void mdi_apply_layer(kernel with, const layer *l, double time, joint_group *joints) {
  const model *m = l->source;
  posed_slot slots[MD25_SLOTS];
  if (!weigh_slots(l, time, slots)) return;
  term_list terms;
  terms.count = terms.set_count = 0;
  for (int i = 0; i < MD25_SLOTS; i++) {
    posed_slot *s = &slots[i];
    if (s->weight == 0) continue;
    s->count = mdi_blend_slot(l->playing, i, l->scenes, m->mesh.pose_count, time, s->blend);
    if (l->bones && s->mask) {
      add_masked_slot(&terms, l, s, joints);
    } else {
      add_poses(&terms, m, s->blend, s->count, s->weight, l->bones ? l->bones : s->mask);
    }
  }
  if (!l->bones) add_faded_stance(&terms, l, slots, time);
  joint_blend blend = {terms.items, terms.count, m->mesh.bone_count,
                       l->bones ? joints : m->skeleton.grouped_rest};
  mdi_blend_joints(with, &blend, joints);
  if (l->facing_count > 0) restore_facing(l, slots, joints);
}
