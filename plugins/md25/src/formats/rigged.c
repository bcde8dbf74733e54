#include "formats/rigged.h"

#include "base/hash.h"

#include <math.h>

// Far above any real size, yet low enough that no blend or cross product overflows.
static bool is_usable(vec3 v) {
  return fabsf(v.x) < 1e9F && fabsf(v.y) < 1e9F && fabsf(v.z) < 1e9F;
}

// ---- Bones -------------------------------------------------------------------------------------

skeleton_arrays mdi_begin_skeleton(const binary *in, model *m, int64_t bone_count,
                                   int64_t pose_count) {
  if (bone_count < 1 || bone_count > MD25_MAX_BONES) {
    mdi_fail(
        in->load, in->where,
        "it has %lld bones, and the limits are 1 and %d; export it with only those that are needed",
        (long long)bone_count, MD25_MAX_BONES);
  }
  if (pose_count < 1 || pose_count > MAX_POSES) {
    mdi_fail(in->load, in->where, "it has %lld poses, and the limits are 1 and %d; export it again",
             (long long)pose_count, MAX_POSES);
  }
  mdi_check_decoded_size(in, bone_count * pose_count * (int64_t)sizeof(joint));
  int bones = m->mesh.bone_count = (int)bone_count, poses = m->mesh.pose_count = (int)pose_count;
  skeleton_arrays arrays;
  arrays.bones = mdi_keep(in->load, bones, sizeof(md25_bone));
  arrays.rest = mdi_keep(in->load, bones, sizeof(joint));
  arrays.poses = mdi_keep(in->load, bones * poses, sizeof(joint));
  arrays.pose_names = mdi_keep(in->load, poses, sizeof(md25_stored_pose));
  return arrays;
}

static void finish_joint(const binary *in, joint *j, const md25_bone *bone) {
  quaternion q = j->rotation;
  if (!is_usable(j->translation) || !is_usable(j->scale) || !is_usable((vec3){q.x, q.y, q.z}) ||
      !isfinite(q.w)) {
    mdi_fail(
        in->load, in->where,
        "damaged: the bone \"%s\" has a transform that is not finite, or is huge; export it again",
        bone->name);
  }
  j->rotation = mdi_unit_rotation(q);
}

// A bone that is scaled to nothing leaves its vertices at its origin.
static transform inverse_of(const transform *t) {
  vec3 rows[] = {cross(t->left, t->up), cross(t->up, t->forward), cross(t->forward, t->left)};
  float volume = dot(t->forward, rows[0]), over = fabsf(volume) > 1e-24F ? 1 / volume : 0;
  transform inverse = {scaled((vec3){rows[0].x, rows[1].x, rows[2].x}, over),
                       scaled((vec3){rows[0].y, rows[1].y, rows[2].y}, over),
                       scaled((vec3){rows[0].z, rows[1].z, rows[2].z}, over),
                       {0, 0, 0}};
  inverse.origin = scaled(mdi_rotate(&inverse, t->origin), -1);
  return inverse;
}

void mdi_finish_skeleton(const binary *in, model *m, skeleton_arrays filled) {
  int count = m->mesh.bone_count;
  for (int i = 0; i < count; i++) {
    md25_bone *bone = &filled.bones[i];
    m->skeleton.nameless |= !bone->name;
    if (!bone->name) bone->name = mdi_format(in->load, "bone%d", i);
    if (bone->parent < 0) bone->parent = -1;
    if (bone->parent >= i) {
      mdi_fail(in->load, in->where,
               "bone %d, \"%s\", has the parent %d, which does not come before it; export it with "
               "parents first",
               i, bone->name, bone->parent);
    }
    finish_joint(in, &filled.rest[i], bone);
  }
  for (int i = 0; i < count * m->mesh.pose_count; i++)
    finish_joint(in, &filled.poses[i], &filled.bones[i % count]);
  transform *unbinds = mdi_keep(in->load, count, sizeof *unbinds);
  mdi_place_bones(filled.bones, count, filled.rest, unbinds);
  for (int i = 0; i < count; i++) unbinds[i] = inverse_of(&unbinds[i]);
  m->mesh.bones = filled.bones;
  m->mesh.poses = filled.pose_names;
  m->skeleton = (skeleton){filled.rest, unbinds, filled.poses, m->skeleton.nameless};
}

// ---- Vertices ----------------------------------------------------------------------------------

