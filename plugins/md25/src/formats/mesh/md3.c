#include "formats/mesh/md3.h"

#include "formats/common/binary.h"
#include "formats/mesh/poses_16bit.h"

#include <math.h>

enum {
  HEADER_SIZE = 108,
  FRAME_SIZE = 56,
  TAG_SIZE = 112,
  SURFACE_SIZE = 108,
  SHADER_SIZE = 68,
  TRIANGLE_SIZE = 12,
  TEXCOORD_SIZE = 8,
  FILE_VERTEX_SIZE = 8,
  STEPS_A_UNIT = 64,
  MAX_SURFACES = 1024,
  MAX_SHADERS = 256,
  MAX_VERTICES = 1 << 20,
};

typedef struct surface {
  span name;
  table shaders, triangles, texcoords, poses;
} surface;

typedef struct md3 {
  binary in;
  surface *surfaces;
  model *out;
} md3;

// ---- Surfaces ----------------------------------------------------------------------------------

// A surface's offsets count from its own start, and its tables come in any order.
static surface find_surface(const binary *in, int64_t start, int pose_count) {
  const uint8_t *header = mdi_find_table(in, start, "surfaces", 1, SURFACE_SIZE).bytes;
  int shaders = mdi_count_at(in, start + 76, "shaders", 0, MAX_SHADERS);
  int vertices = mdi_count_at(in, start + 80, "vertices", 0, MAX_VERTICES);
  int triangles = mdi_count_at(in, start + 84, "triangles", 0, MAX_TRIANGLES);
  if (vertices > 0 && read_i32(header + 72) < pose_count) {
    mdi_fail(in->load, in->where,
             "damaged: a surface has %d of the model's %d poses; export it again",
             read_i32(header + 72), pose_count);
  }
  surface s = {.name = name_in(header + 4, LONG_NAME_SIZE)};
  s.triangles =
      mdi_find_table(in, start + read_i32(header + 88), "triangles", triangles, TRIANGLE_SIZE);
  s.shaders = mdi_find_table(in, start + read_i32(header + 92), "shaders", shaders, SHADER_SIZE);
  s.texcoords = mdi_find_table(in, start + read_i32(header + 96), "texture coordinates", vertices,
                               TEXCOORD_SIZE);
  s.poses = mdi_find_table(in, start + read_i32(header + 100), "poses", pose_count,
                           vertices * FILE_VERTEX_SIZE);
  return s;
}

static void find_surfaces(md3 *m) {
  md25_mesh *mesh = &m->out->mesh;
  m->surfaces = mdi_scratch(m->in.load, mesh->surface_count, sizeof *m->surfaces);
  int64_t start = field_at(&m->in, 100);
  for (int i = 0; i < mesh->surface_count; i++) {
    m->surfaces[i] = find_surface(&m->in, start, mesh->pose_count);
    mesh->vertex_count += m->surfaces[i].texcoords.count;
    mesh->index_count += 3 * m->surfaces[i].triangles.count;
    if (mesh->vertex_count > MAX_VERTICES || mesh->index_count > 3 * MAX_TRIANGLES) {
      mdi_fail(m->in.load, m->in.where,
               "its surfaces are over the limit of %d vertices or triangles; simplify the model",
               MAX_VERTICES);
    }
    start += field_at(&m->in, start + 104);
  }
  m->out->file_vertex_count = m->out->stored_count = mesh->vertex_count;
}

static surface_names name_surface(loader *load, const surface *s) {
  const char **skins = mdi_keep(load, s->shaders.count, sizeof *skins);
  for (int i = 0; i < s->shaders.count; i++) {
    skins[i] = mdi_keep_name(load, name_in(item(s->shaders, i), LONG_NAME_SIZE));
  }
  return (surface_names){mdi_keep_name(load, s->name), skins, s->shaders.count};
}

static void read_triangles(const binary *in, const surface *s, int first_vertex, uint32_t *out) {
  for (int i = 0; i < 3 * s->triangles.count; i++) {
    uint32_t vertex = read_u32(s->triangles.bytes + 4 * i);
    if (vertex >= (uint32_t)s->texcoords.count) {
      mdi_fail(in->load, in->where,
               "damaged: triangle %d of a surface uses vertex %u of %d; export it again", i / 3,
               vertex, s->texcoords.count);
    }
    out[i] = vertex + (uint32_t)first_vertex;
  }
}

