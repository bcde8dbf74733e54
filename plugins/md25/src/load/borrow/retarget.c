#include "load/borrow/retarget.h"

#include "base/name_table.h"
#include "formats/common/binary.h"
#include "load/borrow/alignment.h"
#include "load/parts/bone_sets.h"
#include "model/bounds.h"
#include "model/joint_groups.h"

#include <math.h>
#include <string.h>

enum { FLOOR_SAMPLES = 2048 }; // vertices looked at, to find how low a pose reaches

// The borrower's poses and scenes so far, with room for all that are to come.
typedef struct merged_animation {
  joint *poses;
  md25_stored_pose *pose_names;
  scene *scenes;
  int pose_count, scene_count, default_scene;
  name_table scenes_by_name;
} merged_animation;

// ---- Poses -------------------------------------------------------------------------------------

// How low a posed mesh reaches, by the vertices that follow `bones`, or all of them if that is
// NULL.
static float lowest_point(const model *m, const transform *placed, const bone_set *bones) {
  float lowest = INFINITY;
  for (int i = 0; i < m->mesh.vertex_count; i += 1 + m->mesh.vertex_count / FLOOR_SAMPLES) {
    const md25_rigged_vertex *v = &m->mesh.rigged[i];
    if (bones && !has_bone(bones, v->bones[0])) continue;
    float height = 0;
    for (int k = 0; k < 4 && v->weights[k] > 0; k++) {
      transform moves = mdi_compose(&placed[v->bones[k]], &m->skeleton.inverse_binds[v->bones[k]]);
      height += (mdi_rotate(&moves, (vec3){v->position[0], v->position[1], v->position[2]}).z +
                 moves.origin.z) *
                (float)v->weights[k] / 255;
    }
    lowest = fminf(lowest, height);
  }
  return lowest;
}

// Each model's floor is the lowest point of its rest pose. The borrower is raised or lowered until
// it clears its floor by as much as the lender does, times the scale.
static void stand_on_floor(const pairing *p, const float floors[2], const transform *own,
                           const transform *theirs, joint *out) {
  float wanted = floors[0] + (lowest_point(p->theirs, theirs, NULL) - floors[1]) * p->scale;
  float lift = wanted - lowest_point(p->own, own, &p->matched);
  for (int i = 0; i < p->own->mesh.bone_count && isfinite(lift); i++) {
    if (p->own->mesh.bones[i].parent < 0) out[i].translation.z += lift;
  }
}

// The rotation that gives a bone its axes in its match's, under its parent and with its own scale.
static quaternion matching_rotation(const pairing *p, int bone, const transform *parent,
                                    const transform *theirs) {
  transform space = mdi_with_unit_axes(parent), match = mdi_with_unit_axes(theirs);
  transform wanted = mdi_compose(&match, &p->offsets[bone]);
  transform local = mdi_relative_to(&space, &wanted);
  local = with_axes_times(&local, times_signs((vec3){1, 1, 1}, p->own->skeleton.rest[bone].scale));
  if (is_mirrored(&local)) local.left = scaled(local.left, -1); // a scene has mirrored the match
  return mdi_rotation_of(&local);
}

// A matched bone follows the lender's orientation in model space, which is right even if the two
// have different parents. It keeps its own translation, unless it is in the root chain.
static joint retarget_bone(const pairing *p, int bone, const transform *parent,
                           const transform *theirs) {
  joint j = p->own->skeleton.rest[bone];
  int match = p->match[bone];
  if (match < 0) return j;
  j.rotation = matching_rotation(p, bone, parent, &theirs[match]);
  if (!has_bone(&p->root_chain, bone)) return j;
  vec3 moved = subtract(theirs[match].origin, p->their_rest[match].origin);
  vec3 start = mdi_rotate(&p->about_face, p->own_rest[bone].origin);
  j.translation =
      mdi_unrotate(parent, subtract(add_scaled(start, moved, p->scale), parent->origin));
  return j;
}

