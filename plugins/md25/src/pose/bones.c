#include "pose/bones.h"

#include "pose/layers.h"
#include "pose/part_placement.h"

#include <math.h>
#include <string.h>

static const float radians_a_degree = 3.14159265358979323846F / 180;

// Stored poses, with no masks.
static joint_blend plain_blend(const model *m, const md25_weight *weights, int count,
                               joint_term terms[MD25_MAX_WEIGHTS]) {
  for (int i = 0; i < count; i++)
    terms[i] = (joint_term){grouped_pose(m, weights[i].pose), weights[i].weight, NULL};
  return (joint_blend){terms, count, m->mesh.bone_count, m->skeleton.grouped_rest};
}

void mdi_bones_of_part(const md25_part *posed, transform *placed) {
  const md25_mesh *mesh = posed->mesh;
  md25_transform blended[MD25_MAX_BONES];
  if (!posed->bones) {
    joint_term terms[MD25_MAX_WEIGHTS];
    joint_group joints[MAX_GROUPS];
    joint_blend blend = plain_blend(model_of(mesh), posed->weights, posed->weight_count, terms);
    mdi_blend_joints(mdi_best_kernel(), &blend, joints);
    mdi_place_joints(mdi_best_kernel(), mesh->bones, joints, 0, mesh->bone_count, blended);
  }
  memcpy(placed, posed->bones ? posed->bones : blended, (size_t)mesh->bone_count * sizeof *placed);
}

transform mdi_place_one_bone(const model *m, const md25_weight *blend, int count, int bone) {
  joint_term terms[MD25_MAX_WEIGHTS];
  joint_blend plain = plain_blend(m, blend, count, terms);
  transform placed = IDENTITY;
  for (; bone >= 0; bone = m->mesh.bones[bone].parent) {
    joint blended = mdi_blend_one_joint(&plain, bone);
    transform local = mdi_transform_of(&blended);
    placed = mdi_compose(&local, &placed);
  }
  return placed;
}

// ---- Turning -----------------------------------------------------------------------------------

// Turns a bone about its own origin.
static void turn_bone(transform *bone, const transform *by) {
  vec3 origin = bone->origin;
  *bone = mdi_compose(by, bone);
  bone->origin = origin;
}

static transform inverse_turn(const transform *t) {
  return (transform){.forward = {t->forward.x, t->left.x, t->up.x},
                     .left = {t->forward.y, t->left.y, t->up.y},
                     .up = {t->forward.z, t->left.z, t->up.z}};
}

// A part's spine, as it is bent bone by bone.
typedef struct bend {
  const part *bent;
  double yaw, pitch, roll; // degrees, for the whole spine
  int steps;               // how many of its bones have been given a share
  transform turn;          // their shares together
} bend;

static transform turn_after(const bend *b, int steps) {
  double share = (double)steps / b->bent->spine_count;
  return mdi_from_angles(b->yaw * share, b->pitch * share, b->roll * share);
}

// Each bone of a spine takes the turn one step further, so that the last ends at the whole of it.
static void bend_spine(bend *b, int bone, transform *placed) {
  for (int step = 0; step < b->bent->spine_count; step++) {
    if (b->bent->spine[step] != bone) continue;
    if (step != b->steps) b->turn = turn_after(b, step);
    transform back = inverse_turn(&b->turn);
    b->steps = step + 1;
    b->turn = turn_after(b, b->steps);
    transform further = mdi_compose(&b->turn, &back);
    turn_bone(placed, &further);
  }
}

// Turns a bone's front towards a point. Its front is the direction that faces +X in the rest pose.
static void face_point(const model *m, int bone, vec3 point, float most_degrees,
                       transform *placed) {
  vec3 front =
      mdi_normalize(mdi_rotate(placed, m->skeleton.inverse_binds[bone].forward), (vec3){1, 0, 0});
  vec3 wanted = mdi_normalize(subtract(point, placed->origin), front), axis = cross(front, wanted);
  double angle = fmin(atan2(sqrt((double)dot(axis, axis)), dot(front, wanted)),
                      fmaxf(most_degrees, 0) * radians_a_degree);
  transform by = mdi_axes_of(mdi_turn_about(axis, angle));
  turn_bone(placed, &by);
}

// ---- The skeleton ------------------------------------------------------------------------------

typedef struct posing {
  const anim_state *anim;
  int owner;
  const model *source;
  const transform *placement;
  bool is_default; // sets, spines and controls number the bones of the default model
  kernel with;
} posing;

// What is done to bones after their scenes.
typedef struct adjustments {
  bone_set bones; // those that a spine or a control changes
  bend bends[MD25_MAX_PARTS];
  int bend_count;
} adjustments;

