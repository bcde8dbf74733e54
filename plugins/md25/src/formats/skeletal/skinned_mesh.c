#include "formats/skeletal/skinned_mesh.h"

#include "base/hash.h"
#include "base/number_text.h"

#include <math.h>
#include <stdio.h>

enum {
  DEFAULT_FPS = 24,
  // A bone that holds still may take no room in a file, so a tiny file could decode to a great
  // deal. Joints may take FREE_JOINT_BYTES, and JOINT_BYTES_A_BYTE more for each byte of the file.
  FREE_JOINT_BYTES = 16 << 20,
  JOINT_BYTES_A_BYTE = 256,
};

// ---- Bones -------------------------------------------------------------------------------------

static void check_joint_count(const binary *in, int64_t bone_count, int64_t pose_count) {
  int64_t bytes = bone_count * pose_count * (int64_t)sizeof(joint);
  mdi_check_decoded_size(in, bytes);
  if (bytes <= FREE_JOINT_BYTES + JOINT_BYTES_A_BYTE * (int64_t)in->file.size) return;
  mdi_fail(in->load, in->where,
           "its poses come to %lld MiB decoded, too much for a file of %zu bytes; export it "
           "without the poses or bones that never move",
           (long long)(bytes >> 20), in->file.size);
}

skeleton_arrays mdi_begin_skeleton(const binary *in, model *m, int64_t bone_count,
                                   int64_t pose_count) {
  if (bone_count < 1 || bone_count > MAX_BONES_IN_FILE) {
    mdi_fail(
        in->load, in->where,
        "it has %lld bones, and the limits are 1 and %d; export it with only those that are needed",
        (long long)bone_count, MAX_BONES_IN_FILE);
  }
  if (pose_count < 1 || pose_count > MAX_POSES) {
    mdi_fail(in->load, in->where, "it has %lld poses, and the limits are 1 and %d; export it again",
             (long long)pose_count, MAX_POSES);
  }
  check_joint_count(in, bone_count, pose_count);
  int bones = m->mesh.bone_count = (int)bone_count, poses = m->mesh.pose_count = (int)pose_count;
  skeleton_arrays arrays;
  arrays.bones = mdi_keep(in->load, bones, sizeof(md25_bone));
  arrays.rest = mdi_keep(in->load, bones, sizeof(joint));
  arrays.poses = mdi_scratch(in->load, bones * poses, sizeof(joint));
  arrays.pose_names = mdi_keep(in->load, poses, sizeof(md25_stored_pose));
  return arrays;
}

void mdi_use_rest_pose(const model *m, skeleton_arrays arrays) {
  memcpy(arrays.poses, arrays.rest, (size_t)m->mesh.bone_count * sizeof(joint));
  arrays.pose_names[0] = (md25_stored_pose){.name = "base"};
}

void mdi_make_static(const binary *in, model *m) {
  skeleton_arrays arrays = mdi_begin_skeleton(in, m, 1, 1);
  arrays.bones[0] = (md25_bone){"root", -1};
  arrays.rest[0] = (joint){.rotation = NO_ROTATION, .scale = {1, 1, 1}};
  mdi_use_rest_pose(m, arrays);
  mdi_finish_skeleton(in, m, arrays);
}

static _Noreturn void refuse_transform(const binary *in, const md25_bone *bone) {
  mdi_fail(
      in->load, in->where,
      "damaged: the bone \"%s\" has a transform that is not finite, or is huge; export it again",
      bone->name);
}

void mdi_check_transform(const binary *in, const md25_bone *bone, const transform *t) {
  if (is_usable(t->forward) && is_usable(t->left) && is_usable(t->up) && is_usable(t->origin))
    return;
  refuse_transform(in, bone);
}

