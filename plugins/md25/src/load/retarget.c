#include "load/retarget.h"

#include "base/name_table.h"
#include "formats/common/binary.h"
#include "load/bone_sets.h"
#include "model/bounds.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FLOOR_SAMPLES = 2048 }; // vertices looked at, to find how low a pose reaches

static const vec3 as_they_are = {1, 1, 1}; // as signs for three axes

typedef struct pairing {
  const model *own, *theirs;
  int match[MD25_MAX_BONES]; // for each own bone, theirs of that name, or -1
  transform own_rest[MD25_MAX_BONES], their_rest[MD25_MAX_BONES]; // in model space
  bone_set root_chain; // the root and the bones above it, which move the body through space
  bone_set matched;
  vec3 half_turns[MD25_MAX_BONES]; // for each matched bone, -1 on those of their axes to reverse
  bool same_rig; // every match has the same parent, rest position and mirrored axes
  float scale;   // the borrower's size over the lender's
} pairing;

// The borrower's poses and scenes so far, with room for all that are to come.
typedef struct merged_animation {
  joint *poses;
  md25_stored_pose *pose_names;
  scene *scenes;
  int pose_count, scene_count, default_scene;
  name_table scenes_by_name;
} merged_animation;

static float length_of(vec3 v) {
  return sqrtf(dot(v, v));
}

// ---- Matching ----------------------------------------------------------------------------------

static void apply_map(loader *load, const lender *from, pairing *p) {
  for (int i = 0; i < from->plan->map_count; i++) {
    bone_alias names = from->plan->map[i];
    int own = mdi_check_bone(load, names.where, from->part, &p->own->mesh, names.own);
    p->match[own] = mdi_check_bone(load, names.where, from->part, &p->theirs->mesh, names.theirs);
  }
}

static bool has_same_parent(const pairing *p, int bone) {
  int parent = p->own->mesh.bones[bone].parent;
  return (parent < 0 ? -1 : p->match[parent]) == p->theirs->mesh.bones[p->match[bone]].parent &&
         (parent < 0 || p->match[parent] >= 0);
}

static vec3 times_signs(vec3 v, vec3 by) {
  return (vec3){by.x < 0 ? -v.x : v.x, by.y < 0 ? -v.y : v.y, by.z < 0 ? -v.z : v.z};
}

// -1 on each axis that negative scales, on a bone or above it, mirror in one rig but not the other.
static vec3 compare_mirrors(const pairing *p, int bone) {
  vec3 signs = as_they_are;
  for (int i = bone; i >= 0; i = p->own->mesh.bones[i].parent)
    signs = times_signs(signs, p->own->skeleton.rest[i].scale);
  for (int i = p->match[bone]; i >= 0; i = p->theirs->mesh.bones[i].parent)
    signs = times_signs(signs, p->theirs->skeleton.rest[i].scale);
  return signs;
}

// For each axis of a bone, the cosine of its angle to that of its match, at rest.
static vec3 compare_axes(const pairing *p, int bone) {
  transform a = mdi_with_unit_axes(&p->own_rest[bone]),
            b = mdi_with_unit_axes(&p->their_rest[p->match[bone]]);
  return (vec3){dot(a.forward, b.forward), dot(a.left, b.left), dot(a.up, b.up)};
}

// Two bones that are mirrored on different axes are half a turn apart, unless a rotation at rest
// makes up for that.
static vec3 find_half_turn(const pairing *p, int bone) {
  vec3 signs = compare_mirrors(p, bone), likeness = compare_axes(p, bone);
  bool is_turn = signs.x * signs.y * signs.z > 0;
  return is_turn && dot(signs, likeness) > dot(as_they_are, likeness) ? signs : as_they_are;
}