static void list_adjustments(const posing *p, adjustments *out) {
  const md25_character *character = p->anim->character;
  out->bones = (bone_set){0};
  out->bend_count = 0;
  if (!p->is_default) return;
  for (int i = p->owner; i < character->part_count; i++) {
    const part *member = &character->parts[i];
    if (member->owner != p->owner || member->spine_count == 0) continue;
    static const part_state none = {0};
    const part_state *own = member->bones ? &p->anim->parts[i] : &none;
    double aim = shown_aim(&p->anim->tracks[member->track]);
    if (aim == 0 && !is_turned(own)) continue;
    out->bends[out->bend_count++] = (bend){member,
                                           within_half_turn(own->yaw),
                                           within_half_turn(own->pitch) + aim,
                                           within_half_turn(own->roll),
                                           0,
                                           IDENTITY};
    for (int k = 0; k < member->spine_count; k++) add_bone(&out->bones, member->spine[k]);
  }
  for (int i = 0; i < p->anim->controls->count; i++) {
    const md25_bone_control *c = &p->anim->controls->items[i];
    for (int k = c->first; c->part == p->owner && k <= c->last; k++) add_bone(&out->bones, k);
  }
}

static const md25_bone_control *control_of(const posing *p, int index, int bone) {
  const md25_bone_control *c = &p->anim->controls->items[index];
  return c->part == p->owner && bone >= c->first && bone <= c->last ? c : NULL;
}

static transform local_transform(const posing *p, int bone, const joint *blended) {
  transform local = mdi_transform_of(blended);
  for (int i = 0; i < p->anim->controls->count; i++) {
    const md25_bone_control *c = control_of(p, i, bone);
    if (!c || c->action != MD25_SET_BONES) continue;
    transform axes = mdi_from_angles(c->angles[0], c->angles[1], c->angles[2]);
    local = (transform){scaled(axes.forward, blended->scale.x),
                        scaled(axes.left, blended->scale.y),
                        scaled(axes.up, blended->scale.z),
                        {c->point[0], c->point[1], c->point[2]}};
  }
  return local;
}

static void adjust_bone(const posing *p, adjustments *adjusted, int bone, transform *placed) {
  for (int i = 0; i < adjusted->bend_count; i++) bend_spine(&adjusted->bends[i], bone, placed);
  for (int i = 0; i < p->anim->controls->count; i++) {
    const md25_bone_control *c = control_of(p, i, bone);
    if (c && c->action == MD25_TURN_BONES) {
      transform by = mdi_from_angles(c->angles[0], c->angles[1], c->angles[2]);
      turn_bone(placed, &by);
    } else if (c && c->action == MD25_AIM_BONES) {
      vec3 point = subtract((vec3){c->point[0], c->point[1], c->point[2]}, p->placement->origin);
      face_point(p->source, bone, mdi_unrotate(p->placement, point), c->angles[0], placed);
    }
  }
}

static void apply_layers(const posing *p, double time, joint_group *joints) {
  const md25_character *character = p->anim->character;
  for (int i = p->owner; i < character->part_count; i++) {
    const part *member = &character->parts[i];
    if (member->owner != p->owner) continue;
    layer l = {p->source,
               &p->anim->tracks[member->track],
               &character->tracks[member->track].scenes,
               p->is_default && !member->follows,
               member->bones,
               member->spine,
               member->keep_facing ? member->spine_count : 0};
    mdi_apply_layer(p->with, &l, time, joints);
  }
}

// The kernel places each run of bones between those that are adjusted.
static void place_bones(const posing *p, const joint_group *joints, md25_transform *placed) {
  const md25_mesh *mesh = &p->source->mesh;
  adjustments adjusted;
  list_adjustments(p, &adjusted);
  for (int first = 0, bone; first < mesh->bone_count; first = bone + 1) {
    bone = next_bone(&adjusted.bones, first, mesh->bone_count);
    mdi_place_joints(p->with, mesh->bones, joints, first, bone, placed);
    if (bone == mesh->bone_count) return;
    joint blended = joint_at(joints, bone);
    transform local = local_transform(p, bone, &blended);
    transform own = in_model_space(&mesh->bones[bone], &local, placed);
    adjust_bone(p, &adjusted, bone, &own);
    set_md25_transform(&placed[bone], own);
  }
}

void mdi_pose_bones(const anim_state *anim, int owner, const transform *placement, double time,
                    md25_transform *bones) {
  int shown = anim->parts[owner].model;
  posing p = {anim,      owner,      anim->character->parts[owner].models[shown].source,
              placement, shown == 0, mdi_best_kernel()};
  joint_group joints[MAX_GROUPS];
  apply_layers(&p, time, joints);
  place_bones(&p, joints, bones);
}
