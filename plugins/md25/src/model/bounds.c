#include "model/bounds.h"

static void add_point(md25_box *to, const float point[3]) {
  for (int axis = 0; axis < 3; axis++) {
    if (point[axis] < to->low[axis]) to->low[axis] = point[axis];
    if (point[axis] > to->high[axis]) to->high[axis] = point[axis];
  }
}

static void measure_bones(const md25_mesh *mesh, md25_box *boxes, const transform *inverse_binds) {
  for (const md25_rigged_vertex *v = mesh->rigged; v < mesh->rigged + mesh->vertex_count; v++) {
    for (int k = 0; k < 4 && v->weights[k] > 0; k++) {
      vec3 at = transform_point(&inverse_binds[v->bones[k]],
                                (vec3){v->position[0], v->position[1], v->position[2]});
      add_point(&boxes[v->bones[k]], (float[]){at.x, at.y, at.z});
    }
  }
}

static void measure_poses(const md25_mesh *mesh, md25_box *boxes) {
  for (int pose = 0; pose < mesh->pose_count; pose++) {
    for (int i = 0; i < mesh->vertex_count; i++) {
      vec3 at = mdi_vertex_position(&mesh->poses[pose], i);
      add_point(&boxes[pose], (float[]){at.x, at.y, at.z});
    }
  }
}

void mdi_compute_bounds(loader *load, model *m) {
  const md25_mesh *mesh = &m->mesh;
  if (mesh->bone_count == 0 && !mesh->poses[0].fine) return;
  int count = mesh->bone_count > 0 ? mesh->bone_count : mesh->pose_count;
  md25_box *boxes = mdi_keep(load, count, sizeof *boxes);
  for (int i = 0; i < count; i++) boxes[i] = EMPTY_BOX;
  if (mesh->bone_count > 0) {
    measure_bones(mesh, boxes, m->skeleton.inverse_binds);
  } else {
    measure_poses(mesh, boxes);
  }
  m->boxes = boxes;
}

static void add_joints(skeleton *s, const md25_mesh *mesh, const joint *joints,
                       bone_limit *limits) {
  for (int i = 0; i < mesh->bone_count; i++) {
    extent at = extent_of_point(joints[i].translation);
    vec3 scale = joints[i].scale;
    float most = larger(fabsf(scale.x), larger(fabsf(scale.y), fabsf(scale.z)));
    if (mesh->bones[i].parent < 0) add_extent(&s->roots, at);
    if (mesh->bones[i].parent >= 0) limits[i].offset = larger(limits[i].offset, at.radius);
    limits[i].scale = larger(limits[i].scale, most);
    s->shears |= fabsf(scale.x - scale.y) + fabsf(scale.x - scale.z) > most * 1e-4F;
  }
}

void mdi_compute_limits(loader *load, model *m) {
  skeleton *s = &m->skeleton;
  bone_limit *limits = mdi_keep(load, m->mesh.bone_count, sizeof *limits);
  s->roots = EMPTY_EXTENT;
  add_joints(s, &m->mesh, s->rest, limits);
  for (int pose = 0; pose < m->mesh.pose_count; pose++)
    add_joints(s, &m->mesh, s->poses + (ptrdiff_t)pose * m->mesh.bone_count, limits);
  s->limits = limits;
}

// A pose of bytes needs no stored box, since exporters scale it to span 0 to 255.
md25_box mdi_pose_box(const model *m, int pose) {
  if (m->boxes) return m->boxes[pose];
  const md25_stored_pose *stored = &m->mesh.poses[pose];
  md25_box box = EMPTY_BOX;
  float far_corner[3];
  for (int axis = 0; axis < 3; axis++)
    far_corner[axis] = stored->translate[axis] + 255 * stored->scale[axis];
  add_point(&box, stored->translate);
  add_point(&box, far_corner);
  return box;
}

void mdi_add_box(md25_box *to, const md25_box *added, const transform *by) {
  for (int corner = 0; corner < 8 && added->low[0] <= added->high[0]; corner++) {
    vec3 at = transform_point(by, (vec3){(corner & 1 ? added->high : added->low)[0],
                                         (corner & 2 ? added->high : added->low)[1],
                                         (corner & 4 ? added->high : added->low)[2]});
    add_point(to, (float[]){at.x, at.y, at.z});
  }
}
