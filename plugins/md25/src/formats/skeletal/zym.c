#include "formats/skeletal/zym.h"

#include "formats/skeletal/matrix_poses.h"

enum {
  HEADER_SIZE = 140,
  SCENE_SIZE = 76,
  BONE_SIZE = 40,
  VERTEX_SIZE = 16,
  TEXCOORD_SIZE = 8,
  TRIANGLE_SIZE = 12,
  PLAYS_ONCE = 1, // a scene's flag
};

// Where the header has each lump's offset, which its length follows.
enum {
  AT_SCENES = 68,
  AT_POSES = 76,
  AT_BONES = 84,
  AT_WEIGHT_COUNTS = 92,
  AT_VERTICES = 100,
  AT_TEXCOORDS = 108,
  AT_TRIANGLES = 116,
  AT_MATERIALS = 124,
};

typedef struct zym {
  binary in;
  model *out;
  const transform *binds;
  mesh_arrays mesh;
} zym;

static table find_lump(const binary *in, int at, const char *what, int count, int item_size) {
  return mdi_find_table(in, big_field_at(in, at), what, count, item_size);
}

static int count_at(const binary *in, int at, const char *what, int limit) {
  return mdi_check_count(in, big_field_at(in, at), what, 0, limit);
}

// ---- Bones -------------------------------------------------------------------------------------

static void read_scenes(const zym *z, md25_stored_pose *pose_names) {
  const binary *in = &z->in;
  table stored =
      find_lump(in, AT_SCENES, "scenes", count_at(in, 64, "scenes", MAX_SCENES), SCENE_SIZE);
  scene *scenes = mdi_keep(in->load, stored.count, sizeof *scenes);
  for (int i = 0; i < stored.count; i++) {
    const uint8_t *record = item(stored, i);
    md25_scene info = {.name = mdi_keep_name(in->load, name_in(record, SHORT_NAME_SIZE)),
                       .first = read_big_i32(record + 68),
                       .count = read_big_i32(record + 72),
                       .fps = read_big_f32(record + 60),
                       .loop = !(read_big_i32(record + 64) & PLAYS_ONCE)};
    scenes[i] = mdi_animation_scene(in, &z->out->mesh, info);
    mdi_name_poses(pose_names, &scenes[i].info);
  }
  z->out->scenes = scenes;
  z->out->scene_count = stored.count;
}

static void read_skeleton(zym *z) {
  const binary *in = &z->in;
  int bone_count = big_field_at(in, 60);
  int pose_count = bone_count > 0 ? big_field_at(in, AT_POSES + 4) / MATRIX_SIZE / bone_count : 0;
  skeleton_arrays arrays = mdi_begin_skeleton(in, z->out, bone_count, pose_count);
  table bones = find_lump(in, AT_BONES, "bones", bone_count, BONE_SIZE);
  table poses = find_lump(in, AT_POSES, "poses", pose_count, bone_count * MATRIX_SIZE);
  for (int i = 0; i < bone_count; i++) {
    arrays.bones[i].name = mdi_keep_name(in->load, name_in(item(bones, i), SHORT_NAME_SIZE));
    arrays.bones[i].parent = read_big_i32(item(bones, i) + 36);
  }
  const uint8_t **matrices = mdi_scratch(in->load, pose_count, sizeof *matrices);
  for (int i = 0; i < pose_count; i++) matrices[i] = item(poses, i);
  z->binds = mdi_read_matrix_poses(in, z->out, arrays, matrices);
  read_scenes(z, arrays.pose_names);
}

// ---- The mesh ----------------------------------------------------------------------------------

static void read_vertices(const zym *z, table vertices) {
  const binary *in = &z->in;
  table weight_counts = find_lump(in, AT_WEIGHT_COUNTS, "weight counts", vertices.count, 4);
  table texcoords =
      find_lump(in, AT_TEXCOORDS, "texture coordinates", vertices.count, TEXCOORD_SIZE);
  for (int i = 0; i < vertices.count; i++) {
    int weights = read_big_i32(item(weight_counts, i)), bone = read_big_i32(item(vertices, i));
    if (weights != 1) {
      mdi_fail(in->load, in->where,
               "vertex %d follows %d bones, and a ZYM's must follow 1; export it as IQM", i,
               weights);
    }
    raw_vertex *vertex = &z->mesh.vertices[i];
    mdi_add_influence(in, &z->out->mesh, vertex, bone, 1);
    vec3 offset = mdi_rotate(&z->binds[bone], read_big_vec3(item(vertices, i) + 4));
    vertex->position = add_scaled(z->binds[bone].origin, offset, 1);
    z->mesh.texcoords[2 * i] = read_big_f32(item(texcoords, i));
    z->mesh.texcoords[2 * i + 1] = 1 - read_big_f32(item(texcoords, i) + 4);
  }
}

static _Noreturn void refuse_lists(const binary *in, int triangle_count) {
  mdi_fail(in->load, in->where,
           "damaged: its materials' triangles do not add up to its %d; export it again",
           triangle_count);
}

// `list` has, for each material, a count and then that many counter-clockwise triangles.
static void read_surfaces(const zym *z, table materials, const uint8_t *list) {
  int total = z->out->mesh.index_count / 3, done = 0;
  for (int i = 0; i < materials.count; i++) {
    int count = read_big_i32(list);
    list += 4;
    if (count < 0 || count > total - done) refuse_lists(&z->in, total);
    span material = name_in(item(materials, i), SHORT_NAME_SIZE);
    z->mesh.names[i] = mdi_name_surface(z->in.load, material, material);
    z->mesh.surfaces[i] = (md25_surface){3 * done, 3 * count};
    for (; count > 0; count--, done++, list += TRIANGLE_SIZE) {
      for (int j = 0; j < 3; j++)
        z->mesh.indices[3 * done + 2 - j] = (uint32_t)read_big_i32(list + 4 * j);
    }
  }
  if (done < total) refuse_lists(&z->in, total);
}

static void read_mesh(zym *z) {
  const binary *in = &z->in;
  int vertex_count = count_at(in, 48, "vertices", MAX_SKELETAL_VERTICES);
  int triangle_count = count_at(in, 52, "triangles", MAX_TRIANGLES);
  int material_count = count_at(in, 56, "materials", MAX_SKELETAL_SURFACES);
  table vertices = find_lump(in, AT_VERTICES, "vertices", vertex_count, VERTEX_SIZE);
  table lists = find_lump(in, AT_TRIANGLES, "triangles", material_count + 3 * triangle_count, 4);
  table materials = find_lump(in, AT_MATERIALS, "materials", material_count, SHORT_NAME_SIZE);
  z->mesh = mdi_begin_mesh(in, z->out, vertex_count, triangle_count, material_count);
  read_vertices(z, vertices);
  read_surfaces(z, materials, lists.bytes);
  mdi_finish_mesh(in, z->out, z->mesh);
}

model *mdi_read_zym(loader *load, const char *path, md25_file file) {
  zym z = {.in = {load, {path, 0}, file, HEADER_SIZE}};
  mdi_check_magic(&z.in, ZYM_MAGIC, "a ZYM model");
  mdi_check_version(&z.in, big_field_at(&z.in, 12), 1, "a ZYM model");
  z.out = mdi_begin_model(load, path, file);
  z.out->images_from_game_root = true;
  read_skeleton(&z);
  read_mesh(&z);
  return z.out;
}
