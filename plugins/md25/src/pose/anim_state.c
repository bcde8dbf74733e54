#include "pose/anim_state.h"

#include "pose/bones.h"

#include <math.h>
#include <string.h>

typedef struct blend {
  double slot_weights[MD25_SLOTS];
  md25_weight weights[MD25_MAX_WEIGHTS];
  int count;
} blend;

// Every part is worked out, shown or not, because its children may be shown.
typedef struct placed_part {
  const model *source; // may be NULL
  transform placement;
  const blend *blend; // its own, or else its leader's
  blend own_blend;
  const md25_transform *bones; // NULL unless it is skeletal
} placed_part;

void mdi_reset_anim_state(anim_state *f) {
  for (int t = 0; t < f->character->track_count; t++) {
    const track_info *info = &f->character->tracks[t];
    f->tracks[t] = fresh_track();
    if (f->character->parts[info->leader].bones)
      f->tracks[t].slots[0].scene = f->tracks[t].resume = info->scenes.opening;
  }
  for (int i = 0; i < f->character->part_count; i++) {
    f->parts[i] = (part_state){.hidden = f->character->parts[i].hidden};
  }
}

bool mdi_add_control(anim_state *f, md25_bone_control control) {
  if (!f->controls || f->controls->count == MD25_MAX_CONTROLS ||
      !mdi_is_control(f->character, &control))
    return false;
  control.part = f->character->parts[control.part].owner;
  f->controls->items[f->controls->count++] = control;
  return true;
}

static transform with_unit_axes(const transform *t) {
  return (transform){mdi_direction(t->forward, (vec3){1, 0, 0}),
                     mdi_direction(t->left, (vec3){0, 1, 0}), mdi_direction(t->up, (vec3){0, 0, 1}),
                     t->origin};
}

static transform blend_attachment(const attachment *a, const md25_weight *weights, int count) {
  transform sum = {.origin = {0, 0, 0}};
  for (int i = 0; i < count; i++) {
    const transform *at = &a->poses[weights[i].pose];
    sum.forward = add_scaled(sum.forward, at->forward, weights[i].weight);
    sum.left = add_scaled(sum.left, at->left, weights[i].weight);
    sum.up = add_scaled(sum.up, at->up, weights[i].weight);
    sum.origin = add_scaled(sum.origin, at->origin, weights[i].weight);
  }
  return a->is_tag ? with_unit_axes(&sum) : mdi_square_up(&sum);
}

bool mdi_locate(const model *m, const char *name, const md25_weight *weights, int count,
                const md25_transform *bones, transform *found) {
  int bone = mdi_find_bone(&m->mesh, name);
  if (bone < 0) {
    const attachment *other = mdi_find_attachment(m, name);
    if (other) *found = blend_attachment(other, weights, count);
    return other != NULL;
  }
  transform placed =
      bones ? private_transform(&bones[bone]) : mdi_place_one_bone(m, weights, count, bone);
  *found = with_unit_axes(&placed);
  return true;
}

static float whole_body_share(const anim_state *f, int track_index, double time) {
  const track *t = &f->tracks[track_index];
  const scene_list *scenes = &f->character->tracks[track_index].scenes;
  double weights[MD25_SLOTS], share = 0;
  mdi_slot_weights(t, time, weights);
  for (int i = 0; i < MD25_SLOTS; i++) {
    if (weights[i] > 0 && scene_at(scenes, t->slots[i].scene)->info.whole) share += weights[i];
  }
  return (float)fmin(share, 1);
}

// The torso's own poses have their waist at the origin; its whole-body poses have it where the legs
// do. So a blend has it somewhere between. That point is moved onto the legs' waist, and the torso
// turns about it, by less and less as the whole-body poses take over.
static transform join_at_waist(const anim_state *f, int index, const placed_part *legs,
                               double time) {
  const part *torso = &f->character->parts[index];
  int known_poses = f->character->parts[torso->parent].info.mesh->pose_count;
  vec3 from_own = {0, 0, 0}, from_whole = {0, 0, 0};
  float legs_share = 0, share = whole_body_share(f, torso->track, time);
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
  const part_state *state = &f->parts[index];
  double turn = 1 - share;
  transform waist =
      mdi_from_angles(remainder(state->yaw, 360) * turn, remainder(state->pitch, 360) * turn,
                      remainder(state->roll, 360) * turn);
  waist.origin = subtract(add_scaled(from_own, from_whole, 1), mdi_rotate(&waist, torso_waist));
  return waist;
}

