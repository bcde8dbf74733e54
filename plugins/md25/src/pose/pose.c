#include "pose/pose.h"

#include "pose/attachment.h"
#include "pose/bones.h"
#include "pose/fade.h"
#include "pose/part_placement.h"

#include <math.h>
#include <string.h>

typedef struct blend {
  float slot_weights[MD25_SLOTS];
  md25_weight weights[MD25_MAX_WEIGHTS];
  int count;
} blend;

// A part while a pose is being made. Hidden parts are placed too, because their children may show.
typedef struct placed_part {
  const model *source; // may be NULL
  transform placement;
  const blend *blend; // its own, or else its leader's
  blend own_blend;
  const md25_transform *bones; // NULL unless it is skeletal
} placed_part;

static float whole_body_share(const anim_state *anim, int track_index, double time) {
  const track *t = &anim->tracks[track_index];
  const scene_list *scenes = &anim->character->tracks[track_index].scenes;
  double weights[MD25_SLOTS], share = 0;
  mdi_slot_weights(t->slots, time, weights);
  for (int i = 0; i < MD25_SLOTS; i++) {
    if (weights[i] > 0 && scene_at(scenes, t->slots[i].scene)->info.whole) share += weights[i];
  }
  return (float)fmin(share, 1);
}

// The torso's own poses have their waist at the origin; its whole-body poses have it where the legs
// do. So a blend has it somewhere between. That point is moved onto the legs' waist, and the torso
// turns about it, by less and less as the whole-body poses take over.
static transform join_at_waist(const anim_state *anim, int index, const placed_part *legs,
                               double time) {
  const part *torso = &anim->character->parts[index];
  int known_poses = anim->character->parts[torso->parent].info.mesh->pose_count;
  vec3 from_own = {0, 0, 0}, from_whole = {0, 0, 0};
  float legs_share = 0, share = whole_body_share(anim, torso->track, time);
  for (int i = 0; i < legs->blend->count; i++) {
    md25_weight w = legs->blend->weights[i];
    const waist_pose *at = &torso->waist[w.pose < known_poses ? w.pose : 0];
    vec3 *sum = at->whole ? &from_whole : &from_own;
    *sum = add_scaled(*sum, at->pivot, w.weight);
    if (at->whole) legs_share += w.weight;
  }
  // The shares are equal, unless rules have put a whole-body scene in one half alone.
  vec3 torso_waist = from_whole;
  if (share > legs_share + 1e-5F) {
    torso_waist = add_scaled(from_whole, from_own, (share - legs_share) / (1 - legs_share));
  } else if (share < legs_share - 1e-5F) {
    torso_waist = scaled(from_whole, share / legs_share);
  }
  const part_state *state = &anim->parts[index];
  double turn = 1 - share;
  transform waist = mdi_own_placement(torso, state,
                                      mdi_from_angles(within_half_turn(state->yaw) * turn,
                                                      within_half_turn(state->pitch) * turn,
                                                      within_half_turn(state->roll) * turn));
  vec3 joint_at = subtract(add_scaled(from_own, from_whole, 1), mdi_rotate(&waist, torso_waist));
  waist.origin = add_scaled(joint_at, waist.origin, 1);
  return waist;
}

static transform own_placement(const part *p, const part_state *state) {
  return mdi_own_placement(p, state, mdi_from_angles(state->yaw, state->pitch, state->roll));
}

static transform place_part(const anim_state *anim, int index, const placed_part *placed,
                            double time) {
  const part *p = &anim->character->parts[index];
  const part_state *state = &anim->parts[index];
  if (p->parent < 0) return own_placement(p, state);
  const placed_part *parent = &placed[p->parent];
  if (p->bones) return parent->placement; // its angles go into its spine
  bool is_fixed = !p->waist && !p->attachment && !is_turned(state) && !is_moved(p, state);
  if (is_fixed) return parent->placement;
  transform local = p->waist ? join_at_waist(anim, index, parent, time) : own_placement(p, state);
  transform mount;
  if (p->attachment && parent->source &&
      mdi_locate_attachment(parent->source, p->attachment, parent->blend->weights,
                            parent->blend->count, parent->bones, &mount)) {
    local = mdi_compose(&mount, &local);
    // A mirror image would be drawn inside out, so the part keeps only its front and its top.
    if (is_mirrored(&local)) local.left = scaled(local.left, -1);
  }
  return mdi_compose(&parent->placement, &local);
}

