#include "formats/mesh/md2.h"

#include "formats/mesh/byte_poses.h"

enum {
  HEADER_SIZE = 68,
  SKIN_SIZE = 64,
  TEXCOORD_SIZE = 4,
  TRIANGLE_SIZE = 12,
  POSE_HEADER_SIZE = 40,
  MAX_SKINS = 1024,
  MAX_VERTICES = 65536, // all that a triangle can index
};

typedef struct md2 {
  binary in;
  table skins, texcoords, triangles, poses;
  int vertex_count;
} md2;

// ---- The header --------------------------------------------------------------------------------

// GL commands go unused, and exporters miscount them and the end offset in many ways. Only when the
// two agree, and lie more than a closing word past the end, has the file been cut.
static void check_end(const md2 *m) {
  int64_t words = field_at(&m->in, 36), end = field_at(&m->in, 64);
  if (words > 0 && field_at(&m->in, 60) + 4 * words == end && end - 4 > (int64_t)m->in.file.size) {
    mdi_warn(m->in.load, m->in.where,
             "truncated: it has %zu of its %lld bytes, but lacks only GL commands; copy it again",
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
  if (pose_size < POSE_HEADER_SIZE + BYTE_POINT_SIZE * m->vertex_count) {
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
  out->skin_width = field_at(&m->in, 8);
  out->skin_height = field_at(&m->in, 12);
}

// ---- Triangles ---------------------------------------------------------------------------------

// Returns the highest of the triangle's vertex numbers.
static int read_triangle(const md2 *m, int index, corner corners[3]) {
  int highest = 0;
  for (int k = 0; k < 3; k++) {
    const uint8_t *at = item(m->triangles, index) + 2 * k;
    corners[k] = (corner){.point = read_u16(at), .texcoord = read_u16(at + 6)};
    if (corners[k].point > highest) highest = corners[k].point;
  }
  return highest;
}

// Quake 2 draws from the GL commands, so a few bad triangles go unnoticed there. Here each shrinks
// to a point, and the others keep their numbers.
static const corner *weld(const md2 *m, model *out) {
  int count = m->triangles.count, bad = 0, first_bad = 0, bad_vertex = 0;
  corner *corners = mdi_scratch(m->in.load, 3 * count, sizeof *corners);
  for (int i = 0; i < count; i++) {
    int highest = read_triangle(m, i, corners + 3 * i);
    if (highest < m->vertex_count) continue;
    memset(corners + 3 * i, 0, 3 * sizeof *corners);
    if (bad++ > 0) continue;
    first_bad = i;
    bad_vertex = highest;
  }
  if (bad > count / 2) {
    mdi_fail(m->in.load, m->in.where, "damaged: triangle %d uses vertex %d of %d; export it again",
             first_bad, bad_vertex, m->vertex_count);
  }
  if (bad > 0) {
    mdi_warn(m->in.load, m->in.where,
             "damaged: triangle %d uses vertex %d of %d, and all such (%d) are left out; export "
             "it again",
             first_bad, bad_vertex, m->vertex_count, bad);
  }
  return mdi_weld(m->in.load, corners, 3 * count, m->vertex_count, out);
}

static void read_texcoords(const md2 *m, const corner *vertices, md25_mesh *mesh) {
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
    int index = vertices[i].texcoord;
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

// ---- Poses -------------------------------------------------------------------------------------

static bool is_placed(const byte_pose *pose) {
  return is_usable(read_vec3(pose->placement)) && is_usable(read_vec3(pose->placement + 12));
}

// Quake 2 shows nothing for a pose whose scale is not a number, and plays the rest. Here such a
// pose takes the shape of the last sound one before it, or else of the first.
static void mend_poses(const md2 *m, byte_pose *poses) {
  int sound = 0, bad = 0, first_bad = 0;
  while (sound < m->poses.count && !is_placed(&poses[sound])) sound++;
  if (sound == m->poses.count) return; // mdi_read_byte_poses refuses it
  for (int i = 0; i < m->poses.count; i++) {
    if (is_placed(&poses[i])) {
      sound = i;
      continue;
    }
    if (bad++ == 0) first_bad = i;
    poses[i].placement = poses[sound].placement;
    poses[i].points = poses[sound].points;
  }
  if (bad == 0) return;
  mdi_warn(m->in.load, m->in.where,
           "damaged: pose %d has no usable size or position, and all such (%d) repeat a "
           "neighbour; export it again",
           first_bad, bad);
}

static void read_poses(const md2 *m, const corner *vertices, model *out) {
  byte_pose *found = mdi_scratch(m->in.load, m->poses.count, sizeof *found);
  for (int i = 0; i < m->poses.count; i++) {
    const uint8_t *at = item(m->poses, i);
    found[i] = (byte_pose){.placement = at, .name = at + 24, .points = at + POSE_HEADER_SIZE};
  }
  mend_poses(m, found);
  mdi_read_byte_poses(&m->in, found, m->poses.count, vertices, out);
}

model *mdi_read_md2(loader *load, const char *path, md25_file file) {
  md2 m = {.in = {load, {path, 0}, file, HEADER_SIZE}};
  read_header(&m);
  model *out = mdi_begin_model(load, path, file);
  const corner *vertices = weld(&m, out);
  read_poses(&m, vertices, out);
  read_texcoords(&m, vertices, &out->mesh);
  read_skin_names(&m, out);
  return out;
}
