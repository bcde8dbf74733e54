#include "formats/skeletal/dpm.h"

#include "formats/skeletal/matrix_poses.h"

enum {
  HEADER_SIZE = 80,
  BONE_SIZE = 40,
  POSE_SIZE = 68,
  MESH_SIZE = 56,
  WEIGHT_SIZE = 32,
  TEXCOORD_SIZE = 8,
  TRIANGLE_SIZE = 12,
};

typedef struct surface {
  span material;
  table texcoords, triangles;
  int64_t vertices; // an offset; they vary in size
} surface;

typedef struct dpm {
  binary in;
  model *out;
  const transform *binds;
  mesh_arrays mesh;
  size_t claimed; // bytes, by all the meshes so far
} dpm;

static void read_skeleton(dpm *d) {
  const binary *in = &d->in;
  int bone_count = big_field_at(in, 56), pose_count = big_field_at(in, 64);
  skeleton_arrays arrays = mdi_begin_skeleton(in, d->out, bone_count, pose_count);
  table bones = mdi_find_table(in, big_field_at(in, 68), "bones", bone_count, BONE_SIZE);
  table poses = mdi_find_table(in, big_field_at(in, 76), "poses", pose_count, POSE_SIZE);
  for (int i = 0; i < bone_count; i++) {
    arrays.bones[i].name = mdi_keep_name(in->load, name_in(item(bones, i), SHORT_NAME_SIZE));
    arrays.bones[i].parent = read_big_i32(item(bones, i) + 32);
  }
  const uint8_t **matrices = mdi_scratch(in->load, pose_count, sizeof *matrices);
  for (int i = 0; i < pose_count; i++) {
    const uint8_t *pose = item(poses, i);
    mdi_set_pose_name(&arrays.pose_names[i], name_in(pose, SHORT_NAME_SIZE));
    matrices[i] =
        mdi_find_table(in, read_big_i32(pose + 64), "matrices", bone_count, MATRIX_SIZE).bytes;
  }
  d->binds = mdi_read_matrix_poses(in, d->out, arrays, matrices);
}

// ---- Meshes ------------------------------------------------------------------------------------

// Finds a table, and refuses a file whose tables add up to more than its size. Meshes that shared
// tables could make a small file take a long time to load.
static table claim_table(dpm *d, int64_t offset, const char *what, int count, int item_size) {
  table found = mdi_find_table(&d->in, offset, what, count, item_size);
  d->claimed += (size_t)count * (size_t)item_size;
  if (d->claimed <= d->in.file.size) return found;
  mdi_fail(d->in.load, d->in.where, "damaged: its meshes overlap; export it again");
}

static surface find_surface(dpm *d, const uint8_t *record) {
  int vertices =
      mdi_check_count(&d->in, read_big_i32(record + 32), "vertices", 0, MAX_SKELETAL_VERTICES);
  int triangles = mdi_check_count(&d->in, read_big_i32(record + 36), "triangles", 0, MAX_TRIANGLES);
  surface s = {name_in(record, SHORT_NAME_SIZE), .vertices = read_big_i32(record + 40)};
  s.texcoords =
      claim_table(d, read_big_i32(record + 44), "texture coordinates", vertices, TEXCOORD_SIZE);
  s.triangles = claim_table(d, read_big_i32(record + 48), "triangles", triangles, TRIANGLE_SIZE);
  return s;
}

// A weight's position and normal are in its bone's space, and are multiplied by the weight already.
static void add_weight(const dpm *d, const uint8_t *record, raw_vertex *to) {
  float weight = read_big_f32(record + 12);
  int bone = read_big_i32(record + 28);
  if (weight == 0) return;
  mdi_add_influence(&d->in, &d->out->mesh, to, bone, weight);
  const transform *bind = &d->binds[bone];
  vec3 share = add_scaled(mdi_rotate(bind, read_big_vec3(record)), bind->origin, weight);
  to->position = add_scaled(to->position, share, 1);
  to->normal = add_scaled(to->normal, mdi_rotate(bind, read_big_vec3(record + 16)), 1);
}

static void read_vertices(dpm *d, const surface *s, int first) {
  int64_t offset = s->vertices;
  for (int i = 0; i < s->texcoords.count; i++) {
    int count = read_big_i32(claim_table(d, offset, "vertices", 1, 4).bytes);
    mdi_check_count(&d->in, count, "weights on a vertex", 0, MD25_MAX_BONES);
    table weights = claim_table(d, offset + 4, "weights", count, WEIGHT_SIZE);
    for (int j = 0; j < count; j++) add_weight(d, item(weights, j), &d->mesh.vertices[first + i]);
    offset += 4 + count * WEIGHT_SIZE;
  }
  for (int i = 0; i < 2 * s->texcoords.count; i++)
    d->mesh.texcoords[2 * first + i] = read_big_f32(s->texcoords.bytes + 4 * i);
}

// Triangles are stored counter-clockwise, and are reversed here.
static void read_triangles(const binary *in, const surface *s, int first_vertex, uint32_t *out) {
  for (int i = 0; i < s->triangles.count; i++) {
    for (int j = 0; j < 3; j++) {
      int vertex = read_big_i32(item(s->triangles, i) + 4 * j);
      if (vertex < 0 || vertex >= s->texcoords.count) {
        mdi_fail(in->load, in->where,
                 "damaged: triangle %d of a mesh uses vertex %d of %d; export it again", i, vertex,
                 s->texcoords.count);
      }
      out[3 * i + 2 - j] = (uint32_t)(first_vertex + vertex);
    }
  }
}

static void read_meshes(dpm *d) {
  const binary *in = &d->in;
  int count = mdi_check_count(in, big_field_at(in, 60), "meshes", 0, MAX_SKELETAL_SURFACES);
  table meshes = mdi_find_table(in, big_field_at(in, 72), "meshes", count, MESH_SIZE);
  surface *surfaces = mdi_scratch(in->load, count, sizeof *surfaces);
  int vertex_count = 0, triangle_count = 0;
  for (int i = 0; i < count; i++) {
    surfaces[i] = find_surface(d, item(meshes, i));
    vertex_count += surfaces[i].texcoords.count;
    triangle_count += surfaces[i].triangles.count;
  }
  d->mesh = mdi_begin_mesh(in, d->out, vertex_count, triangle_count, count);
  for (int i = 0, vertex = 0, index = 0; i < count; i++) {
    const surface *s = &surfaces[i];
    d->mesh.names[i] = mdi_name_surface(in->load, s->material, s->material);
    d->mesh.surfaces[i] = (md25_surface){index, 3 * s->triangles.count};
    read_vertices(d, s, vertex);
    read_triangles(in, s, vertex, d->mesh.indices + index);
    vertex += s->texcoords.count;
    index += 3 * s->triangles.count;
  }
  mdi_finish_mesh(in, d->out, d->mesh);
}

model *mdi_read_dpm(loader *load, const char *path, md25_file file) {
  dpm d = {.in = {load, {path, 0}, file, HEADER_SIZE}};
  mdi_check_magic(&d.in, DPM_MAGIC, "a DPM model");
  mdi_check_version(&d.in, big_field_at(&d.in, 16), 2, "a DPM model");
  d.out = mdi_begin_model(load, path, file);
  d.out->images_from_game_root = true;
  read_skeleton(&d);
  read_meshes(&d);
  return d.out;
}