static void fill_part(const anim_state *anim, int index, const placed_part *placed,
                      double host_time, md25_part *out) {
  const part *p = &anim->character->parts[index];
  const track *t = &anim->tracks[p->track];
  out->size = sizeof *out;
  out->name = p->info.name;
  out->index = index;
  out->at_eye = p->at_eye;
  out->mesh = &placed->source->mesh;
  out->skins =
      mdi_skins_at(&p->models[anim->parts[index].model], anim->parts[index].skin, host_time);
  out->shape = p->models[anim->parts[index].model].shape;
  mdi_to_matrix(&placed->placement, out->matrix);
  for (int i = 0; i < MD25_SLOTS; i++) out->frames[i] = t->slots[i].scene;
  memcpy(out->slot_weights, placed->blend->slot_weights, sizeof out->slot_weights);
  out->scene = &scene_at(&anim->character->tracks[p->track].scenes, t->slots[0].scene)->info;
  out->bones = placed->bones;
  out->weight_count = placed->blend->count;
  for (int i = 0, count = out->weight_count; i < count; i++)
    out->weights[i] = placed->blend->weights[i];
}

static void blend_part(const anim_state *anim, int index, double time, placed_part *placed) {
  const track_info *info = &anim->character->tracks[anim->character->parts[index].track];
  const track *t = &anim->tracks[anim->character->parts[index].track];
  placed_part *own = &placed[index];
  const placed_part *leader = &placed[info->leader];
  int poses = own->source->mesh.pose_count;
  if (leader != own && leader->source && leader->source->mesh.pose_count == poses) {
    own->blend = leader->blend;
  } else {
    double weights[MD25_SLOTS];
    mdi_slot_weights(t->slots, time, weights);
    own->own_blend.count =
        mdi_blend(t, weights, &info->scenes, poses, time, own->own_blend.weights);
    for (int i = 0; i < MD25_SLOTS; i++) own->own_blend.slot_weights[i] = (float)weights[i];
  }
}

// A skeleton's bones go in `spare_bones`. Returns how many of those were used.
static int pose_part(const anim_state *anim, int index, double time, placed_part *placed,
                     md25_transform *spare_bones) {
  const part *p = &anim->character->parts[index];
  placed_part *own = &placed[index];
  own->source = p->models[anim->parts[index].model].source;
  own->blend = &own->own_blend;
  own->own_blend.count = 0;
  own->bones = p->bones ? placed[p->parent].bones : NULL;
  own->placement = place_part(anim, index, placed, time);
  if (!own->source) return 0;
  blend_part(anim, index, time, placed);
  if (own->bones || own->source->mesh.bone_count == 0) return 0;
  mdi_pose_bones(anim, index, &own->placement, time, spare_bones);
  own->bones = spare_bones;
  return own->source->mesh.bone_count;
}

bool mdi_make_pose(const anim_state *anim, double host_time, md25_view view, md25_pose *pose) {
  if (!is_view(view) || !(fabs(host_time) <= LARGEST_NUMBER)) return false;
  double time = actor_time(anim, host_time);
  placed_part placed[MD25_MAX_PARTS];
  pose->part_count = 0;
  for (int i = 0, bones = 0; i < anim->character->part_count; i++) {
    const part *p = &anim->character->parts[i];
    placed[i].source = NULL;
    if (view == MD25_THIRD_PERSON && !p->in_third_person) continue;
    bones += pose_part(anim, i, time, placed, pose->bones + bones);
    if (!placed[i].source || anim->parts[i].hidden || !p->info.in_view[view]) continue;
    fill_part(anim, i, &placed[i], host_time, &pose->parts[pose->part_count++]);
  }
  return true;
}

void mdi_pose_part_bones(const anim_state *anim, int index, double time, transform *bones) {
  placed_part placed[MD25_MAX_PARTS];
  md25_transform all[MD25_MAX_POSED_BONES];
  for (int i = 0, used = 0; i <= index; i++) used += pose_part(anim, i, time, placed, all + used);
  if (!placed[index].bones) return;
  memcpy(bones, placed[index].bones, (size_t)placed[index].source->mesh.bone_count * sizeof *bones);
}
