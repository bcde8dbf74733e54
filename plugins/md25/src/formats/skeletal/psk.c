#include "formats/skeletal/psk.h"

#include "base/hash.h"
#include "base/path.h"
#include "formats/skeletal/skinned_mesh.h"

enum {
  CHUNK_HEADER_SIZE = 32,
  CHUNK_ID_SIZE = 20,
  POINT_SIZE = 12,
  VERTEX_SIZE = 16,
  FACE_SIZE = 12,
  MATERIAL_SIZE = 88,
  BONE_SIZE = 120,
  WEIGHT_SIZE = 12,
  ANIMATION_SIZE = 168,
  KEY_SIZE = 32,
};

// The records of the first chunk with this id. Others, known or not, are stepped over.
static table find_chunk(const binary *in, const char *id, int record_size) {
  for (int64_t at = CHUNK_HEADER_SIZE; (uint64_t)at < in->file.size;) {
    const uint8_t *header = mdi_find_table(in, at, "next chunk", 1, CHUNK_HEADER_SIZE).bytes;
    int size = read_i32(header + 24), count = read_i32(header + 28);
    bool wanted = mdi_span_is(name_in(header, CHUNK_ID_SIZE), id);
    if (size < 0 || count < 0 || (wanted && count > 0 && size != record_size)) {
      mdi_fail(in->load, in->where,
               "damaged: the chunk at byte %lld has %d records of %d bytes; export it again",
               (long long)at, count, size);
    }
    at += CHUNK_HEADER_SIZE;
    if (wanted) return mdi_find_table(in, at, id, count, record_size);
    at += (int64_t)count * size;
  }
  mdi_fail(in->load, in->where,
           "truncated or incomplete: it has no %s chunk; copy or export it again", id);
}

// ---- Bones -------------------------------------------------------------------------------------

// Some exporters give the first bone itself as its parent.
static md25_bone read_bone(loader *load, table bones, int index) {
  int parent = read_i32(item(bones, index) + 72);
  const char *name = mdi_keep_name(load, name_in(item(bones, index), LONG_NAME_SIZE));
  return (md25_bone){name, parent < 0 || (index == 0 && parent == 0) ? -1 : parent};
}

// Every rotation but the root's is stored inverted. DarkPlaces also negates the root's y, which
// turns the skeleton away from its mesh.
static joint read_joint(const md25_bone *bone, const uint8_t *translation,
                        const uint8_t *rotation) {
  vec3 axis = read_vec3(rotation);
  quaternion stored = {axis.x, axis.y, axis.z, read_f32(rotation + 12)};
  return (joint){
      read_vec3(translation), bone->parent < 0 ? stored : inverse_rotation(stored), {1, 1, 1}};
}

static void read_skeleton(const binary *in, model *m) {
  table bones = find_chunk(in, "REFSKELT", BONE_SIZE);
  if (bones.count == 0) {
    mdi_make_static(in, m);
    return;
  }
  skeleton_arrays arrays = mdi_begin_skeleton(in, m, bones.count, 1);
  for (int i = 0; i < bones.count; i++) {
    arrays.bones[i] = read_bone(in->load, bones, i);
    arrays.rest[i] = read_joint(&arrays.bones[i], item(bones, i) + 92, item(bones, i) + 76);
  }
  mdi_use_rest_pose(m, arrays);
  mdi_finish_skeleton(in, m, arrays);
}

// ---- The mesh ----------------------------------------------------------------------------------

static int check_index(const binary *in, const char *what, int index, int count) {
  if (index >= 0 && index < count) return index;
  mdi_fail(in->load, in->where, "damaged: %s %d of %d; export it again", what, index, count);
}

// A point has a position and weights, which several vertices may share.
static void read_vertices(const binary *in, const md25_mesh *mesh, table vertices, mesh_arrays to) {
  table points = find_chunk(in, "PNTS0000", POINT_SIZE);
  table weights = find_chunk(in, "RAWWEIGHTS", WEIGHT_SIZE);
  mdi_check_count(in, points.count, "points", 0, MAX_SKELETAL_VERTICES);
  raw_vertex *weighted = mdi_scratch(in->load, points.count, sizeof *weighted);
  for (int i = 0; i < points.count; i++) weighted[i].position = read_vec3(item(points, i));
  for (int i = 0; i < weights.count; i++) {
    const uint8_t *record = item(weights, i);
    int point = check_index(in, "a weight is on point", read_i32(record + 4), points.count);
    mdi_add_influence(in, mesh, &weighted[point], read_i32(record + 8), read_f32(record));
  }
  for (int i = 0; i < vertices.count; i++) {
    const uint8_t *record = item(vertices, i);
    to.vertices[i] =
        weighted[check_index(in, "a vertex uses point", read_u16(record), points.count)];
    for (int j = 0; j < 2; j++) to.texcoords[2 * i + j] = read_f32(record + 4 + 4 * j);
  }
}

// Faces come in any order, and are sorted by material.
static void read_faces(const binary *in, table faces, int surface_count, mesh_arrays to) {
  for (int i = 0; i < faces.count; i++) {
    int material = check_index(in, "a triangle uses material", item(faces, i)[6], surface_count);
    to.surfaces[material].index_count += 3;
  }
  mdi_lay_out_surfaces(to.surfaces, surface_count);
  for (int i = 0; i < faces.count; i++) {
    md25_surface *s = &to.surfaces[item(faces, i)[6]];
    for (int j = 0; j < 3; j++)
      to.indices[s->first_index + s->index_count++] = (uint32_t)read_u16(item(faces, i) + 2 * j);
  }
}