// Bones are checked once they are placed, since scales multiply along a limb.
static void finish_pose(const binary *in, const md25_bone *bones, int count, joint *joints,
                        transform *placed) {
  for (int i = 0; i < count; i++) {
    quaternion q = joints[i].rotation;
    if (!is_usable((vec3){q.x, q.y, q.z}) || !isfinite(q.w) || !is_usable(joints[i].translation) ||
        !is_usable(joints[i].scale))
      refuse_transform(in, &bones[i]);
    joints[i].rotation = mdi_unit_rotation(q);
  }
  mdi_place_bones(bones, count, joints, placed);
  for (int i = 0; i < count; i++) mdi_check_transform(in, &bones[i], &placed[i]);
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
  }
  transform *inverse_binds = mdi_keep(in->load, count, sizeof *inverse_binds);
  for (int i = 0; i < m->mesh.pose_count; i++)
    finish_pose(in, filled.bones, count, filled.poses + i * count, inverse_binds);
  finish_pose(in, filled.bones, count, filled.rest, inverse_binds);
  for (int i = 0; i < count; i++) inverse_binds[i] = inverse_of(&inverse_binds[i]);
  m->mesh.bones = filled.bones;
  m->mesh.poses = filled.pose_names;
  m->skeleton = (skeleton){.rest = filled.rest,
                           .inverse_binds = inverse_binds,
                           .poses = filled.poses,
                           .nameless = m->skeleton.nameless};
}

// ---- Scenes ------------------------------------------------------------------------------------

scene mdi_animation_scene(const binary *in, const md25_mesh *mesh, md25_scene stored) {
  if (stored.first < 0 || stored.count < 0 || stored.count > mesh->pose_count - stored.first) {
    mdi_fail(in->load, in->where,
             "damaged: the animation \"%s\" has %d poses from pose %d, but the model has %d; "
             "export it again",
             stored.name, stored.count, stored.first, mesh->pose_count);
  }
  if (stored.fps < 0 || !isfinite(stored.fps)) {
    mdi_fail(in->load, in->where,
             "the animation \"%s\" has a rate of %s; export it with a rate above 0", stored.name,
             mdi_number_text(stored.fps).text);
  }
  if (stored.count == 0) { // kept, so that later scenes keep their numbers
    stored.first = 0;
    stored.count = 1;
  }
  if (stored.fps < 0.01F) stored.fps = DEFAULT_FPS;
  stored.rows = 1;
  return (scene){.info = stored};
}

void mdi_set_pose_name(md25_stored_pose *pose, span name) {
  int room = (int)sizeof pose->name - 1, tail = 0;
  if (name.length < room) room = name.length;
  while (tail < room && is_digit(name.start[name.length - 1 - tail])) tail++;
  if (tail < room && name.start[name.length - 1 - tail] == '_') tail++;
  memcpy(pose->name, name.start, (size_t)(room - tail));
  memcpy(pose->name + room - tail, name.start + name.length - tail, (size_t)tail);
  mdi_make_printable(pose->name);
}

void mdi_name_poses(md25_stored_pose *poses, const md25_scene *after) {
  for (int i = 0; i < after->count && !poses[after->first + i].name[0]; i++) {
    char name[2 * sizeof poses->name];
    int length = snprintf(name, sizeof name, "%.*s_%d", (int)sizeof poses->name, after->name, i);
    mdi_set_pose_name(&poses[after->first + i], (span){name, length});
  }
}

// ---- Vertices ----------------------------------------------------------------------------------

mesh_arrays mdi_begin_mesh(const binary *in, model *m, int vertex_count, int triangle_count,
                           int surface_count) {
  md25_mesh *mesh = &m->mesh;
  mesh->vertex_count = mdi_check_count(in, vertex_count, "vertices", 0, MAX_SKELETAL_VERTICES);
  mesh->index_count = 3 * mdi_check_count(in, triangle_count, "triangles", 0, MAX_TRIANGLES);
  mesh->surface_count = mdi_check_count(in, surface_count, "surfaces", 0, MAX_SKELETAL_SURFACES);
  mesh_arrays arrays;
  arrays.vertices = mdi_scratch(in->load, vertex_count, sizeof *arrays.vertices);
  mesh->texcoords = arrays.texcoords = mdi_keep(in->load, vertex_count, 2 * sizeof(float));
  mesh->indices = arrays.indices = mdi_keep(in->load, mesh->index_count, sizeof(uint32_t));
  mesh->surfaces = arrays.surfaces = mdi_keep(in->load, surface_count, sizeof(md25_surface));
  m->surfaces = arrays.names = mdi_keep(in->load, surface_count, sizeof(surface_names));
  return arrays;
}

