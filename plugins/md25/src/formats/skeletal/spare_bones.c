#include "formats/skeletal/spare_bones.h"

#include "formats/skeletal/skinned_mesh.h"

#include <math.h>

typedef struct bone_use {
  bool moves;   // relative to its parent, in some pose
  float weight; // of all the vertices that follow it
  int children; // that have not been folded, with those that it has taken over
  bool folded;
  int number; // afterwards: its own, or that of the ancestor that it is folded into
} bone_use;

// ---- Choosing ----------------------------------------------------------------------------------

static bool is_near(vec3 a, vec3 b) {
  return dot(subtract(a, b), subtract(a, b)) <= 1e-8F * (1 + dot(a, a));
}

static bool same_joint(const joint *a, const joint *b) {
  transform first = mdi_transform_of(a), second = mdi_transform_of(b);
  return is_near(first.origin, second.origin) && is_near(first.forward, second.forward) &&
         is_near(first.left, second.left) && is_near(first.up, second.up);
}

static bone_use *measure_uses(loader *load, const model *m) {
  int count = m->mesh.bone_count;
  bone_use *uses = mdi_scratch(load, count, sizeof *uses);
  for (int i = 0; i < count; i++) {
    if (m->mesh.bones[i].parent >= 0) uses[m->mesh.bones[i].parent].children++;
    for (int pose = 0; pose < m->mesh.pose_count && !uses[i].moves; pose++)
      uses[i].moves = !same_joint(&m->skeleton.rest[i], &m->skeleton.poses[pose * count + i]);
  }
  for (int i = 0; i < m->mesh.vertex_count; i++) {
    const raw_vertex *v = &m->raw_vertices[i];
    for (int k = 0; k < 4; k++) uses[v->bones[k]].weight += v->weights[k];
  }
  return uses;
}

// Folding a bone that never moves changes no pose, so those go first: the ends of limbs, and of
// those the lightest.
static bool matters_less(const bone_use *a, const bone_use *b) {
  if (a->moves != b->moves) return b->moves;
  return (a->children > 0) != (b->children > 0) ? b->children > 0 : a->weight < b->weight;
}

// A bone with children can go only if their joints can take in its own.
static bool can_fold(const model *m, const bone_use *uses, int bone) {
  if (uses[bone].folded || m->mesh.bones[bone].parent < 0) return false;
  return uses[bone].children == 0 ||
         (!uses[bone].moves && is_near(m->skeleton.rest[bone].scale, (vec3){1, 1, 1}));
}

// The nearest ancestor that has not been folded.
static int carrier_of(const md25_mesh *mesh, const bone_use *uses, int bone) {
  int above = mesh->bones[bone].parent;
  while (uses[above].folded) above = mesh->bones[above].parent;
  return above;
}

// -1 if no bone can go.
static int least_needed(const model *m, const bone_use *uses) {
  int least = -1;
  for (int i = m->mesh.bone_count - 1; i > 0; i--) {
    if (!can_fold(m, uses, i)) continue;
    if (least < 0 || matters_less(&uses[i], &uses[least])) least = i;
  }
  return least;
}

static _Noreturn void refuse(loader *load, const md25_mesh *mesh, const char *what) {
  mdi_fail(load, (place){mesh->path, 0},
           "it is over the limit of %d bones that have no %s; export it with only those that are "
           "needed",
           MD25_MAX_BONES, what);
}

static void choose_bones(loader *load, const model *m, bone_use *uses) {
  const md25_mesh *mesh = &m->mesh;
  for (int left = mesh->bone_count; left > MD25_MAX_BONES; left--) {
    int bone = least_needed(m, uses);
    if (bone < 0) refuse(load, mesh, "parent");
    uses[bone].folded = true;
    bone_use *carrier = &uses[carrier_of(mesh, uses, bone)];
    carrier->children += uses[bone].children - 1;
    carrier->weight += uses[bone].weight;
  }
  for (int i = 0, kept = 0; i < mesh->bone_count; i++)
    uses[i].number = uses[i].folded ? uses[mesh->bones[i].parent].number : kept++;
}

static void report_folding(loader *load, const md25_mesh *mesh, const bone_use *uses) {
  int moving = 0, example = 0;
  for (int i = 0; i < mesh->bone_count; i++) {
    if (uses[i].folded && uses[i].moves && moving++ == 0) example = i;
  }
  if (moving > 0) {
    mdi_warn(load, (place){mesh->path, 0},
             "its %d bones are over the limit of %d that can move, so %d, such as \"%s\", only "
             "follow their parents; to choose which, export it with fewer",
             mesh->bone_count, MD25_MAX_BONES, moving, mesh->bones[example].name);
  } else if (load->thorough) {
    mdi_report(load->host, MD25_PRINT, (place){mesh->path, 0},
               "%d of its %d bones become attachments, as they never move and the limit is %d",
               mesh->bone_count - MD25_MAX_BONES, mesh->bone_count, MD25_MAX_BONES);
  }
}