void mdi_add_influence(const binary *in, const md25_mesh *mesh, loose_vertex *to, int64_t bone,
                       float weight) {
  if (weight == 0) return;
  if (bone < 0 || bone >= mesh->bone_count || !isfinite(weight)) {
    mdi_fail(in->load, in->where,
             "damaged: a vertex has a weight of %g on bone %lld of %d; export it again",
             (double)weight, (long long)bone, mesh->bone_count);
  }
  int at = 4;
  for (; at > 0 && to->weights[at - 1] < weight; at--) {
    if (at < 4) to->weights[at] = to->weights[at - 1];
    if (at < 4) to->bones[at] = to->bones[at - 1];
  }
  if (at < 4) to->weights[at] = weight;
  if (at < 4) to->bones[at] = (int)bone;
}

static void pack_weights(const loose_vertex *from, md25_rigged_vertex *to) {
  double total = (double)from->weights[0] + from->weights[1] + from->weights[2] + from->weights[3];
  int left = 255;
  for (int i = 3; i >= 0; i--) {
    to->bones[i] = (uint8_t)from->bones[i];
    to->weights[i] = (uint8_t)(i == 0      ? left
                               : total > 0 ? lround(from->weights[i] / total * 255)
                                           : 0);
    left -= to->weights[i];
  }
}

// For each vertex, the first that lies at the same place. So shading is smooth across seams.
static const int *find_twins(loader *load, const loose_vertex *vertices, int count) {
  int size = 4;
  while (size < 2 * count) size *= 2;
  int *cells = mdi_scratch(load, size, sizeof *cells),
      *twins = mdi_scratch(load, count, sizeof *twins);
  for (int i = 0; i < count; i++) {
    vec3 at = vertices[i].position;
    uint64_t cell = mdi_hash_file((md25_file){&at, sizeof at});
    for (;; cell++) {
      int *found = &cells[cell % (uint64_t)size];
      if (*found == 0) *found = i + 1;
      twins[i] = *found - 1;
      vec3 other = vertices[twins[i]].position;
      if (other.x == at.x && other.y == at.y && other.z == at.z) break;
    }
  }
  return twins;
}

static const vec3 *sum_faces(loader *load, const md25_mesh *mesh, const loose_vertex *vertices,
                             const int *twins) {
  vec3 *sums = mdi_scratch(load, mesh->vertex_count, sizeof *sums);
  for (const uint32_t *corners = mesh->indices; corners < mesh->indices + mesh->index_count;
       corners += 3) {
    vec3 origin = vertices[corners[0]].position;
    vec3 face = cross(subtract(vertices[corners[2]].position, origin),
                      subtract(vertices[corners[1]].position, origin));
    for (int i = 0; i < 3; i++)
      sums[twins[corners[i]]] = add_scaled(sums[twins[corners[i]]], face, mesh->clockwise ? 1 : -1);
  }
  return sums;
}

static void check_mesh(const binary *in, const md25_mesh *mesh, const loose_vertex *vertices) {
  for (int i = 0; i < mesh->index_count; i++) {
    if (mesh->indices[i] < (uint32_t)mesh->vertex_count) continue;
    mdi_fail(in->load, in->where, "damaged: triangle %d uses vertex %u of %d; export it again",
             i / 3, mesh->indices[i], mesh->vertex_count);
  }
  for (int i = 0; i < mesh->vertex_count; i++) {
    if (is_usable(vertices[i].position)) continue;
    mdi_fail(in->load, in->where, "damaged: vertex %d has no usable position; export it again", i);
  }
}

void mdi_finish_rigged(const binary *in, model *m, const loose_vertex *vertices) {
  md25_mesh *mesh = &m->mesh;
  check_mesh(in, mesh, vertices);
  md25_rigged_vertex *packed = mdi_keep(in->load, mesh->vertex_count, sizeof *packed);
  mesh->rigged = packed;
  if (mesh->vertex_count == 0) return;
  const int *twins = find_twins(in->load, vertices, mesh->vertex_count);
  const vec3 *sums = sum_faces(in->load, mesh, vertices, twins);
  for (int i = 0; i < mesh->vertex_count; i++) {
    vec3 p = vertices[i].position,
         n = mdi_direction(vertices[i].normal, mdi_direction(sums[twins[i]], (vec3){0, 0, 1}));
    packed[i] = (md25_rigged_vertex){.position = {p.x, p.y, p.z}, .normal = {n.x, n.y, n.z}};
    pack_weights(&vertices[i], &packed[i]);
  }
}