// Moves each loose bone to where it would be if it hung from its holder.
static void hold_loose_bones(const pairing *p, transform *own, joint *out) {
  const md25_mesh *mesh = &p->own->mesh;
  for (const loose_bone *l = p->loose; l < p->loose + p->loose_count; l++) {
    transform held = mdi_relative_to(&p->own_rest[l->holder], &p->own_rest[l->bone]);
    held = mdi_compose(&own[l->holder], &held);
    int parent = mesh->bones[l->bone].parent;
    out[l->bone].translation =
        parent < 0 ? held.origin : mdi_relative_to(&own[parent], &held).origin;
    mdi_place_bones(mesh->bones, mesh->bone_count, out, own);
  }
}

static void retarget_pose(const pairing *p, const float floors[2], const joint *pose, joint *out) {
  const md25_mesh *mesh = &p->own->mesh;
  if (p->same_rig) {
    for (int i = 0; i < mesh->bone_count; i++)
      out[i] = p->match[i] < 0 ? p->own->skeleton.rest[i] : pose[p->match[i]];
    return;
  }
  transform own[MD25_MAX_BONES], theirs[MD25_MAX_BONES];
  mdi_place_bones(p->theirs->mesh.bones, p->theirs->mesh.bone_count, pose, theirs);
  for (int i = 0; i < mesh->bone_count; i++) {
    transform parent = mesh->bones[i].parent < 0 ? IDENTITY : own[mesh->bones[i].parent];
    out[i] = retarget_bone(p, i, &parent, theirs);
    transform local = mdi_transform_of(&out[i]);
    own[i] = mdi_compose(&parent, &local);
  }
  hold_loose_bones(p, own, out);
  stand_on_floor(p, floors, own, theirs, out);
}

static void add_poses(merged_animation *merged, const lender *from, const pairing *p) {
  const md25_mesh *lent = &from->poses->mesh;
  const float floors[] = {lowest_point(p->own, p->own_rest, &p->matched),
                          lowest_point(p->theirs, p->their_rest, NULL)};
  for (int i = 0; i < lent->pose_count; i++, merged->pose_count++) {
    merged->pose_names[merged->pose_count] = lent->poses[i];
    retarget_pose(p, floors, from->poses->skeleton.poses + i * lent->bone_count,
                  merged->poses + merged->pose_count * p->own->mesh.bone_count);
  }
}

// ---- Scenes ------------------------------------------------------------------------------------

// The borrower's bones for those in a lender's mask.
static const bone_set *borrow_mask(loader *load, const pairing *p, const bone_set *theirs) {
  bone_set *own = mdi_keep(load, 1, sizeof *own);
  for (int i = 0; i < p->own->mesh.bone_count; i++) {
    if (p->match[i] >= 0 && has_bone(theirs, p->match[i]) && !has_bone(&p->root_chain, i))
      add_bone(own, i);
  }
  return own;
}

static void index_scene_names(loader *load, merged_animation *merged, int first) {
  for (int i = first; i < merged->scene_count; i++) {
    const char *name = merged->scenes[i].info.name;
    if (name) mdi_insert_name(load, &merged->scenes_by_name, whole_text(name), i);
  }
}

