#include "formats/byte_poses.h"

#include <math.h>

static const vec3 normals[] = {
#include "md2_normals.inc"
};

static void read_placement(const binary *in, const uint8_t *at, int index, md25_stored_pose *pose) {
  for (int axis = 0; axis < 3; axis++) {
    pose->scale[axis] = read_f32(at + 4 * axis);
    pose->translate[axis] = read_f32(at + 12 + 4 * axis);
    // Far above any real size, yet low enough that no blend or cross product overflows.
    if (fabsf(pose->scale[axis]) < 1e9F && fabsf(pose->translate[axis]) < 1e9F) continue;
    mdi_fail(in->load, in->where,
             "damaged: pose %d has no usable size or position; export it again", index);
  }
}

// Returns false if the pose's normals are no use: one is out of range, or all are number 0.
static bool copy_points(const uint8_t *points, const corner *vertices, int count,
                        const uint8_t *packed_normals, uint8_t *out) {
  int highest = 0;
  for (int i = 0; i < count; i++, out += VERTEX_BYTES) {
    const uint8_t *point = points + BYTE_POINT_SIZE * vertices[i].point;
    int normal = point[3];
    memcpy(out, point, 4);
    memcpy(out + 3, packed_normals + 3 * normal, 3);
    if (normal > highest) highest = normal;
  }
  return highest > 0 && highest < COUNT_OF(normals);
}

void mdi_read_byte_poses(const binary *in, const byte_pose *found, int count,
                         const corner *vertices, model *out) {
  // Working out normals visits every triangle in every pose, so triangles count towards the size.
  int triangles = out->mesh.index_count / 3;
  int items = out->stored_count > triangles ? out->stored_count : triangles;
  mdi_check_decoded_size(in, (int64_t)items * VERTEX_BYTES * count);
  uint8_t packed_normals[256 * 3] = {0};
  for (int i = 0; i < COUNT_OF(normals); i++) pack_normal(normals[i], packed_normals + 3 * i);
  size_t pose_size = (size_t)out->stored_count * VERTEX_BYTES;
  uint8_t *bytes = mdi_keep(in->load, count, pose_size);
  md25_stored_pose *poses = mdi_keep(in->load, count, sizeof *poses);
  vec3 *sums = mdi_scratch(in->load, out->file_vertex_count, sizeof *sums);
  for (int i = 0; i < count; i++, bytes += pose_size) {
    poses[i].bytes = bytes;
    read_placement(in, found[i].placement, i, &poses[i]);
    mdi_name_pose(&poses[i], found[i].name);
    if (copy_points(found[i].points, vertices, out->stored_count, packed_normals, bytes)) continue;
    mdi_work_out_normals(out, vertices, &poses[i], sums, bytes);
  }
  out->mesh.poses = poses;
  out->mesh.pose_count = count;
}