surface_names mdi_name_surface(loader *load, span name, span material) {
  const char **skin = mdi_keep(load, 1, sizeof *skin);
  *skin = mdi_keep_name(load, material);
  return (surface_names){mdi_keep_name(load, name), skin, material.length > 0};
}

void mdi_add_influence(const binary *in, const md25_mesh *mesh, raw_vertex *to, int64_t bone,
                       float weight) {
  if (weight == 0) return;
  if (bone < 0 || bone >= mesh->bone_count || !isfinite(weight)) {
    mdi_fail(in->load, in->where,
             "damaged: a vertex has a weight of %s on bone %lld of %d; export it again",
             mdi_number_text(weight).text, (long long)bone, mesh->bone_count);
  }
  int at = 4;
  for (; at > 0 && to->weights[at - 1] < weight; at--) {
    if (at < 4) to->weights[at] = to->weights[at - 1];
    if (at < 4) to->bones[at] = to->bones[at - 1];
  }
  if (at < 4) to->weights[at] = weight;
  if (at < 4) to->bones[at] = (int)bone;
}

// Packs weights into bytes that total 255. Each is rounded down, and the remainder goes to those
// that lost most, which keeps them in order.
static void pack_weights(const raw_vertex *from, md25_rigged_vertex *to) {
  double total = (double)from->weights[0] + from->weights[1] + from->weights[2] + from->weights[3];
  double lost[4];
  int left = 255;
  for (int i = 0; i < 4; i++) {
    double exact = 255 * (total > 0 ? from->weights[i] / total : i == 0);
    to->bones[i] = (uint8_t)from->bones[i];
    to->weights[i] = (uint8_t)exact;
    lost[i] = exact - to->weights[i];
    left -= to->weights[i];
  }
  for (; left > 0; left--) {
    int most = 0;
    for (int i = 1; i < 4; i++) {
      if (lost[i] > lost[most]) most = i;
    }
    to->weights[most]++;
    lost[most]--;
  }
}

md25_rigged_vertex mdi_pack_vertex(const raw_vertex *from) {
  vec3 p = from->position, n = from->normal;
  md25_rigged_vertex packed = {.position = {p.x, p.y, p.z}, .normal = {n.x, n.y, n.z}};
  pack_weights(from, &packed);
  return packed;
}

// For each vertex, the first vertex that has the same position.
static const int *find_coincident(loader *load, const raw_vertex *vertices, int count) {
  int size = 4;
  while (size < 2 * count) size *= 2;
  int *cells = mdi_scratch(load, size, sizeof *cells),
      *first_here = mdi_scratch(load, count, sizeof *first_here);
  for (int i = 0; i < count; i++) {
    vec3 at = add_scaled((vec3){0, 0, 0}, vertices[i].position, 1); // so that -0 hashes as 0
    uint64_t cell = mdi_hash_bytes((md25_file){&at, sizeof at});
    for (;; cell++) {
      int *found = &cells[cell % (uint64_t)size];
      if (*found == 0) *found = i + 1;
      first_here[i] = *found - 1;
      vec3 other = vertices[first_here[i]].position;
      if (other.x == at.x && other.y == at.y && other.z == at.z) break;
    }
  }
  return first_here;
}

