#include "formats/md2.h"

#include "base/hash.h"
#include "formats/binary.h"

#include <math.h>

enum {
  HEADER_SIZE = 68,
  SKIN_SIZE = 64,
  TEXCOORD_SIZE = 4,
  TRIANGLE_SIZE = 12,
  POSE_HEADER_SIZE = 40,
  FILE_VERTEX_SIZE = 4,
  MAX_SKINS = 1024,
  MAX_VERTICES = 65536, // all that a triangle can index
};

static const vec3 normals[] = {
#include "md2_normals.inc"
};

typedef struct md2 {
  binary in;
  table skins, texcoords, triangles, poses;
  int vertex_count;
  int *file_vertex; // for each stored vertex
  int stored_count;
} md2;

// ---- The header --------------------------------------------------------------------------------

// GL commands go unused, and exporters miscount them and the end offset in many ways. Only when the
// two agree, and lie more than a closing word past the end, has the file been cut.
static void check_end(const md2 *m) {
  int64_t words = field_at(&m->in, 36), end = field_at(&m->in, 64);
  if (words > 0 && field_at(&m->in, 60) + 4 * words == end && end - 4 > (int64_t)m->in.file.size) {
    mdi_fail(m->in.load, m->in.where, "truncated: it has %zu of its %lld bytes; copy it again",
             m->in.file.size, (long long)end);
  }
}

static void read_header(md2 *m) {
  mdi_check_header(&m->in, "IDP2", 8, "an MD2 model");
  int skins = mdi_count_at(&m->in, 20, "skins", 0, MAX_SKINS);
  m->vertex_count = mdi_count_at(&m->in, 24, "vertices", 0, MAX_VERTICES);
  int texcoords = mdi_count_at(&m->in, 28, "texture coordinates", 0, 3 * MAX_TRIANGLES);
  int triangles = mdi_count_at(&m->in, 32, "triangles", 0, MAX_TRIANGLES);
  int poses = mdi_count_at(&m->in, 40, "poses", 1, MAX_POSES);
  int pose_size = field_at(&m->in, 16);
  if (pose_size < POSE_HEADER_SIZE + FILE_VERTEX_SIZE * m->vertex_count) {
    mdi_fail(m->in.load, m->in.where,
             "damaged: poses of %d bytes cannot hold %d vertices; export it again", pose_size,
             m->vertex_count);
  }
  m->skins = mdi_find_table(&m->in, field_at(&m->in, 44), "skin names", skins, SKIN_SIZE);
  m->texcoords =
      mdi_find_table(&m->in, field_at(&m->in, 48), "texture coordinates", texcoords, TEXCOORD_SIZE);
  m->triangles =
      mdi_find_table(&m->in, field_at(&m->in, 52), "triangles", triangles, TRIANGLE_SIZE);
  m->poses = mdi_find_table(&m->in, field_at(&m->in, 56), "poses", poses, pose_size);
  check_end(m);
}

static void read_skin_names(const md2 *m, model *out) {
  const char **names = mdi_keep(m->in.load, m->skins.count, sizeof *names);
  for (int i = 0; i < m->skins.count; i++) {
    names[i] = mdi_keep_name(m->in.load, name_in(item(m->skins, i), SKIN_SIZE));
  }
  surface_names *surface = mdi_keep(m->in.load, 1, sizeof *surface);
  *surface = (surface_names){"default", names, m->skins.count};
  out->surfaces = surface;
}

// ---- Triangles ---------------------------------------------------------------------------------

// A corner's vertex index and texture coordinate index, as one number.
static uint32_t corner_key(const md2 *m, int corner) {
  const uint8_t *at = item(m->triangles, corner / 3) + corner % 3 * 2;
  if (read_u16(at) >= m->vertex_count) {
    mdi_fail(m->in.load, m->in.where, "damaged: triangle %d uses vertex %d of %d; export it again",
             corner / 3, read_u16(at), m->vertex_count);
  }
  return (uint32_t)read_u16(at) << 16 | (uint32_t)read_u16(at + 6);
}