static void read_surfaces(const md3 *m) {
  loader *load = m->in.load;
  md25_mesh *mesh = &m->out->mesh;
  md25_surface *ranges = mdi_keep(load, mesh->surface_count, sizeof *ranges);
  surface_names *names = mdi_keep(load, mesh->surface_count, sizeof *names);
  uint32_t *indices = mdi_keep(load, mesh->index_count, sizeof *indices);
  float *texcoords = mdi_keep(load, mesh->vertex_count, 2 * sizeof *texcoords);
  for (int i = 0, vertex = 0, index = 0; i < mesh->surface_count; i++) {
    const surface *s = &m->surfaces[i];
    ranges[i] = (md25_surface){index, 3 * s->triangles.count};
    names[i] = name_surface(load, s);
    read_triangles(&m->in, s, vertex, indices + index);
    for (int j = 0; j < 2 * s->texcoords.count; j++) {
      float value = read_f32(s->texcoords.bytes + 4 * j);
      texcoords[2 * vertex + j] = isfinite(value) ? value : 0;
    }
    vertex += s->texcoords.count;
    index += ranges[i].index_count;
  }
  mesh->surfaces = ranges;
  mesh->indices = indices;
  mesh->texcoords = texcoords;
  m->out->surfaces = names;
}

// ---- Poses -------------------------------------------------------------------------------------

// The sine of each angle that a packed normal can hold: 256ths of a turn.
typedef struct sines {
  float of[256];
} sines;

static vec3 unpack_normal(const sines *sine, int polar, int azimuth) {
  float across = sine->of[polar];
  return (vec3){sine->of[(azimuth + 64) % 256] * across, sine->of[azimuth] * across,
                sine->of[(polar + 64) % 256]};
}

// Gathers a pose from every surface. The normals go straight to their places in `bytes`.
static void decode_pose(const md3 *m, int pose, const sines *sine, float *positions,
                        uint8_t *bytes) {
  for (int i = 0; i < m->out->mesh.surface_count; i++) {
    const surface *s = &m->surfaces[i];
    for (int v = 0; v < s->texcoords.count; v++, bytes += VERTEX_BYTES) {
      const uint8_t *vertex = item(s->poses, pose) + v * FILE_VERTEX_SIZE;
      for (int axis = 0; axis < 3; axis++) {
        *positions++ = (float)read_i16(vertex + 2 * axis) / STEPS_A_UNIT;
      }
      pack_normal(unpack_normal(sine, vertex[6], vertex[7]), bytes + 3);
    }
  }
}

static void read_poses(const md3 *m, table frames) {
  md25_mesh *mesh = &m->out->mesh;
  size_t size = (size_t)mesh->vertex_count * VERTEX_BYTES;
  uint8_t *bytes = mdi_keep(m->in.load, mesh->pose_count, 2 * size);
  float *positions = mdi_scratch(m->in.load, mesh->vertex_count, 3 * sizeof *positions);
  md25_stored_pose *poses = mdi_keep(m->in.load, mesh->pose_count, sizeof *poses);
  sines sine;
  for (int i = 0; i < 256; i++) sine.of[i] = (float)sin(i * (3.14159265358979323846 / 128));
  for (int i = 0; i < mesh->pose_count; i++, bytes += 2 * size) {
    mdi_name_pose(&poses[i], item(frames, i) + 40);
    decode_pose(m, i, &sine, positions, bytes);
    mdi_store_fine_pose(positions, mesh->vertex_count, bytes, &poses[i]);
  }
  mesh->poses = poses;
}

// Tags are stored pose by pose, each with its name, then its origin, then its axes.
static void read_tags(const md3 *m, table by_pose) {
  for (int tag = 0; tag < by_pose.item_size / TAG_SIZE; tag++) {
    const char *name =
        mdi_keep_name(m->in.load, name_in(by_pose.bytes + tag * TAG_SIZE, LONG_NAME_SIZE));
    transform *poses = mdi_add_attachment(m->in.load, m->out, name, true);
    for (int i = 0; i < by_pose.count; i++) {
      const uint8_t *origin = item(by_pose, i) + tag * TAG_SIZE + LONG_NAME_SIZE;
      poses[i] = mdi_read_tag(&m->in, origin + 12, origin);
    }
  }
}

model *mdi_read_md3(loader *load, const char *path, md25_file file) {
  md3 m = {.in = {load, {path, 0}, file, HEADER_SIZE}};
  mdi_check_header(&m.in, "IDP3", 15, "an MD3 model");
  m.out = mdi_begin_model(load, path, file);
  m.out->uses_shaders = true;
  md25_mesh *mesh = &m.out->mesh;
  mesh->pose_count = mdi_count_at(&m.in, 76, "poses", 1, MAX_POSES);
  int tags = mdi_count_at(&m.in, 80, "tags", 0, MAX_TAGS);
  mesh->surface_count = mdi_count_at(&m.in, 84, "surfaces", 0, MAX_SURFACES);
  table frames = mdi_find_table(&m.in, field_at(&m.in, 92), "frames", mesh->pose_count, FRAME_SIZE);
  table tags_by_pose =
      mdi_find_table(&m.in, field_at(&m.in, 96), "tags", mesh->pose_count, tags * TAG_SIZE);
  find_surfaces(&m);
  int64_t pose_size =
      (int64_t)mesh->vertex_count * 2 * VERTEX_BYTES + tags * (int64_t)sizeof(transform);
  mdi_check_decoded_size(&m.in, pose_size * mesh->pose_count);
  read_surfaces(&m);
  read_poses(&m, frames);
  read_tags(&m, tags_by_pose);
  return m.out;
}