static void read_mesh(const binary *in, model *m) {
  table vertices = find_chunk(in, "VTXW0000", VERTEX_SIZE);
  table faces = find_chunk(in, "FACE0000", FACE_SIZE);
  table materials = find_chunk(in, "MATT0000", MATERIAL_SIZE);
  int surface_count = materials.count > 0 ? materials.count : 1;
  mesh_arrays arrays = mdi_begin_mesh(in, m, vertices.count, faces.count, surface_count);
  for (int i = 0; i < surface_count; i++) {
    span name = i < materials.count ? name_in(item(materials, i), LONG_NAME_SIZE) : (span){"", 0};
    arrays.names[i] = mdi_name_surface(in->load, name, name);
  }
  read_vertices(in, &m->mesh, vertices, arrays);
  read_faces(in, faces, surface_count, arrays);
  mdi_finish_mesh(in, m, arrays);
}

model *mdi_read_psk(loader *load, const char *path, md25_file file) {
  binary in = {load, {path, 0}, file, CHUNK_HEADER_SIZE};
  mdi_check_magic(&in, PSK_MAGIC, "a PSK model");
  model *m = mdi_begin_model(load, path, file);
  read_skeleton(&in, m);
  read_mesh(&in, m);
  return m;
}

// ---- Animations --------------------------------------------------------------------------------

static void check_same_bones(const binary *in, const md25_mesh *mesh) {
  table bones = find_chunk(in, "BONENAMES", BONE_SIZE);
  if (bones.count != mesh->bone_count) {
    mdi_fail(in->load, in->where, "it has %d bones, but %s has %d; export both with one skeleton",
             bones.count, mdi_file_name(mesh->path), mesh->bone_count);
  }
  for (int i = 0; i < bones.count; i++) {
    md25_bone bone = read_bone(in->load, bones, i), wanted = mesh->bones[i];
    if (mdi_same_name(bone.name, wanted.name) && bone.parent == wanted.parent) continue;
    mdi_fail(in->load, in->where,
             "bone %d is \"%s\" with the parent %d, but in %s it is \"%s\" with the parent %d; "
             "export both with one skeleton",
             i, bone.name, bone.parent, mdi_file_name(mesh->path), wanted.name, wanted.parent);
  }
}

static int64_t count_poses(const binary *in, table animations) {
  int64_t total = 0;
  for (int i = 0; i < animations.count; i++)
    total += mdi_check_count(in, read_i32(item(animations, i) + 164), "poses", 0, MAX_POSES);
  return total;
}

// As in DarkPlaces, scene N is pose N. The whole animations come after those. Each starts where the
// one before it ends, whatever its own record says.
static void read_scenes(const binary *in, model *m, table animations,
                        md25_stored_pose *pose_names) {
  int pose_count = m->mesh.pose_count;
  m->scene_count =
      mdi_check_count(in, pose_count + animations.count, "poses and animations", 1, MAX_SCENES);
  scene *scenes = mdi_keep(in->load, m->scene_count, sizeof *scenes);
  for (int i = 0, pose = 0; i < animations.count; i++) {
    const uint8_t *record = item(animations, i);
    const char *name = mdi_keep_name(in->load, name_in(record, LONG_NAME_SIZE));
    md25_scene stored = {.name = name,
                         .first = pose,
                         .count = read_i32(record + 164),
                         .fps = read_f32(record + 152),
                         .loop = true};
    scene whole = scenes[pose_count + i] = mdi_animation_scene(in, &m->mesh, stored);
    mdi_name_poses(pose_names, &stored);
    for (int n = 0; n < stored.count; n++, pose++) {
      scenes[pose] = looping_scene(mdi_format(in->load, "%s_%d", name, n), pose, 1, whole.info.fps);
    }
  }
  m->scenes = scenes;
}

void mdi_read_psa(loader *load, const char *path, md25_file file, model *to) {
  binary in = {load, {path, 0}, file, CHUNK_HEADER_SIZE};
  mdi_check_magic(&in, "ANIMHEAD", "a PSA file");
  check_same_bones(&in, &to->mesh);
  table animations = find_chunk(&in, "ANIMINFO", ANIMATION_SIZE);
  table keys = find_chunk(&in, "ANIMKEYS", KEY_SIZE);
  int bone_count = to->mesh.bone_count;
  int64_t pose_count = count_poses(&in, animations);
  if (keys.count != bone_count * pose_count) {
    mdi_fail(load, in.where, "damaged: it has %d keys for %d bones in %lld poses; export it again",
             keys.count, bone_count, (long long)pose_count);
  }
  if (pose_count == 0) return;
  skeleton_arrays arrays = mdi_begin_skeleton(&in, to, bone_count, pose_count);
  memcpy(arrays.bones, to->mesh.bones, (size_t)bone_count * sizeof(md25_bone));
  memcpy(arrays.rest, to->skeleton.rest, (size_t)bone_count * sizeof(joint));
  for (int i = 0; i < keys.count; i++)
    arrays.poses[i] = read_joint(&arrays.bones[i % bone_count], item(keys, i), item(keys, i) + 12);
  mdi_finish_skeleton(&in, to, arrays);
  read_scenes(&in, to, animations, arrays.pose_names);
  to->mesh.id = scramble(to->mesh.id) + mdi_hash_bytes(file);
}