// Makes one vertex of each distinct corner. Returns their keys.
static const uint32_t *weld(const md2 *m, md25_mesh *mesh) {
  mesh->index_count = 3 * m->triangles.count;
  int size = 4;
  while (size < 2 * mesh->index_count) size *= 2;
  uint32_t *cells = mdi_scratch(m->in.load, size, sizeof *cells); // a vertex plus 1, hashed by key
  uint32_t *keys = mdi_scratch(m->in.load, mesh->index_count, sizeof *keys);
  uint32_t *indices = mdi_keep(m->in.load, mesh->index_count, sizeof *indices);
  for (int corner = 0; corner < mesh->index_count; corner++) {
    uint32_t key = corner_key(m, corner), mask = (uint32_t)size - 1;
    uint32_t cell = (uint32_t)scramble(key) & mask;
    while (cells[cell] != 0 && keys[cells[cell] - 1] != key) cell = (cell + 1) & mask;
    if (cells[cell] == 0) {
      keys[mesh->vertex_count++] = key;
      cells[cell] = (uint32_t)mesh->vertex_count;
    }
    indices[corner] = cells[cell] - 1;
  }
  mesh->indices = indices;
  return keys;
}

static void read_texcoords(const md2 *m, const uint32_t *keys, md25_mesh *mesh) {
  int width = field_at(&m->in, 8), height = field_at(&m->in, 12), missing = 0;
  float *texcoords = mdi_keep(m->in.load, mesh->vertex_count, 2 * sizeof *texcoords);
  mesh->texcoords = texcoords;
  if (m->texcoords.count == 0) return;
  if (width <= 0 || height <= 0) {
    mdi_warn(m->in.load, m->in.where,
             "its skin size is %d x %d, so no skin can be mapped; export it with a skin", width,
             height);
    return;
  }
  for (int i = 0; i < mesh->vertex_count; i++) {
    int index = (int)(keys[i] & 0xFFFF);
    missing += index >= m->texcoords.count;
    const uint8_t *at = item(m->texcoords, index < m->texcoords.count ? index : 0);
    texcoords[2 * i] = (float)read_i16(at) / (float)width;
    texcoords[2 * i + 1] = (float)read_i16(at + 2) / (float)height;
  }
  if (missing == 0) return;
  mdi_warn(m->in.load, m->in.where,
           "%d of its corners use texture coordinates that are not there, and get the first; "
           "export it again if the skin looks wrong",
           missing);
}

static void order_vertices(md2 *m, const uint32_t *keys, model *out) {
  int *stored = mdi_keep(m->in.load, m->vertex_count, sizeof *stored);
  m->file_vertex = mdi_scratch(m->in.load, out->mesh.vertex_count + m->vertex_count, sizeof(int));
  for (int i = 0; i < m->vertex_count; i++) stored[i] = -1;
  for (int i = 0; i < out->mesh.vertex_count; i++) {
    m->file_vertex[i] = (int)(keys[i] >> 16);
    stored[m->file_vertex[i]] = i;
  }
  m->stored_count = out->mesh.vertex_count;
  for (int i = 0; i < m->vertex_count; i++) {
    if (stored[i] >= 0) continue;
    m->file_vertex[m->stored_count] = i;
    stored[i] = m->stored_count++;
  }
  out->stored_vertex = stored;
  out->file_vertex_count = m->vertex_count;
  out->stored_count = m->stored_count;
}

// ---- Poses -------------------------------------------------------------------------------------

static void read_pose_header(const md2 *m, int index, md25_stored_pose *pose) {
  const uint8_t *at = item(m->poses, index);
  for (int axis = 0; axis < 3; axis++) {
    pose->scale[axis] = read_f32(at + 4 * axis);
    pose->translate[axis] = read_f32(at + 12 + 4 * axis);
    // Far above any real size, yet low enough that no blend or cross product overflows.
    if (fabsf(pose->scale[axis]) < 1e9F && fabsf(pose->translate[axis]) < 1e9F) continue;
    mdi_fail(m->in.load, m->in.where,
             "damaged: pose %d has no usable size or position; export it again", index);
  }
  mdi_name_pose(pose, at + 24);
}

