#include "pose/bones.h"

#include "pose/layers.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(transform) == sizeof(md25_transform), "both are twelve bare floats");

static const float radians_a_degree = 3.14159265358979323846F / 180;

void mdi_bones_of_part(const md25_part *posed, transform *placed) {
  const model *m = model_of(posed->mesh);
  if (posed->bones) {
    memcpy(placed, posed->bones, (size_t)m->mesh.bone_count * sizeof *placed);
    return;
  }
  joint joints[MD25_MAX_BONES];
  for (int i = 0; i < m->mesh.bone_count; i++)
    joints[i] = mdi_blend_joint(m, i, posed->weights, posed->weight_count);
  mdi_place_bones(m->mesh.bones, m->mesh.bone_count, joints, placed);
}

transform mdi_place_one_bone(const model *m, const md25_weight *blend, int count, int bone) {
  transform placed = IDENTITY;
  for (; bone >= 0; bone = m->mesh.bones[bone].parent) {
    joint blended = mdi_blend_joint(m, bone, blend, count);
    transform local = mdi_transform_of(&blended);
    placed = mdi_compose(&local, &placed);
  }
  return placed;
}

// ---- Turning -----------------------------------------------------------------------------------

// Turns a bone about its own origin.
static void turn_bone(transform *bone, const transform *by) {
  *bone = (transform){mdi_rotate(by, bone->forward), mdi_rotate(by, bone->left),
                      mdi_rotate(by, bone->up), bone->origin};
}

// Each bone of a spine takes the turn one step further, so that the last ends at the whole of it.
static void bend_spine(const anim_state *anim, int index, int bone, transform *placed) {
  const part *p = &anim->character->parts[index];
  const part_state none = {0}, *own = p->bones ? &anim->parts[index] : &none;
  double pitch = remainder(own->pitch, 360) + shown_aim(&anim->tracks[p->track]);
  for (int step = 0; step < p->spine_count; step++) {
    if (p->spine[step] != bone) continue;
    transform ends[2];
    for (int end = 0; end < 2; end++) {
      double share = (double)(step + end) / p->spine_count;
      ends[end] = mdi_from_angles(remainder(own->yaw, 360) * share, pitch * share,
                                  remainder(own->roll, 360) * share);
    }
    transform back = {mdi_unrotate(ends, (vec3){1, 0, 0}),
                      mdi_unrotate(ends, (vec3){0, 1, 0}),
                      mdi_unrotate(ends, (vec3){0, 0, 1}),
                      {0, 0, 0}};
    transform further = mdi_compose(&ends[1], &back);
    turn_bone(placed, &further);
  }
}

// Turns a bone's front towards a point. Its front is the direction that faces +X in the rest pose.
static void face_point(const model *m, int bone, vec3 point, float most_degrees,
                       transform *placed) {
  vec3 front =
      mdi_normalize(mdi_rotate(placed, m->skeleton.inverse_binds[bone].forward), (vec3){1, 0, 0});
  vec3 wanted = mdi_normalize(subtract(point, placed->origin), front), axis = cross(front, wanted);
  float angle = fminf(atan2f(sqrtf(dot(axis, axis)), dot(front, wanted)),
                      fmaxf(most_degrees, 0) * radians_a_degree);
  axis = scaled(mdi_normalize(axis, (vec3){0, 0, 1}), sinf(angle / 2));
  transform by = mdi_axes_of((quaternion){axis.x, axis.y, axis.z, cosf(angle / 2)});
  turn_bone(placed, &by);
}

// ---- The skeleton ------------------------------------------------------------------------------

typedef struct posing {
  const anim_state *anim;
  int owner;
  const model *source;
  const transform *placement;
  bool is_default; // sets, spines and controls number the bones of the default model
} posing;

static const md25_bone_control *control_of(const posing *p, int index, int bone) {
  const md25_bone_control *c = &p->anim->controls->items[index];
  return c->part == p->owner && bone >= c->first && bone <= c->last ? c : NULL;
}

static transform local_transform(const posing *p, int bone, const joint *blended) {
  transform local = mdi_transform_of(blended);
  for (int i = 0; p->is_default && i < p->anim->controls->count; i++) {
    const md25_bone_control *c = control_of(p, i, bone);
    if (!c || c->action != MD25_SET_BONES) continue;
    transform axes = mdi_from_angles(c->angles[0], c->angles[1], c->angles[2]);
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the owner's layer sets every joint
    local = (transform){scaled(axes.forward, blended->scale.x),
                        scaled(axes.left, blended->scale.y),
                        scaled(axes.up, blended->scale.z),
                        {c->point[0], c->point[1], c->point[2]}};
  }
  return local;
}

static void adjust_bone(const posing *p, int bone, transform *placed) {
  const md25_character *character = p->anim->character;
  for (int i = p->owner; i < character->part_count; i++) {
    if (character->parts[i].owner == p->owner && character->parts[i].spine_count > 0)
      bend_spine(p->anim, i, bone, placed);
  }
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

static void apply_layers(const posing *p, double time, joint *joints) {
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
    mdi_apply_layer(&l, time, joints);
  }
}

void mdi_pose_bones(const anim_state *anim, int owner, const transform *placement, double time,
                    md25_transform *bones) {
  int shown = anim->parts[owner].model;
  posing p = {anim, owner, anim->character->parts[owner].models[shown].source, placement,
              shown == 0};
  joint joints[MD25_MAX_BONES];
  transform placed[MD25_MAX_BONES];
  apply_layers(&p, time, joints);
  const md25_mesh *mesh = &p.source->mesh;
  for (int i = 0; i < mesh->bone_count; i++) {
    transform local = local_transform(&p, i, &joints[i]);
    placed[i] =
        mesh->bones[i].parent < 0 ? local : mdi_compose(&placed[mesh->bones[i].parent], &local);
    if (p.is_default) adjust_bone(&p, i, &placed[i]);
  }
  memcpy(bones, placed, (size_t)mesh->bone_count * sizeof *bones);
}