// For each vertex, the sum of its triangles' normals, each as long as the triangle is large.
static const vec3 *sum_faces(loader *load, const md25_mesh *mesh, const raw_vertex *vertices) {
  vec3 *sums = mdi_scratch(load, mesh->vertex_count, sizeof *sums);
  for (const uint32_t *corners = mesh->indices; corners < mesh->indices + mesh->index_count;
       corners += 3) {
    vec3 origin = vertices[corners[0]].position;
    vec3 face = cross(subtract(vertices[corners[2]].position, origin),
                      subtract(vertices[corners[1]].position, origin));
    for (int i = 0; i < 3; i++)
      sums[corners[i]] = add_scaled(sums[corners[i]], face, mesh->clockwise ? 1 : -1);
  }
  return sums;
}

// Vertices at one position share a normal, so that shading is smooth across the skin's seams,
// except where it would be far from a vertex's own, as at a crease or on a two-sided sheet.
static void fill_in_normals(loader *load, const md25_mesh *mesh, raw_vertex *vertices) {
  const float cosine_of_crease = 0.75F;
  const int *first_here = find_coincident(load, vertices, mesh->vertex_count);
  const vec3 *sums = sum_faces(load, mesh, vertices), none = {0, 0, 0};
  vec3 *pooled = mdi_scratch(load, mesh->vertex_count, sizeof *pooled);
  for (int i = 0; i < mesh->vertex_count; i++)
    pooled[first_here[i]] = add_scaled(pooled[first_here[i]], sums[i], 1);
  for (int i = 0; i < mesh->vertex_count; i++) {
    vec3 shared = mdi_normalize(pooled[first_here[i]], none);
    vec3 own = mdi_normalize(sums[i], mdi_normalize(shared, (vec3){0, 0, 1}));
    vertices[i].normal =
        mdi_normalize(vertices[i].normal, dot(own, shared) > cosine_of_crease ? shared : own);
  }
}

static void check_mesh(const binary *in, const md25_mesh *mesh, const raw_vertex *vertices) {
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

static float squared_gap(const raw_vertex *a, const raw_vertex *b) {
  vec3 gap = subtract(a->position, b->position);
  return dot(gap, gap);
}

// Vertices at one position share a neighbour, so that seams stay closed.
void mdi_weigh_stray_vertices(const binary *in, const md25_mesh *mesh, raw_vertex *vertices) {
  check_mesh(in, mesh, vertices);
  const int *first_here = find_coincident(in->load, vertices, mesh->vertex_count);
  const raw_vertex **nearest = mdi_scratch(in->load, mesh->vertex_count, sizeof(raw_vertex *));
  for (int i = 0; i < mesh->index_count; i++) {
    const raw_vertex *own = &vertices[mesh->indices[i]];
    const raw_vertex **best = &nearest[first_here[mesh->indices[i]]];
    for (int corner = 0; corner < 3 && own->weights[0] == 0; corner++) {
      const raw_vertex *other = &vertices[mesh->indices[i / 3 * 3 + corner]];
      if (other->weights[0] > 0 && (!*best || squared_gap(own, other) < squared_gap(own, *best)))
        *best = other;
    }
  }
  for (int i = 0; i < mesh->vertex_count; i++) {
    const raw_vertex *from = nearest[first_here[i]];
    if (!from || vertices[i].weights[0] > 0) continue;
    memcpy(vertices[i].bones, from->bones, sizeof from->bones);
    memcpy(vertices[i].weights, from->weights, sizeof from->weights);
  }
}

void mdi_finish_mesh(const binary *in, model *m, mesh_arrays filled) {
  md25_mesh *mesh = &m->mesh;
  raw_vertex *vertices = filled.vertices;
  check_mesh(in, mesh, vertices);
  fill_in_normals(in->load, mesh, vertices);
  for (int i = 0; i < 2 * mesh->vertex_count; i++) {
    if (!isfinite(filled.texcoords[i])) filled.texcoords[i] = 0;
  }
  md25_rigged_vertex *packed = mdi_keep(in->load, mesh->vertex_count, sizeof *packed);
  mesh->rigged = packed;
  for (int i = 0; i < mesh->vertex_count; i++) packed[i] = mdi_pack_vertex(&vertices[i]);
  m->raw_vertices = vertices;
}