// ---- Folding -----------------------------------------------------------------------------------

// A socket is relative to its bone's axes at unit length.
static void add_sockets(loader *load, model *m, const bone_use *uses) {
  transform *rest = mdi_scratch(load, m->mesh.bone_count, sizeof *rest);
  mdi_place_bones(m->mesh.bones, m->mesh.bone_count, m->skeleton.rest, rest);
  for (int i = m->mesh.bone_count - 1; i > 0; i--) {
    if (!uses[i].folded) continue;
    transform space = mdi_with_unit_axes(&rest[carrier_of(&m->mesh, uses, i)]),
              own = mdi_with_unit_axes(&rest[i]);
    bone_socket *socket = mdi_keep(load, 1, sizeof *socket);
    *socket = (bone_socket){m->mesh.bones[i].name, uses[i].number, mdi_relative_to(&space, &own),
                            m->sockets};
    m->sockets = socket;
  }
}

// The items of the bones that stay, from `rows` rows that have one for each bone. Returns `kept`,
// which has room for them.
static void *copy_unfolded(void *kept, const bone_use *uses, int bone_count, const void *items,
                           int rows, size_t item_size) {
  char *next = kept;
  for (int i = 0; i < rows * bone_count; i++) {
    if (uses[i % bone_count].folded) continue;
    memcpy(next, (const char *)items + (size_t)i * item_size, item_size);
    next += item_size;
  }
  return kept;
}

// `inner`, relative to the parent of `outer`, which has no scale.
static joint join(const joint *outer, const joint *inner) {
  transform axes = mdi_axes_of(outer->rotation);
  return (joint){add_scaled(outer->translation, mdi_rotate(&axes, inner->translation), 1),
                 mdi_unit_rotation(mdi_multiply_rotations(outer->rotation, inner->rotation)),
                 inner->scale};
}

// The joints of the bones that stay, in `rows` poses. Each takes in those of the folded bones
// between it and its new parent.
static joint *fold_joints(joint *kept, const model *m, const bone_use *uses, const joint *joints,
                          int rows) {
  const md25_bone *bones = m->mesh.bones;
  copy_unfolded(kept, uses, m->mesh.bone_count, joints, rows, sizeof *kept);
  for (int i = 0; i < m->mesh.bone_count; i++) {
    int above = bones[i].parent;
    if (uses[i].folded || above < 0 || !uses[above].folded) continue;
    joint between = m->skeleton.rest[above];
    while (uses[above = bones[above].parent].folded)
      between = join(&m->skeleton.rest[above], &between);
    for (int at = uses[i].number; at < rows * MD25_MAX_BONES; at += MD25_MAX_BONES)
      kept[at] = join(&between, &kept[at]);
  }
  return kept;
}

static void renumber_bones(loader *load, model *m, const bone_use *uses) {
  int count = m->mesh.bone_count;
  skeleton *s = &m->skeleton;
  md25_bone *bones = mdi_keep(load, MD25_MAX_BONES, sizeof *bones);
  copy_unfolded(bones, uses, count, m->mesh.bones, 1, sizeof *bones);
  for (int i = 0; i < MD25_MAX_BONES; i++) {
    if (bones[i].parent >= 0) bones[i].parent = uses[bones[i].parent].number;
  }
  joint *poses = mdi_scratch(load, m->mesh.pose_count * MD25_MAX_BONES, sizeof *poses);
  s->poses = fold_joints(poses, m, uses, s->poses, m->mesh.pose_count);
  s->rest = fold_joints(mdi_keep(load, MD25_MAX_BONES, sizeof(joint)), m, uses, s->rest, 1);
  transform *binds = mdi_keep(load, MD25_MAX_BONES, sizeof *binds);
  s->inverse_binds = copy_unfolded(binds, uses, count, s->inverse_binds, 1, sizeof *binds);
  m->mesh.bones = bones;
  m->mesh.bone_count = MD25_MAX_BONES;
}

static void renumber_vertices(loader *load, model *m, const bone_use *uses) {
  md25_rigged_vertex *rigged = mdi_keep(load, m->mesh.vertex_count, sizeof *rigged);
  for (int i = 0; i < m->mesh.vertex_count; i++) {
    raw_vertex v = m->raw_vertices[i];
    for (int k = 0; k < 4; k++) v.bones[k] = uses[v.bones[k]].number;
    rigged[i] = mdi_pack_vertex(&v);
  }
  m->mesh.rigged = rigged;
}

void mdi_fold_spare_bones(loader *load, model *m) {
  if (m->mesh.bone_count <= MD25_MAX_BONES) return;
  // Its bones match another file's by number, which folding would change.
  if (m->skeleton.nameless) refuse(load, &m->mesh, "name");
  bone_use *uses = measure_uses(load, m);
  choose_bones(load, m, uses);
  report_folding(load, &m->mesh, uses);
  add_sockets(load, m, uses);
  renumber_bones(load, m, uses);
  renumber_vertices(load, m, uses);
}