// Returns false if the pose's normals are no use: one is out of range, or all are number 0.
static bool copy_vertices(const md2 *m, int index, const uint8_t *packed_normals, uint8_t *out) {
  const uint8_t *vertices = item(m->poses, index) + POSE_HEADER_SIZE;
  const int *file_vertex = m->file_vertex;
  int highest = 0;
  for (int i = 0, count = m->stored_count; i < count; i++, out += VERTEX_BYTES) {
    const uint8_t *vertex = vertices + FILE_VERTEX_SIZE * file_vertex[i];
    int normal = vertex[3];
    memcpy(out, vertex, 4);
    memcpy(out + 3, packed_normals + 3 * normal, 3);
    if (normal > highest) highest = normal;
  }
  return highest > 0 && highest < COUNT_OF(normals);
}

// Sums by the file's vertices, so that shading is smooth across the skin's seams.
static void work_out_normals(const md2 *m, const md25_mesh *mesh, const md25_stored_pose *pose,
                             vec3 *sums, uint8_t *out) {
  memset(sums, 0, (size_t)m->vertex_count * sizeof *sums);
  for (int i = 0; i < mesh->index_count; i += 3) {
    vec3 points[3];
    for (int j = 0; j < 3; j++) points[j] = mdi_vertex_position(pose, (int)mesh->indices[i + j]);
    vec3 face = cross(subtract(points[2], points[0]), subtract(points[1], points[0]));
    for (int j = 0; j < 3; j++) {
      vec3 *sum = &sums[m->file_vertex[mesh->indices[i + j]]];
      *sum = add_scaled(*sum, face, 1);
    }
  }
  for (int i = 0; i < m->stored_count; i++) {
    pack_normal(mdi_direction(sums[m->file_vertex[i]], (vec3){0, 0, 1}),
                out + i * VERTEX_BYTES + 3);
  }
}

static void read_poses(const md2 *m, md25_mesh *mesh) {
  uint8_t packed_normals[256 * 3] = {0};
  for (int i = 0; i < COUNT_OF(normals); i++) pack_normal(normals[i], packed_normals + 3 * i);
  size_t pose_size = (size_t)m->stored_count * VERTEX_BYTES;
  uint8_t *bytes = mdi_keep(m->in.load, m->poses.count, pose_size);
  md25_stored_pose *poses = mdi_keep(m->in.load, m->poses.count, sizeof *poses);
  vec3 *sums = mdi_scratch(m->in.load, m->vertex_count, sizeof *sums);
  for (int i = 0; i < m->poses.count; i++, bytes += pose_size) {
    poses[i].bytes = bytes;
    read_pose_header(m, i, &poses[i]);
    if (copy_vertices(m, i, packed_normals, bytes)) continue;
    work_out_normals(m, mesh, &poses[i], sums, bytes);
  }
  mesh->poses = poses;
  mesh->pose_count = m->poses.count;
}

model *mdi_read_md2(loader *load, const char *path, md25_file file) {
  md2 m = {.in = {load, {path, 0}, file, HEADER_SIZE}};
  read_header(&m);
  model *out = mdi_keep(load, 1, sizeof *out);
  md25_surface *surface = mdi_keep(load, 1, sizeof *surface);
  out->mesh = (md25_mesh){.id = mdi_hash_file(file),
                          .path = path,
                          .clockwise = true,
                          .surfaces = surface,
                          .surface_count = 1};
  const uint32_t *keys = weld(&m, &out->mesh);
  surface->index_count = out->mesh.index_count;
  order_vertices(&m, keys, out);
  // Working out normals visits every triangle in every pose, so triangles count towards the size.
  int items = m.stored_count > m.triangles.count ? m.stored_count : m.triangles.count;
  mdi_check_decoded_size(&m.in, (int64_t)items * VERTEX_BYTES * m.poses.count);
  read_poses(&m, &out->mesh);
  read_texcoords(&m, keys, &out->mesh);
  read_skin_names(&m, out);
  return out;
}
