#include "pose/figure.h"

#include <math.h>
#include <string.h>

// Every part is worked out, shown or not, because its children may be shown.
typedef struct placed_part {
  const model *source; // may be NULL
  transform placement;
  md25_weight blend[MD25_MAX_WEIGHTS];
  int blend_count;
} placed_part;

void mdi_reset_figure(figure *f) {
  for (int t = 0; t < f->character->track_count; t++) f->tracks[t] = fresh_track();
  for (int i = 0; i < f->character->part_count; i++) {
    f->parts[i] = (part_state){.hidden = f->character->parts[i].hidden};
  }
}

transform mdi_blend_attachment(const attachment *a, const md25_weight *blend, int count) {
  transform sum = {.origin = {0, 0, 0}};
  for (int i = 0; i < count; i++) {
    const transform *at = &a->poses[blend[i].pose];
    sum.forward = add_scaled(sum.forward, at->forward, blend[i].weight);
    sum.left = add_scaled(sum.left, at->left, blend[i].weight);
    sum.up = add_scaled(sum.up, at->up, blend[i].weight);
    sum.origin = add_scaled(sum.origin, at->origin, blend[i].weight);
  }
  if (!a->is_tag) return mdi_square_up(&sum);
  return (transform){mdi_direction(sum.forward, (vec3){1, 0, 0}),
                     mdi_direction(sum.left, (vec3){0, 1, 0}),
                     mdi_direction(sum.up, (vec3){0, 0, 1}), sum.origin};
}

static float whole_body_share(const figure *f, int track_index, double time) {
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
static transform join_at_waist(const figure *f, int index, const placed_part *legs, double time) {
  const part *torso = &f->character->parts[index];
  int known_poses = f->character->parts[torso->parent].info.mesh->pose_count;
  vec3 from_own = {0, 0, 0}, from_whole = {0, 0, 0};
  float legs_share = 0, share = whole_body_share(f, torso->track, time);
  for (int i = 0; i < legs->blend_count; i++) {
    md25_weight w = legs->blend[i];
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

static transform place_part(const figure *f, int index, const placed_part *placed, double time) {
  const part *p = &f->character->parts[index];
  const part_state *state = &f->parts[index];
  if (p->parent < 0) return mdi_from_angles(state->yaw, state->pitch, state->roll);
  const placed_part *parent = &placed[p->parent];
  transform local = p->waist ? join_at_waist(f, index, parent, time)
                             : mdi_from_angles(state->yaw, state->pitch, state->roll);
  const attachment *at =
      p->attachment && parent->source ? mdi_find_attachment(parent->source, p->attachment) : NULL;
  if (at) {
    transform mount = mdi_blend_attachment(at, parent->blend, parent->blend_count);
    local = mdi_compose(&mount, &local);
  }
  return mdi_compose(&parent->placement, &local);
}

static void describe(const figure *f, int index, const placed_part *placed, double time,
                     md25_part *out) {
  const part *p = &f->character->parts[index];
  const track *t = &f->tracks[p->track];
  out->name = p->info.name;
  out->index = index;
  out->at_eye = p->at_eye;
  out->mesh = &placed->source->mesh;
  out->skins =
      &p->models[f->parts[index].model].skins[f->parts[index].skin * out->mesh->surface_count];
  mdi_to_matrix(&placed->placement, out->matrix);
  double weights[MD25_SLOTS];
  mdi_slot_weights(t, time, weights);
  for (int i = 0; i < MD25_SLOTS; i++) {
    out->frames[i] = t->slots[i].scene;
    out->slot_weights[i] = (float)weights[i];
  }
  out->scene = &scene_at(&f->character->tracks[p->track].scenes, t->slots[0].scene)->info;
  out->weight_count = placed->blend_count;
  memcpy(out->weights, placed->blend, (size_t)placed->blend_count * sizeof *placed->blend);
}

bool mdi_pose_figure(const figure *f, double time, md25_view view, md25_pose *pose) {
  if (!is_view(view) || !(fabs(time) <= LARGEST_NUMBER)) return false;
  placed_part placed[MD25_MAX_PARTS];
  pose->part_count = 0;
  for (int i = 0; i < f->character->part_count; i++) {
    const part *p = &f->character->parts[i];
    if (view == MD25_THIRD_PERSON && !p->seen_by_others) continue;
    placed_part *this_part = &placed[i];
    this_part->source = p->models[f->parts[i].model].source;
    this_part->blend_count = 0;
    if (this_part->source) {
      this_part->blend_count =
          mdi_blend(&f->tracks[p->track], &f->character->tracks[p->track].scenes,
                    this_part->source->mesh.pose_count, time, this_part->blend);
    }
    this_part->placement = place_part(f, i, placed, time);
    if (!this_part->source || f->parts[i].hidden || !p->info.in_view[view]) continue;
    describe(f, i, this_part, time, &pose->parts[pose->part_count++]);
  }
  return true;
}
