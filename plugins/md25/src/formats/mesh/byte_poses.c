#include "formats/mesh/byte_poses.h"

static const vec3 normals[] = {
#include "md2_normals.inc"
};

// A vertex is built in a uint64_t and stored in one write, which spills two bytes into the next.
// The table of normals puts flags in those bytes, so that one OR a vertex finds bad normals.
enum { SPILL = 2, FLAGS_SHIFT = 48, NOT_FIRST = 1, OUT_OF_RANGE = 2 };

static void pack_normals(uint64_t packed[256]) {
  for (int i = 0; i < 256; i++) {
    uint8_t bytes[4] = {[3] = i >= COUNT_OF(normals) ? OUT_OF_RANGE : i > 0 ? NOT_FIRST : 0};
    if (i < COUNT_OF(normals)) pack_normal(normals[i], bytes);
    packed[i] = (uint64_t)read_u32(bytes) << 24;
  }
}

static void read_placement(const binary *in, const uint8_t *at, int index, md25_stored_pose *pose) {
  if (!is_usable(read_vec3(at)) || !is_usable(read_vec3(at + 12))) {
    mdi_fail(in->load, in->where,
             "damaged: pose %d has no usable size or position; export it again", index);
  }
  for (int axis = 0; axis < 3; axis++) {
    pose->scale[axis] = read_f32(at + 4 * axis);
    pose->translate[axis] = read_f32(at + 12 + 4 * axis);
  }
}

// Returns false if the pose's normals are no use: one is out of range, or all are number 0.
static bool copy_points(const uint8_t *points, const uint32_t *offsets, int count,
                        const uint64_t *packed_normals, uint8_t *out) {
  uint64_t seen = 0;
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 4
#endif
  for (const uint32_t *offset = offsets; offset < offsets + count; offset++, out += VERTEX_BYTES) {
    uint32_t point = read_u32(points + *offset);
    uint64_t vertex = (point & 0xFFFFFF) | packed_normals[point >> 24];
    write_u64(out, vertex);
    seen |= vertex;
  }
  return seen >> FLAGS_SHIFT == NOT_FIRST;
}

void mdi_read_byte_poses(const binary *in, const byte_pose *found, int count,
                         const corner *vertices, model *out) {
  // Working out normals visits every triangle in every pose, so triangles count towards the size.
  int triangles = out->mesh.index_count / 3;
  int items = out->stored_count > triangles ? out->stored_count : triangles;
  mdi_check_decoded_size(in, (int64_t)items * VERTEX_BYTES * count);
  uint64_t packed_normals[256];
  pack_normals(packed_normals);
  size_t pose_size = (size_t)out->stored_count * VERTEX_BYTES;
  uint8_t *bytes = mdi_keep_unfilled(in->load, (size_t)count * pose_size + SPILL);
  uint32_t *offsets = mdi_scratch(in->load, out->stored_count, sizeof *offsets);
  for (int i = 0; i < out->stored_count; i++)
    offsets[i] = BYTE_POINT_SIZE * (uint32_t)vertices[i].point;
  md25_stored_pose *poses = mdi_keep(in->load, count, sizeof *poses);
  vec3 *sums = mdi_scratch(in->load, out->file_vertex_count, sizeof *sums);
  for (int i = 0; i < count; i++, bytes += pose_size) {
    poses[i].bytes = bytes;
    read_placement(in, found[i].placement, i, &poses[i]);
    mdi_name_pose(&poses[i], found[i].name);
    if (copy_points(found[i].points, offsets, out->stored_count, packed_normals, bytes)) continue;
    mdi_compute_normals(out, vertices, &poses[i], sums, bytes);
  }
  out->mesh.poses = poses;
  out->mesh.pose_count = count;
  md25_surface *surface = mdi_keep(in->load, 1, sizeof *surface);
  surface->index_count = out->mesh.index_count;
  out->mesh.surfaces = surface;
  out->mesh.surface_count = 1;
}