static void add_scenes(loader *load, merged_animation *merged, const lender *from,
                       const pairing *p) {
  int before = merged->scene_count;
  if (before + from->scenes.count > MAX_SCENES)
    mdi_fail(load, from->plan->where,
             "over the limit of %d scenes; borrow fewer (in the part \"%s\")", MAX_SCENES,
             from->part);
  bool stands_still = merged->scenes[merged->default_scene].info.count == 1;
  for (int i = 0; i < from->scenes.count; i++) {
    scene lent = from->scenes.items[i];
    lent.info.first += merged->pose_count;
    lent.bone_names.length = 0;
    if (lent.bones) lent.bones = borrow_mask(load, p, lent.bones);
    lent.info.line = 0;
    lent.info.sidecar = NULL;
    if (from->plan->as && i == from->scenes.default_scene) lent.info.name = from->plan->as;
    if (from->plan->sets_loop && i == from->scenes.default_scene) lent.info.loop = from->plan->loop;
    if (is_unnamed(&lent.info)) lent.info.name = NULL;
    bool wins = lent.info.name && (i == from->scenes.default_scene ||
                                   mdi_find_scene(&from->scenes, lent.info.name) == i);
    int replaced = wins ? mdi_find_name(&merged->scenes_by_name, whole_text(lent.info.name)) : -1;
    merged->scenes[replaced >= 0 ? replaced : merged->scene_count++] = lent;
  }
  index_scene_names(load, merged, before);
  if (stands_still && merged->scene_count > before) merged->default_scene = before;
}

// ---- Borrowing ---------------------------------------------------------------------------------

static merged_animation begin_merging(loader *load, const model *own, const scene_list *scenes,
                                      const lender *lenders, int lender_count) {
  int poses = own->mesh.pose_count, scene_room = scenes->count, bones = own->mesh.bone_count;
  for (int i = 0; i < lender_count; i++) {
    poses += lenders[i].poses->mesh.pose_count;
    scene_room += lenders[i].scenes.count;
  }
  load->borrowed_bytes += (int64_t)poses * group_count(bones) * (int64_t)sizeof(joint_group);
  if (poses > MAX_POSES || load->borrowed_bytes >> 20 > MAX_DECODED_MIB) {
    mdi_fail(load, lenders->plan->where,
             "borrowing passes the limit of %d poses or %d MiB; borrow less, or from fewer files "
             "(in the part \"%s\")",
             MAX_POSES, MAX_DECODED_MIB, lenders->part);
  }
  merged_animation merged = {.pose_count = own->mesh.pose_count,
                             .scene_count = scenes->count,
                             .default_scene = scenes->default_scene};
  merged.poses = mdi_scratch(load, poses * bones, sizeof(joint));
  merged.pose_names = mdi_keep(load, poses, sizeof(md25_stored_pose));
  merged.scenes = mdi_scratch(load, scene_room, sizeof(scene));
  for (int i = 0; i < merged.pose_count * bones; i++) merged.poses[i] = own->skeleton.poses[i];
  memcpy(merged.pose_names, own->mesh.poses, (size_t)merged.pose_count * sizeof(md25_stored_pose));
  memcpy(merged.scenes, scenes->items, (size_t)merged.scene_count * sizeof(scene));
  index_scene_names(load, &merged, 0);
  return merged;
}

const model *mdi_borrow(loader *load, const model *borrower, scene_list *scenes, lender *lenders,
                        int lender_count) {
  merged_animation merged = begin_merging(load, borrower, scenes, lenders, lender_count);
  pairing *p = mdi_scratch(load, 1, sizeof *p);
  for (lender *from = lenders; from < lenders + lender_count; from++) {
    mdi_pair_bones(load, borrower, from, p);
    if (!p->same_rig) mdi_align_bones(p);
    mdi_resolve_masks(load, &p->theirs->mesh, &from->scenes);
    add_scenes(load, &merged, from, p);
    add_poses(&merged, from, p);
  }
  *scenes = mdi_keep_scenes(load, merged.scenes, merged.scene_count, scenes->sidecar);
  scenes->default_scene = merged.default_scene;
  model *grown = mdi_keep(load, 1, sizeof *grown);
  *grown = *borrower;
  grown->skeleton.poses = merged.poses;
  grown->mesh.poses = merged.pose_names;
  grown->mesh.pose_count = merged.pose_count;
  grown->attachments = NULL; // a .tag file has nothing for the new poses
  mdi_compute_limits(load, grown);
  mdi_group_poses(load, grown);
  return grown;
}