// Sets same_rig, and the scale between the two skeletons. Helper bones can lie anywhere, so only
// bones that move vertices count towards the scale.
static void compare_rigs(pairing *p) {
  const md25_mesh *mesh = &p->own->mesh;
  bone_set skinned = {0};
  for (int i = 0; i < mesh->vertex_count; i++) add_bone(&skinned, mesh->rigged[i].bones[0]);
  for (int i = p->own->root_bone; i >= 0; i = mesh->bones[i].parent) add_bone(&p->root_chain, i);
  float own_total = 0, their_total = 0;
  p->same_rig = true;
  for (int i = 0; i < mesh->bone_count; i++) {
    if (p->match[i] < 0) continue;
    add_bone(&p->matched, i);
    p->half_turns[i] = find_half_turn(p, i);
    vec3 own = p->own->skeleton.rest[i].translation,
         theirs = p->theirs->skeleton.rest[p->match[i]].translation;
    p->same_rig &= has_same_parent(p, i) && dot(compare_mirrors(p, i), as_they_are) == 3 &&
                   length_of(subtract(own, theirs)) <= 1e-3F * (1 + length_of(own));
    if (!has_same_parent(p, i) || has_bone(&p->root_chain, i) ||
        (mesh->vertex_count > 0 && !has_bone(&skinned, i)))
      continue;
    own_total += length_of(own);
    their_total += length_of(theirs);
  }
  p->scale = own_total > 0 && their_total > 0 ? own_total / their_total : 1;
}

static const pairing *pair_bones(loader *load, const model *own, const lender *from) {
  pairing *p = mdi_scratch(load, 1, sizeof *p);
  p->own = own;
  p->theirs = from->bones->skeleton.nameless ? own : from->bones;
  const md25_mesh *theirs = &p->theirs->mesh, *poses = &from->poses->mesh;
  if (own->mesh.bone_count == 0 || poses->bone_count == 0) {
    mdi_fail(
        load, from->plan->where,
        "%s has no bones; only skeletal models can lend and borrow scenes (in the part \"%s\")",
        (poses->bone_count ? &own->mesh : poses)->path, from->part);
  }
  bool fits = theirs->bone_count == poses->bone_count;
  for (int i = 0; fits && i < poses->bone_count; i++)
    fits = theirs->bones[i].parent == poses->bones[i].parent;
  if (!fits) {
    mdi_fail(load, from->plan->where,
             "the poses of %s do not fit the bones of %s; add skeleton = \"FILE\", for the model "
             "that they were made for (in the part \"%s\")",
             poses->path, theirs->path, from->part);
  }
  for (int i = 0; i < own->mesh.bone_count; i++)
    p->match[i] = p->theirs == own ? i : mdi_find_bone(theirs, own->mesh.bones[i].name);
  apply_map(load, from, p);
  mdi_place_bones(own->mesh.bones, own->mesh.bone_count, own->skeleton.rest, p->own_rest);
  mdi_place_bones(theirs->bones, theirs->bone_count, p->theirs->skeleton.rest, p->their_rest);
  compare_rigs(p);
  return p;
}

// Lists those of a mesh's bones that are in a set, or those that are not.
static int report_bones(loader *load, place where, const char *heading, const md25_mesh *mesh,
                        const bone_set *set, bool in) {
  char names[MAX_MESSAGE / 2] = "";
  int count = 0;
  for (int i = 0; i < mesh->bone_count; i++) {
    if (has_bone(set, i) != in) continue;
    size_t used = strlen(names);
    snprintf(names + used, sizeof names - used, "%s%s", count++ > 0 ? ", " : ": ",
             mesh->bones[i].name);
  }
  if (load->thorough) {
    mdi_report(load->host, MD25_PRINT, where, "%d bones of %s %s%s%s", count, mesh->path, heading,
               names, strlen(names) + 1 == sizeof names ? "..." : "");
  }
  return count;
}