static transform place_part(const anim_state *f, int index, const placed_part *placed,
                            double time) {
  const part *p = &f->character->parts[index];
  const part_state *state = &f->parts[index];
  if (p->parent < 0) return mdi_from_angles(state->yaw, state->pitch, state->roll);
  const placed_part *parent = &placed[p->parent];
  if (p->bones) return parent->placement; // its angles go into its spine
  bool is_fixed =
      !p->waist && !p->attachment && state->yaw == 0 && state->pitch == 0 && state->roll == 0;
  if (is_fixed) return parent->placement;
  transform local = p->waist ? join_at_waist(f, index, parent, time)
                             : mdi_from_angles(state->yaw, state->pitch, state->roll);
  transform mount;
  if (p->attachment && parent->source &&
      mdi_locate(parent->source, p->attachment, parent->blend->weights, parent->blend->count,
                 parent->bones, &mount)) {
    local = mdi_compose(&mount, &local);
  }
  return mdi_compose(&parent->placement, &local);
}

static void describe(const anim_state *f, int index, const placed_part *placed, double time,
                     md25_part *out) {
  const part *p = &f->character->parts[index];
  const track *t = &f->tracks[p->track];
  out->size = sizeof *out;
  out->name = p->info.name;
  out->index = index;
  out->at_eye = p->at_eye;
  out->mesh = &placed->source->mesh;
  out->skins = mdi_skins_at(&p->models[f->parts[index].model], f->parts[index].skin, time);
  out->shape = p->models[f->parts[index].model].shape;
  mdi_to_matrix(&placed->placement, out->matrix);
  for (int i = 0; i < MD25_SLOTS; i++) {
    out->frames[i] = t->slots[i].scene;
    out->slot_weights[i] = (float)placed->blend->slot_weights[i];
  }
  out->scene = &scene_at(&f->character->tracks[p->track].scenes, t->slots[0].scene)->info;
  out->bones = placed->bones;
  out->weight_count = placed->blend->count;
  for (int i = 0; i < out->weight_count; i++) out->weights[i] = placed->blend->weights[i];
}

static void blend_part(const anim_state *f, int index, double time, placed_part *placed) {
  const track_info *info = &f->character->tracks[f->character->parts[index].track];
  const track *t = &f->tracks[f->character->parts[index].track];
  placed_part *own = &placed[index];
  const placed_part *leader = &placed[info->leader];
  int poses = own->source->mesh.pose_count;
  if (leader != own && leader->source && leader->source->mesh.pose_count == poses) {
    own->blend = leader->blend;
  } else {
    mdi_slot_weights(t, time, own->own_blend.slot_weights);
    own->own_blend.count = mdi_blend(t, own->own_blend.slot_weights, &info->scenes, poses, time,
                                     own->own_blend.weights);
  }
}

// Returns how many of `spare_bones` it took.
static int work_out_part(const anim_state *f, int index, double time, placed_part *placed,
                         md25_transform *spare_bones) {
  const part *p = &f->character->parts[index];
  placed_part *own = &placed[index];
  own->source = p->models[f->parts[index].model].source;
  own->blend = &own->own_blend;
  own->own_blend.count = 0;
  own->bones = p->bones ? placed[p->parent].bones : NULL;
  own->placement = place_part(f, index, placed, time);
  if (!own->source) return 0;
  blend_part(f, index, time, placed);
  if (own->bones || own->source->mesh.bone_count == 0) return 0;
  mdi_pose_bones(f, index, &own->placement, time, spare_bones);
  own->bones = spare_bones;
  return own->source->mesh.bone_count;
}

bool mdi_make_pose(const anim_state *f, double time, md25_view view, md25_pose *pose) {
  if (!is_view(view) || !(fabs(time) <= LARGEST_NUMBER)) return false;
  placed_part placed[MD25_MAX_PARTS];
  pose->part_count = 0;
  for (int i = 0, bones = 0; i < f->character->part_count; i++) {
    const part *p = &f->character->parts[i];
    placed[i].source = NULL;
    if (view == MD25_THIRD_PERSON && !p->seen_by_others) continue;
    bones += work_out_part(f, i, time, placed, pose->bones + bones);
    if (!placed[i].source || f->parts[i].hidden || !p->info.in_view[view]) continue;
    describe(f, i, &placed[i], time, &pose->parts[pose->part_count++]);
  }
  return true;
}

void mdi_pose_part_bones(const anim_state *f, int index, double time, transform *bones) {
  placed_part placed[MD25_MAX_PARTS];
  md25_transform all[MD25_MAX_POSED_BONES];
  for (int i = 0, used = 0; i <= index; i++) used += work_out_part(f, i, time, placed, all + used);
  memcpy(bones, placed[index].bones, (size_t)placed[index].source->mesh.bone_count * sizeof *bones);
}