static void report_pairing(loader *load, const lender *from, const pairing *p) {
  bone_set used = {0};
  for (int i = 0; i < p->own->mesh.bone_count; i++) {
    if (p->match[i] >= 0) add_bone(&used, p->match[i]);
  }
  if (p->theirs == p->own) return;
  if (report_bones(load, from->plan->where, "match", &p->own->mesh, &p->matched, true) == 0) {
    mdi_fail(load, from->plan->where,
             "%s and %s have no bone's name in common; join them with map = { own_bone = "
             "\"their_bone\" } (in the part \"%s\")",
             p->own->mesh.path, p->theirs->mesh.path, from->part);
  }
  report_bones(load, from->plan->where, "stay at rest", &p->own->mesh, &p->matched, false);
  report_bones(load, from->plan->where, "are dropped", &p->theirs->mesh, &used, false);
}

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

static transform with_axes_times(const transform *t, vec3 by) {
  return (transform){scaled(t->forward, by.x), scaled(t->left, by.y), scaled(t->up, by.z),
                     t->origin};
}

// Where one bone is a mirror image of its match: which axes to reverse, so that the two are most
// alike at rest. Exporters differ in which axis of a mirrored bone they give the negative scale.
static vec3 find_mirror(const pairing *p, int bone) {
  static const vec3 mirrors[] = {{1, -1, 1}, {1, 1, -1}, {-1, 1, 1}, {-1, -1, -1}};
  vec3 likeness = compare_axes(p, bone), best = mirrors[0];
  for (int i = 1; i < COUNT_OF(mirrors); i++) {
    if (dot(mirrors[i], likeness) > dot(best, likeness)) best = mirrors[i];
  }
  return best;
}

// The rotation that gives a bone the axes of its match, under its parent and with its own scale.
static quaternion matching_rotation(const pairing *p, int bone, const transform *parent,
                                    const transform *theirs) {
  transform space = mdi_with_unit_axes(parent), wanted = mdi_with_unit_axes(theirs);
  transform local = mdi_relative_to(&space, &wanted);
  local =
      with_axes_times(&local, times_signs(p->half_turns[bone], p->own->skeleton.rest[bone].scale));
  if (is_mirrored(&local)) local = with_axes_times(&local, find_mirror(p, bone));
  return mdi_rotation_of(&local);
}

// A matched bone takes the lender's orientation in model space, which is right even if the two have
// different parents. It keeps its own translation, unless it is in the root chain.
static joint retarget_bone(const pairing *p, int bone, const transform *parent,
                           const transform *theirs) {
  joint j = p->own->skeleton.rest[bone];
  int match = p->match[bone];
  if (match < 0) return j;
  j.rotation = matching_rotation(p, bone, parent, &theirs[match]);
  if (!has_bone(&p->root_chain, bone)) return j;
  vec3 moved = subtract(theirs[match].origin, p->their_rest[match].origin);
  j.translation = mdi_unrotate(
      parent, subtract(add_scaled(p->own_rest[bone].origin, moved, p->scale), parent->origin));
  return j;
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
    if (mdi_starts_with(lent.info.name, "groupified_")) lent.info.name = NULL;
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
  load->borrowed_bytes += (int64_t)poses * bones * (int64_t)sizeof(joint);
  if (poses > MAX_POSES || load->borrowed_bytes >> 20 > MAX_DECODED_MIB) {
    mdi_fail(load, lenders->plan->where,
             "borrowing passes the limit of %d poses or %d MiB; borrow less, or from fewer files "
             "(in the part \"%s\")",
             MAX_POSES, MAX_DECODED_MIB, lenders->part);
  }
  merged_animation merged = {.pose_count = own->mesh.pose_count,
                             .scene_count = scenes->count,
                             .default_scene = scenes->default_scene};
  merged.poses = mdi_keep(load, poses * bones, sizeof(joint));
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
  for (lender *from = lenders; from < lenders + lender_count; from++) {
    const pairing *p = pair_bones(load, borrower, from);
    report_pairing(load, from, p);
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
  return grown;
}
